"""What ranks and reads for GPLSI: Team Athene's networks if they are trained, and else Crosscheck's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from crosscheck.inference.interfaces import Ranker, Reader, Reading
from crosscheck.language import ENGLISH
from crosscheck.methods.gplsi.esim import EsimRanker, EsimReader
from crosscheck.sources.base import Candidates
from crosscheck.sources.shortlist import Match, prerank
from crosscheck.statements import Claim, Passage
from crosscheck.titles import subject_of

# In characters. The reader's input is limited, and the claim must fit in beside the evidence.
MAX_JOINED_LENGTH = 1000
MAX_RANKED = 200


class Networks(Protocol):
    @property
    def reader(self) -> Reader: ...

    def ranked(self, text: str, claim: Claim, candidates: Candidates) -> list[Passage]:
        """Best first, each wording once. `text` is the claim with its subject named."""

    def read(self, text: str, passages: Sequence[Passage]) -> Reading:
        """Of all the passages together."""


@dataclass(frozen=True)
class Athene:
    ranker: EsimRanker
    reader: EsimReader

    def ranked(self, text: str, claim: Claim, candidates: Candidates) -> list[Passage]:
        """FEVER's articles are only leads, and Athene keeps those whose titles the claim holds.

        That would leave a sentence of an article nothing, so it gets every lead and the closest wordings.
        """
        leads = [each for each in candidates.passages if _is_in_lead(each)]
        found = [] if candidates.page else _named_in(text, leads, candidates)
        found = found or [*(each.passage for each in prerank(claim, candidates, ENGLISH).closest), *leads]
        passages = {each.statement.sentence: each for each in found[:MAX_RANKED]}
        return _by_score([*passages.values()], self.ranker.rank(text, [*passages]))

    def read(self, text: str, passages: Sequence[Passage]) -> Reading:
        return self.reader.read_together(text, [each.statement.sentence for each in passages])


@dataclass(frozen=True)
class Transformers:
    ranker: Ranker
    reader: Reader

    def ranked(self, text: str, claim: Claim, candidates: Candidates) -> list[Passage]:
        # This ranker would take half a minute over the 2,000 sentences of the articles.
        shortlist = prerank(claim, candidates, ENGLISH)
        matches: list[Match] = [*{e.text: e for e in (*shortlist.likeliest, *shortlist.closest)}.values()]
        return _by_score([e.passage for e in matches], self.ranker.rank(text, [e.premise for e in matches]))

    def read(self, text: str, passages: Sequence[Passage]) -> Reading:
        joined = " ".join(f"{each.statement.subject or each.title}: {resolved(each)}" for each in passages)
        return self.reader.read([(joined[:MAX_JOINED_LENGTH], text)])[0]


def resolved(passage: Passage) -> str:
    statement = passage.statement
    subject = statement.subject or passage.title
    return ENGLISH.with_subject(statement.sentence, subject, passage.context, statement.section)


def _named_in(text: str, passages: Sequence[Passage], candidates: Candidates) -> list[Passage]:
    stems, named = ENGLISH.stems(text), set(candidates.named.values())
    return [
        each for each in passages if each.title in named or ENGLISH.stems(subject_of(each.title)) <= stems
    ]


def _is_in_lead(passage: Passage) -> bool:
    return passage.statement.kind == "prose" and not passage.statement.section


def _by_score(passages: Sequence[Passage], scores: Sequence[float]) -> list[Passage]:
    return [each for each, _ in sorted(zip(passages, scores, strict=True), key=lambda pair: -pair[1])]
