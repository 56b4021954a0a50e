"""Labelled pairs as small wikis, so that a claim must find its evidence as it does in a check."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from crosscheck.index.entries import committing, read_entry, write_entry
from crosscheck.index.folder import IndexFolder
from crosscheck.language import ENGLISH
from crosscheck.sources.base import Candidates
from crosscheck.statements import Article, Claim, Statement
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import Dialect
from crosscheck_models.cache import READING, code_digest
from crosscheck_models.training.datasets import PairRow

_MARKUP = re.compile(r"[|={}\[\]<>]")


@dataclass(frozen=True)
class OneSentence:
    """The whole wiki of a pair that names no article."""

    text: str
    language = ENGLISH

    def candidates(self, claim: Claim) -> Candidates:
        return Candidates(tuple(self.article("Source").passages()), None, {})

    def prefetch(self, claims: Iterable[Claim]) -> None:
        """There is nothing to fetch."""

    def article(self, title: str) -> Article:
        return Article(title, 0, "", (Statement(self.text),))

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return {}


def pairs_index(pairs: Sequence[PairRow], cache: Path) -> Path:
    """Each pair's evidence under its own title, and a table as that article's infobox."""
    paragraphs: dict[str, dict[str, None]] = defaultdict(dict)
    for pair in pairs:
        if pair.title:
            paragraphs[pair.title][_infobox(pair.table) if pair.table else pair.evidence] = None
    digest = hashlib.sha256(repr(paragraphs).encode()).hexdigest()
    folder = IndexFolder(path := cache / f"{digest[:12]}-{code_digest(READING)[:12]}.index")
    if not folder.is_index():
        with folder.writing(first_letter=True) as index, committing(index) as writer:
            for number, (title, own) in enumerate(paragraphs.items(), 1):
                page = Page(number, title, 0, number, text="\n\n".join(own))
                write_entry(writer, read_entry(page, "", Dialect(), first_letter=True))
    return path


def _infobox(table: Sequence[tuple[str, str]]) -> str:
    rows = "".join(f"| {_MARKUP.sub(' ', name)} = {_MARKUP.sub(' ', value)}\n" for name, value in table)
    return f"{{{{Infobox\n{rows}}}}}"
