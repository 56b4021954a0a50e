"""Reads a claim against the statements that are nearest in meaning, and tries to repair it where one refutes.

The reader finds a contradiction between any two events or subjects. But if one small change turns that into
agreement, the two state one fact, and the changed words are those that its answer rests on.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosscheck.compare.contrasts import KINDS, Kind
from crosscheck.compare.features import ABSENT
from crosscheck.compare.pairings import (
    Pairing,
    cover_together,
    is_nearly_stated,
    may_alarm,
    may_be_sisters,
    pair_up,
)
from crosscheck.compare.repairs import Repair, find_repairs
from crosscheck.compare.rules import describes_another, is_part_and_whole
from crosscheck.inference.interfaces import Ranker, Reading, StateReader, States, likeliest
from crosscheck.results import Difference, Verdict
from crosscheck.scoring.relevance import Ranked
from crosscheck.scoring.verdict import READ_FIRST, SETTLED
from crosscheck.sources.shortlist import Shortlist

MAX_REPAIRS = 2
# In the ranker's logits: what it is worth to give a date or an amount like one of the claim's.
HAS_FIGURE = 2.0
# Likewise. Against a sentence of an article, a statement below this hardly ever settles anything.
MIN_RELEVANCE = 1.5
# Added to how alike the reader finds the two sides' words, which goes up to 1.
LIKELIER = {Kind.ROLES: 0.5, Kind.NEGATION: 0.4, Kind.OPPOSITE: 0.3, Kind.DATE: 0.2, Kind.QUANTITY: 0.2}
# In characters: how much is read together where no one statement settles the claim.
MAX_TOGETHER = 520


@dataclass(frozen=True, slots=True)
class Repaired:
    """`likeness` is that of the reader's states at the two sides' words."""

    repair: Repair
    difference: Difference
    likeness: float
    reading: Reading


@dataclass(frozen=True, slots=True)
class Examined:
    """`repaired` is there if the statement refutes, and some words can be named that make it so.

    With `is_misread`, those words show that the reader is wrong.
    """

    pairing: Pairing
    relevance: float
    reading: Reading
    repaired: Repaired | None
    is_misread: bool


class Examination:
    """Of one claim. Nothing is read until it is asked for, and the models must remember their answers."""

    def __init__(self, shortlist: Shortlist, ranker: Ranker, reader: StateReader) -> None:
        self.shortlist, self._ranker, self._reader = shortlist, ranker, reader
        self.pairings = pair_up(shortlist)

    @cached_property
    def ranked(self) -> list[tuple[Pairing, Ranked]]:
        """Best first, except that the parts of a claim take turns."""
        ranked = [
            (each, Ranked(each.match, self._ranker.rank(each.hypothesis, [each.premise])[0]))
            for each in self.pairings
        ]
        ranked.sort(key=lambda each: -each[1].worth - HAS_FIGURE * (each[0].closeness > 0))
        parts = [pairing.part for pairing, _ in ranked]
        turns = [parts[:place].count(part) for place, part in enumerate(parts)]
        return [each for _, each in sorted(zip(turns, ranked, strict=True), key=lambda turn: turn[0])]

    @cached_property
    def readable(self) -> list[tuple[Pairing, Ranked]]:
        """Someone waits for a claim that stands in no article, so anything may be read for it."""
        return [
            (pairing, ranked)
            for pairing, ranked in self.ranked
            if not self.shortlist.claim.page
            or is_nearly_stated(pairing)  # the ranker is lost where a claim only implies its subject
            or ranked.relevance + HAS_FIGURE * (pairing.closeness > ABSENT) >= MIN_RELEVANCE
        ]

    def disputes(self) -> list[tuple[Examined, Repaired]]:
        """All that an alarm may rest on."""
        suspects = [each for each in self.pairings if may_alarm(self.shortlist, each) and self._repairs(each)]
        best = [each for each in self.readable[: READ_FIRST + 1] if each[0] in suspects] if suspects else []
        examined = (self._examine(*each) for each in best[:READ_FIRST])
        return [
            (each, each.repaired)
            for each in examined
            if each.repaired and not self._is_left(each.pairing, each.repaired)
        ]

    @cached_property
    def first(self) -> list[Examined]:
        return [self._examine(*each) for each in self.readable[:READ_FIRST]]

    @cached_property
    def every(self) -> list[Examined]:
        """All that a verdict may rest on."""
        more = [] if _settle(self.first) else self.readable[READ_FIRST : READ_FIRST + 1]
        return [*self.first, *(self._examine(*each) for each in more)]

    @cached_property
    def together(self) -> Reading | None:
        """The whole claim against the best statements as one text, if none of them settles it alone."""
        best = self.readable[0][0]
        chosen = {best.match.text: best}
        for each, _ in self.readable[1:]:
            length = sum(map(len, (*chosen, each.match.text)))
            if length <= MAX_TOGETHER and (each.match.subject == best.match.subject or each.part):
                chosen.setdefault(each.match.text, each)
        if len(chosen) == 1 or _settle(self.every):
            return None
        if self.shortlist.claim.page and not cover_together(self.shortlist, chosen.values()):
            return None
        in_order = sorted(chosen.values(), key=lambda each: each.match.passage.position)
        premise = f"{best.match.subject}: {' '.join(each.sentence for each in in_order)}"
        return self._reader.read([(premise, self.shortlist.hypothesis())])[0]

    def _is_left(self, pairing: Pairing, repaired: Repaired) -> bool:
        """To the cascade, which knows better when two articles' values are of one fact."""
        kind, shortlist = repaired.repair.kind, self.shortlist
        is_elsewhere = bool(shortlist.claim.page) and not pairing.tie.in_subject
        return (
            is_elsewhere
            if kind is Kind.NAME
            else kind in KINDS.values() and may_be_sisters(shortlist, pairing)
        )

    def _examine(self, pairing: Pairing, ranked: Ranked) -> Examined:
        found = self._reader.read_with_states((pairing.premise, pairing.hypothesis), [])
        repairs = self._repairs(pairing) if likeliest(found.reading) is Verdict.REFUTES else []
        offset = len(pairing.before)
        places = [
            ((offset + each.theirs.start, offset + each.theirs.end), (each.ours.start, each.ours.end))
            for each, _ in repairs
        ]
        likeliest_first = sorted(
            zip(repairs, map(_likeness, found.states_at(places)), strict=True),
            key=lambda each: -each[1] - LIKELIER.get(each[0][0].kind, 0),
        )
        tried: list[Repaired] = []
        for (repair, difference), likeness in likeliest_first[:MAX_REPAIRS]:
            if not tried or likeliest(tried[-1].reading) is not Verdict.SUPPORTS:
                (reading,) = self._reader.read([(pairing.premise, repair.text)])
                tried.append(Repaired(repair, difference, likeness, reading))
        best = max(tried, key=lambda each: each.reading.supports - each.reading.refutes, default=None)
        if best and self._is_misread(pairing, best.repair):
            return Examined(pairing, ranked.relevance, found.reading, None, is_misread=True)
        return Examined(pairing, ranked.relevance, found.reading, best, is_misread=False)

    def _is_misread(self, pairing: Pairing, repair: Repair) -> bool:
        texts, slots = (pairing.hypothesis, pairing.sentence), (repair.ours, repair.theirs)
        claim, evidence = map(self.shortlist.language.parse, texts)
        return describes_another(repair.kind, *slots, claim, evidence) or is_part_and_whole(
            self.shortlist, pairing.match, *slots, texts
        )

    def _repairs(self, pairing: Pairing) -> list[tuple[Repair, Difference]]:
        """Only words that stand in the articles can be marked."""
        language, shown = self.shortlist.language, pairing.match.passage.statement.value
        claim, evidence = language.parse(pairing.hypothesis), language.parse(pairing.sentence)
        found = (
            (each, Difference(claim.quote(each.ours), evidence.quote(each.theirs)))
            for each in find_repairs(claim, evidence, language)
        )
        own = self.shortlist.claim.value
        return [(each, words) for each, words in found if words.claim in own and words.evidence in shown]


def _settle(examined: Sequence[Examined]) -> bool:
    """One part may refute a claim, but only the whole supports it."""
    return any(
        each.reading.refutes >= SETTLED or (each.reading.supports >= SETTLED and not each.pairing.part)
        for each in examined
    )


def _likeness(states: States) -> float:
    """The cosine of the two sides' states, in the lower of the two layers."""
    theirs, _, ours, _ = np.split(states.astype(np.float32), 4)
    return float(theirs @ ours / (np.linalg.norm(theirs) * np.linalg.norm(ours)))
