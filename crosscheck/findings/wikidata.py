"""Whether an article still disagrees with a statement of Wikidata."""

import logging
from dataclasses import replace

from crosscheck.errors import WikiError
from crosscheck.findings.disagreement import Pair, Version, find_disagreement, values_now
from crosscheck.findings.quotes import Quote
from crosscheck.results import Evidence
from crosscheck.wiki.client import Wiki
from crosscheck.wikidata.live import live_wikidata
from crosscheck.wikitext.claims import as_claim, is_checkable

log = logging.getLogger(__name__)


class WikidataReader:
    """For one review. Where Wikidata cannot be asked, its side is taken to stand as it is stored."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki, self._wikidata, self._is_down = wiki, live_wikidata(wiki), False

    def disagreement(
        self, was: Pair, url: str, article: Version, *, had_ended: bool
    ) -> tuple[list[Pair], Evidence | None]:
        """As `find_disagreement` gives it, with the statement at `url` as it is now."""
        if self._wiki.repository and not self._is_down:
            try:
                return self._asked(was, url, article, had_ended)
            except WikiError as error:
                # Its outage must not keep the report from taking other quotations down.
                log.warning("%s", error)
                self._is_down = True
        if had_ended and self._is_down:  # it may be Wikidata that ended it
            return [], None
        stored = Version(was[1].title, [was[1].statement])
        return find_disagreement([was], article, stored, had_ended=had_ended), None

    def _asked(
        self, was: Pair, url: str, article: Version, had_ended: bool
    ) -> tuple[list[Pair], Evidence | None]:
        ours, theirs = was
        name = theirs.statement.subject or article.title
        subject = self._wiki.pages([name], redirects=True)[name].title  # an item follows a move
        for quote in values_now(ours, theirs, article, had_ended):
            evidence = None
            if quote.words == ours.words or quote.has_value_of(ours):
                evidence = self._wikidata.recheck(subject, url, quote.statement.text, quote.words)
            # Another value, or another statement, may be of another time. A whole comparison can tell.
            if evidence := evidence or self._against(quote, subject, theirs.statement.field):
                return [(replace(quote, words=evidence.differences[0].claim), theirs)], evidence
        return [], None

    def _against(self, quote: Quote, subject: str, field: str | None) -> Evidence | None:
        if not is_checkable(quote.statement, quote.language):
            return None
        found = self._wikidata.disagreements(as_claim(quote.statement, quote.title, None))
        return next((each for each, _ in found if (each.subject, each.field) == (subject, field)), None)
