"""Claims with their evidence, and with other sentences of their articles."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from crosscheck.errors import InputError
from crosscheck.methods.gplsi.vectors import split
from crosscheck.results import Verdict
from crosscheck.settings import MAX_SENTENCES
from crosscheck_models.neural.datasets import Labelled

MAX_EVIDENCE = 2
MAX_COMPARED = 30
_NAME = re.compile(r"\b(?!(?:The|There|An?|In|One|All|No)\b)[A-Z][\w.-]*?(?: [A-Z][\w-]*)*\b(?![\w-])")


class Example(NamedTuple):
    claim: str
    label: Verdict
    sentences: tuple[str, ...]


class Examples:
    """FEVER's claims come in dozens about one article, so their evidence together gives most of its lead."""

    def __init__(self, rows: Sequence[Labelled]) -> None:
        leads: dict[str, dict[str, None]] = defaultdict(dict)
        for row in rows:
            leads[_subject(row)].update(dict.fromkeys(row.evidence))
        self._leads = {subject: [*lead] for subject, lead in leads.items()}
        self._any = [*dict.fromkeys(text for lead in leads.values() for text in lead)]
        # Else having no sentence on its subject would give NOT ENOUGH INFO away.
        usable = [row for row in rows if leads[_subject(row)]]
        self._by_label = [[row for row in usable if row.label is label] for label in Verdict]
        if not all(self._by_label) or len(self._any) < 2 * MAX_SENTENCES:
            raise InputError(
                "There are too few claims. Give some hundreds, on many subjects, of all three labels."
            )

    def for_ranker(self, negatives: int, chance: Random) -> Iterator[Example]:
        """Without end. The first sentence is evidence, and the rest are sampled."""
        supported, refuted, _ = self._by_label
        for row in _in_rounds([*supported, *refuted], chance):
            yield Example(row.claim, row.label, (_evidence(row)[0], *self._others(row, negatives, chance)))

    def for_reader(self, chance: Random) -> Iterator[Example]:
        """Without end, the labels in turn. Beside the evidence stand sentences like the claim."""
        for turn in zip(*(_in_rounds(rows, chance) for rows in self._by_label), strict=True):
            for row in turn:
                evidence = _evidence(row)[:MAX_EVIDENCE]
                others = self._others(row, MAX_SENTENCES, chance, MAX_COMPARED)
                sentences = (*evidence, *_most_alike(row.claim, others))[:MAX_SENTENCES]
                yield Example(row.claim, row.label, sentences)

    def _others(self, row: Labelled, least: int, chance: Random, most: int = 0) -> list[str]:
        """From the claim's own article, as far as that goes."""
        lead, most = self._leads[_subject(row)], max(least, most)
        drawn = chance.sample(lead, min(len(lead), most + len(row.evidence)))
        own = [text for text in drawn if text not in row.evidence][:most]
        return [*own, *chance.choices(self._any, k=max(0, least - len(own)))]


def _subject(row: Labelled) -> str:
    return name[0] if (name := _NAME.search(row.claim)) else row.topic


def _evidence(row: Labelled) -> list[str]:
    return _most_alike(row.claim, [*dict.fromkeys(row.evidence)])


def _most_alike(claim: str, sentences: Sequence[str]) -> list[str]:
    """Long words count for more, since they are the rare ones."""
    wanted = _words(claim)
    return sorted(sentences, key=lambda text: -sum(map(len, wanted & _words(text))))


@lru_cache(maxsize=100_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(split(text))


def _in_rounds(rows: Sequence[Labelled], chance: Random) -> Iterator[Labelled]:
    while True:
        yield from chance.sample(rows, len(rows))
