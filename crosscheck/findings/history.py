"""When a value entered its article: a search of the history, in a bounded number of requests."""

import re
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from crosscheck.errors import InputError
from crosscheck.findings.quotes import Quote, locate
from crosscheck.findings.tables import Side
from crosscheck.statements import Statement
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.replies import RevisionReply
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.reader import Outline

# 2,000 revisions are listed in four requests, and narrowed to one in four more.
LISTINGS, LISTED_AT_ONCE = 4, 500
PROBES = 7
# The most edits that one revert is taken to undo, as in MediaWiki's own search for manual reverts.
REVERT_DEPTH = 15
# The share of a statement's words that an earlier one with its value must have, to be on the same fact.
ALIKE = 0.3


@dataclass(frozen=True, slots=True)
class Entry:
    """The edit that brought a value. If `is_earlier`, the search ended there, and the value is older."""

    revision: int
    parent: int
    saved_at: float
    is_earlier: bool


class _Listed(RevisionReply):
    sha1: str = ""


def entry_of(wiki: Wiki, side: Side) -> Entry | None:
    """None if the side's own revision cannot be read, or does not give the value."""
    quote = Quote(side.title, side.statement, next(iter(side.words), ""), wiki.language)
    own = wiki.revisions([side.revision], text=True).get(side.revision)
    if not (own and own.text):
        return None
    # Only the blocks with the value's figures are read, unless a template computes those.
    longest = max(re.findall(r"\d+", quote.words.replace(",", "")) or quote.words.split() or [""], key=len)
    hint = next((each for each in (longest, "") if _gives(wiki, own.text, quote, each)), None)
    if hint is None:
        return None
    listed, is_whole = _history(wiki, own.page_id, own.id)
    if not listed:
        return None
    # `listed` is oldest first. The value is in `present`, and not in `absent`.
    absent, present = -1, len(listed) - 1
    while present - absent > 1:
        places = sorted(
            {absent + max(1, (present - absent) * n // (PROBES + 1)) for n in range(1, PROBES + 1)}
        )
        revisions = wiki.revisions((listed[place].revid for place in places), text=True)
        for place in reversed(places):
            revision = revisions.get(listed[place].revid)
            if not (revision and _gives(wiki, revision.text or "", quote, hint)):
                absent = place
                break
            present = place
    first = listed[present]
    saved_at = first.timestamp.timestamp() if first.timestamp else 0
    return Entry(first.revid, first.parentid, saved_at, is_earlier=present == 0 and not is_whole)


def _history(wiki: Wiki, page_id: int, last: int) -> tuple[list[_Listed], bool]:
    """The revisions up to `last`, less those undone or hidden, and whether they go back to the first."""
    asked = {"action": "query", "prop": "revisions", "pageids": page_id, "rvstartid": last}
    asked |= {"rvprop": "ids|timestamp|sha1", "rvlimit": LISTED_AT_ONCE}
    listed: list[_Listed] = []
    continuation: dict[str, str] = {}
    for _ in range(LISTINGS):
        reply = wiki.api.request(asked | continuation)
        try:
            parsed = _Reply.model_validate(reply)
        except ValidationError as error:
            raise wiki.api.not_understood() from error
        listed += (each for page in parsed.query.pages for each in page.revisions if each.sha1)
        if not (continuation := reply.get("continue", {})):
            break
    # A page that was blanked for a minute would otherwise seem to have got the value from the revert.
    kept: list[_Listed] = []
    for each in reversed(listed):
        recent = [earlier.sha1 for earlier in kept[-REVERT_DEPTH - 1 :]]
        if each.sha1 in recent:
            del kept[len(kept) - len(recent) + recent.index(each.sha1) + 1 :]
        else:
            kept.append(each)
    return kept, not continuation


class _Page(BaseModel):
    revisions: list[_Listed] = []


class _Query(BaseModel):
    pages: list[_Page]


class _Reply(BaseModel):
    query: _Query


def _gives(wiki: Wiki, wikitext: str, quote: Quote, hint: str) -> bool:
    try:
        page = Outline(normalize(wikitext), quote.title, wiki.dialect)
        blocks = (block for block in page.blocks if hint in block.wikitext.replace(",", ""))
        return any(_states(each, quote) for block in blocks for each in page.placed(block))
    except InputError:
        return False


def _states(statement: Statement, quote: Quote) -> bool:
    """Whether it gives the same value for the same fact, in whatever words."""
    own, text = quote.statement, statement.sentence
    if own.field and statement.field:
        is_same_row = own.kind != "table" or statement.subject == own.subject
        is_on_the_fact = statement.field == own.field and is_same_row
    else:
        is_on_the_fact = quote.likeness(text) >= ALIKE or bool(quote.predicate & quote.stems(text))
    if not is_on_the_fact:
        return False
    if not quote.slot:
        return quote.likeness(text) >= ALIKE and quote.is_said_by(text)
    slots = quote.language.parse(text).slots
    return any(slot.restates(quote.slot) for slot in slots) or any(
        slot.agrees(quote.slot) and locate(quote.words, text) for slot in slots
    )
