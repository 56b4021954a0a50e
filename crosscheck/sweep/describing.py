"""From the places of a finding's sides to all that a reviewer is shown of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from crosscheck.findings.people import mentions
from crosscheck.findings.quotes import Quote
from crosscheck.index.schema import CATEGORY_PREFIX
from crosscheck.index.subjects import SubjectIndex
from crosscheck.language import Language
from crosscheck.results import Difference
from crosscheck.sides import Context, SweepFinding, SweepSide
from crosscheck.statements import Passage, Statement
from crosscheck.sweep.joining import Scored
from crosscheck.sweep.values import Vote, votes
from crosscheck.titles import section_url
from crosscheck.wiki.pages import LIVING_CATEGORIES
from crosscheck.wikitext.layout import Layout, context_of, part_of

ARTICLES_KEPT = 64
_LIVING = [name.removeprefix(CATEGORY_PREFIX) for name in LIVING_CATEGORIES]


class _Article(NamedTuple):
    passages: dict[int, Passage]
    statements: list[Statement]
    layout: Layout | None


class Describer:
    def __init__(self, index: SubjectIndex, language: Language) -> None:
        self._index, self._language = index, language
        self._article = lru_cache(ARTICLES_KEPT)(self._read)

    def finding(self, scored: Scored) -> SweepFinding:
        passages = [self._article(each.title).passages[each.position] for each in scored.sides]
        quotes = [
            Quote(passage.title, passage.statement, place.words, self._language)
            for passage, place in zip(passages, scored.sides, strict=True)
        ]
        cast = votes(quotes)
        values = {vote.group: each.words for vote, each in reversed([*zip(cast, quotes, strict=True)])}
        sides = (
            self._side(passage, each.words, vote, [values[n] for n in sorted(values) if n != vote.group])
            for passage, each, vote in zip(passages, quotes, cast, strict=True)
        )
        return SweepFinding(scored.score, scored.subject, tuple(sides))

    def _read(self, title: str) -> _Article:
        key = self._index.key(title)
        passages, stored = self._index.passages_of(key), self._index.layout(key)
        by_position = {each.position: each for each in passages}
        return _Article(by_position, [each.statement for each in passages], stored.layout if stored else None)

    def _side(self, passage: Passage, words: str, vote: Vote, rivals: Sequence[str]) -> SweepSide:
        _, statements, layout = self._article(passage.title)
        statement, position = passage.statement, passage.position
        section_number = layout.group_of(position).section_number if layout else None
        titles = mentions(statement, statements, self._language)
        return SweepSide(
            passage.title,
            statement.section,
            passage.revision,
            section_url(passage.revision_url, statement.section),
            statement.text,
            label=None,
            probabilities=None,
            differences=tuple(Difference(rival, words) for rival in rivals),
            kind=statement.kind,
            subject=statement.subject,
            field=statement.field,
            cited=statement.cited,
            value=words,
            group=vote.group,
            odd=vote.odd,
            context=context_of(statements, layout, position) if layout else Context((part_of(statement),), 0),
            citation=layout.citations.get(position, "") if layout else "",
            categories=layout.categories if layout else (),
            section_number=section_number,
            edit_url=_edit_url(passage, section_number),
            mentions=tuple(titles),
            living=any(self._index.is_in(self._index.final(t)[0], _LIVING) for t in {passage.title, *titles}),
            before=passage.context,
            wording=statement.wording,
        )


def _edit_url(passage: Passage, section_number: int | None) -> str:
    """By title, since saving an editor that was opened on an old revision would undo all later edits."""
    script, title = passage.revision_url.partition("?")[0], quote(passage.title.replace(" ", "_"), "(),:/")
    section = "" if section_number is None else f"&section={section_number}"
    return f"{script}?title={title}&action=edit{section}"
