"""Which paragraphs and tables of a live article are worth reading for a claim, told from their wikitext."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

from crosscheck.language import Language
from crosscheck.sources.shortlist import FROM_PAGE, FROM_REPLACED, IN_TITLE
from crosscheck.statements import Article, Claim, Passage, Statement
from crosscheck.text import normalized
from crosscheck.titles import subject_of
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.reader import Outline

# The pre-ranker keeps a dozen sentences, so these leave room for a rough guess.
BEST_OVERALL = 40
BEST_IN_NAMED = 10
BEST_IN_TABLE = 60  # cells, or a few rows of them
SHORT_ARTICLE = 5_000  # characters, which are read sooner than chosen among
_HEADERS = 2_000  # characters

_ACCENT = re.compile("[\u0300-\u036f]")
_STOP = re.compile(r"\.[ \ufdd0-\ufdef]")  # before a space or a footnote's mark
_ROW = re.compile(r"\n[ \t]*+\|-")


@dataclass(frozen=True)
class OutlinedArticle:
    """A revision that is cut into paragraphs, each of which is read when first needed."""

    title: str
    revision: int
    revision_url: str
    page: Outline

    @cached_property
    def length(self) -> int:
        return sum(len(block.wikitext) for block in self.page.blocks)

    def article(self) -> Article:
        sentences = tuple(each for block in self.page.blocks for each in self.page.sentences(block))
        return Article(self.title, self.revision, self.revision_url, sentences)

    def passages(self, chosen: Collection[int], weights: dict[str, float]) -> Iterator[Passage]:
        """Those of the chosen blocks. The block before each is read too, for its last sentence."""
        read = [
            (number in chosen, sentence)
            for number, block in enumerate(self.page.blocks)
            if number in chosen or (number + 1 in chosen and not block.is_table)
            for sentence in _best_cells(self.page.sentences(block), weights)
        ]
        part = Article(self.title, self.revision, self.revision_url, tuple(each for _, each in read))
        return (passage for (is_chosen, _), passage in zip(read, part.passages(), strict=True) if is_chosen)


def best_passages(
    claim: Claim,
    own_title: str | None,
    articles: Sequence[OutlinedArticle],
    named: Collection[str],
    language: Language,
) -> list[Passage]:
    """Every lead, and the blocks that have most of the claim's words in one sentence or one row."""
    weights = _weights(claim, own_title, language)
    scores = [dict(_scores(article, weights)) for article in articles]
    everywhere = (score for each in scores for score in each.values())
    enough = min(nlargest(BEST_OVERALL, everywhere), default=0)
    passages: list[Passage] = []
    for article, own in zip(articles, scores, strict=True):
        is_short = article.length <= SHORT_ARTICLE
        chosen = {number for number, block in enumerate(article.page.blocks) if is_short or not block.part}
        best = sorted(own, key=lambda number: -own[number])[:BEST_OVERALL]
        chosen.update(number for number in best if own[number] >= enough)
        chosen.update(best[:BEST_IN_NAMED] if article.title in named else ())
        passages += article.passages(chosen, weights)
    return passages


def _weights(claim: Claim, own_title: str | None, language: Language) -> dict[str, float]:
    """The pre-ranker's weights, for the letters that all forms of each word begin with."""
    shares = {
        **dict.fromkeys(language.stems(claim.replaces), FROM_REPLACED),
        **dict.fromkeys(language.stems(subject_of(own_title or "")), FROM_PAGE),
        **dict.fromkeys(
            language.stems(language.with_subject(claim.sentence, own_title, claim.context, claim.section)),
            1.0,
        ),
    }
    return {
        stem[:-1] if len(stem) > 3 and stem[-1] in "ie" else stem: share * language.weight(stem)
        for stem, share in sorted(shares.items())
    }


def _scores(article: OutlinedArticle, weights: dict[str, float]) -> Iterator[tuple[int, float]]:
    title = _folded(subject_of(article.title))
    given = {start: IN_TITLE * value for start, value in weights.items() if start in title}
    gains = {start: value - given.get(start, 0) for start, value in weights.items()}
    for number, block in enumerate(article.page.blocks):
        if block.is_end_matter:
            continue
        text = _folded(block.wikitext)
        if present := [start for start in gains if start in text]:
            most = max(
                sum(gains[start] for start in present if start in each) for each in _parts(text, block)
            )
            yield number, sum(given.values()) + most


def _parts(text: str, block: Block) -> list[str]:
    """A paragraph's sentences, or a table's rows, each with the headers that name its cells."""
    if not block.is_table:
        return _STOP.split(text)
    rows = _ROW.split(text)
    headers = " ".join(row for row in rows[:4] if "\n!" in row and "\n|" not in row.replace("\n|+", ""))[
        :_HEADERS
    ]
    return [f"{headers} {row}" for row in rows]


def _best_cells(statements: list[Statement], weights: dict[str, float]) -> list[Statement]:
    """A long table's cells would crowd out every sentence, so only those most like the claim are kept."""

    def score(number: int) -> float:
        text = _folded(f"{statements[number].subject} {statements[number].sentence}")
        return sum(value for start, value in weights.items() if start in text)

    cells = [number for number, each in enumerate(statements) if each.kind == "table"]
    left_out = (
        set(sorted(cells, key=score, reverse=True)[BEST_IN_TABLE:]) if len(cells) > BEST_IN_TABLE else ()
    )
    return [each for number, each in enumerate(statements) if number not in left_out]


def _folded(text: str) -> str:
    text = text.lower().replace(",", "")
    return text if text.isascii() else _ACCENT.sub("", normalized("NFKD", text))
