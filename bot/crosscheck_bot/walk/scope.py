"""Which articles are walked, and which are never evidence."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os.path import isfile
from pathlib import Path

from cachetools import TTLCache

from crosscheck.cli.common import read_text
from crosscheck.errors import SettingsError
from crosscheck.sources.base import Candidates, Source
from crosscheck.statements import MAX_TITLE_LENGTH, Article, Claim
from crosscheck.titles import normalize_title
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import CATEGORY, TALK
from crosscheck_bot.state import MINUTE
from crosscheck_bot.wiki import NO_TITLE_HAS

REFRESH_SECONDS = 10 * MINUTE


class Scope:
    """The articles in any of `categories` or on `listing`, which is a file or a page of the wiki.

    With neither, every article. A talk page stands for its article, since that is what a WikiProject tags.
    """

    def __init__(self, wiki: Wiki, categories: Sequence[str] = (), listing: str | None = None) -> None:
        self._wiki = wiki
        self._categories = categories
        self._listing = listing
        self._cache: TTLCache[None, set[str]] = TTLCache(1, REFRESH_SECONDS)

    def check(self) -> None:
        """Raises `SettingsError` for a misspelt name, which would let the cursor pass every edit by."""
        if listed := sorted(self._listed()):
            pages = (page for batch in batches(listed) for page in self._wiki.pages(batch).values())
            if not any(page.id for page in pages):
                raise SettingsError(
                    f"The wiki has none of the titles in {self._listing}, such as {listed[0]!r}. "
                    "Give --list one title a line."
                )
        for title in self._category_titles():
            reply = next(self._wiki.api.query(list="categorymembers", cmtitle=title, cmlimit=1, cmprop="ids"))
            if not reply.get("categorymembers") and not self._wiki.pages([title])[title].id:
                raise SettingsError(f"The wiki has no {title}. Check the spelling of --category.")

    def among(self, titles: Iterable[str]) -> set[str]:
        titles = set(titles)
        if not (self._categories or self._listing):
            return titles
        listed = self._listed()
        inside = titles & listed
        if listed:  # lists go on naming articles by their former titles
            redirects = self._wiki.redirects_to(titles - inside)
            inside |= {title for title, names in redirects.items() if names & listed}
        if self._categories:
            rest = sorted(titles - inside)
            asked = [name for title in rest for name in (title, f"Talk:{title}")]
            pages = self._wiki.pages(asked, categories=self._category_titles())
            inside |= {
                title for title in rest if pages[title].categories or pages[f"Talk:{title}"].categories
            }
        return inside

    def _category_titles(self) -> list[str]:
        return [f"Category:{self._without(name, CATEGORY)}" for name in self._categories]

    def _listed(self) -> set[str]:
        if not self._listing:
            return set()
        if (listed := self._cache.get(None)) is None:
            if isfile(self._listing):  # noqa: PTH113 - Path.is_file raises for a name as long as a title
                names = _titles_in(Path(self._listing))
            elif (links := self._wiki.links(self._listing)) is not None:
                names = links
            else:
                raise SettingsError(f"There is no file and no page called {self._listing!r}. Check --list.")
            if not names:
                raise SettingsError(f"{self._listing} names no article. Check --list.")
            listed = self._cache[None] = {self._without(name, TALK) for name in names}
        return listed

    def _without(self, name: str, namespace: int) -> str:
        prefix, colon, rest = normalize_title(name).partition(":")
        has_prefix = colon and self._wiki.site.namespaces.get(prefix.strip()) == namespace
        return normalize_title(rest if has_prefix else name, first_letter=self._wiki.site.first_letter)


def _titles_in(path: Path) -> set[str]:
    lines = [line.strip() for line in read_text(path).splitlines()]
    for number, line in enumerate(lines, 1):
        if line and (NO_TITLE_HAS & set(line) or len(line) > MAX_TITLE_LENGTH):
            raise SettingsError(
                f"Line {number} of {path} is not a title. Give --list one plain title a line."
            )
    return {line for line in lines if normalize_title(line)}


class Without:
    """A source that leaves some articles out of the evidence, under any of their names."""

    def __init__(self, source: Source, titles: Sequence[str]) -> None:
        self._source, self.language = source, source.language
        self._given = titles
        self._barred: set[str] = set()
        self._resolved_at: float | None = None

    def candidates(self, claim: Claim) -> Candidates:
        if self._resolved_at is None or time.monotonic() - self._resolved_at > REFRESH_SECONDS:
            resolved = self._source.resolve(self._given).values()
            self._barred = {*map(normalize_title, self._given), *resolved}
            self._resolved_at = time.monotonic()
        found = self._source.candidates(claim)
        return replace(
            found, passages=tuple(each for each in found.passages if each.title not in self._barred)
        )

    def prefetch(self, claims: Iterable[Claim]) -> None:
        self._source.prefetch(claims)

    def article(self, title: str) -> Article:
        return self._source.article(title)

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return self._source.resolve(names)
