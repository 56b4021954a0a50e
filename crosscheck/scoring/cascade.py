"""The cascade: cheap trees screen every mismatch, a few are read, and the best are read again."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosscheck.compare.contrasts import Kind
from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import Mismatch, find_mismatches
from crosscheck.inference.interfaces import InspectingReader, Ranker, Reading
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.readings import hear, inspect, odds
from crosscheck.sources.base import Source
from crosscheck.sources.shortlist import Shortlist

NO_MISMATCH = -12.0  # a logit below any that the screen gives
MAX_HEARD = 2
# In logits. A mismatch this far behind the first hardly ever overtakes it.
MAX_BEHIND = 1.5
# In logits below the gate. Once a sentence is read, its weaker mismatches are inspected at no cost.
INSPECTED_BELOW_GATE = 1.5


@dataclass(frozen=True, slots=True)
class Conflict:
    """`reading` is None for a mismatch that was only screened."""

    mismatch: Mismatch
    logit: float
    reading: Reading | None = None

    @property
    def score(self) -> float:
        return 1 / (1 + math.exp(-self.logit))


class Inspected(NamedTuple):
    """A screened mismatch, and what the reader made of its sentence and of its words."""

    screened: Conflict
    reading: Reading
    states: NDArray[np.float16]

    @property
    def features(self) -> Features:
        return self.screened.mismatch.features | odds("whole", self.reading) | {"screen": self.screened.logit}


def find_conflicts(
    shortlist: Shortlist, source: Source, ranker: Ranker, reader: InspectingReader, aggregation: Aggregation
) -> list[Conflict]:
    """Those that were judged, then those that were read, then the rest, each strongest first."""
    mismatches, record = find_mismatches(shortlist), aggregation.record
    logits = aggregation.screen.logits([mismatch.features for mismatch in mismatches])[:, 0].tolist()
    screened = without_synonyms(
        strongest_first(map(Conflict, mismatches, logits)), record.gate, source.resolve
    )
    inspected = inspect_sentences(shortlist, reader, screened, record.gate)
    read = sorted(
        zip(_inspectors_logits(inspected, aggregation), inspected, strict=True), key=lambda e: -e[0]
    )
    gate = record.gate if record.hearing_gate is None else record.hearing_gate
    count = worth_hearing([logit for logit, _ in read], gate)
    judged = []
    for logit, each in read[:count]:
        features = each.features | hear(shortlist, ranker, reader, each.screened.mismatch, each.reading)
        correction = float(aggregation.judge.logits([features | {"inspector": logit}])[0, 0])
        judged.append(Conflict(each.screened.mismatch, logit + correction, each.reading))
    return [
        *strongest_first(judged),
        *(Conflict(each.screened.mismatch, logit, each.reading) for logit, each in read[count:]),
        *(each for each in screened if not any(each is other.screened for other in inspected)),
    ]


def inspect_sentences(
    shortlist: Shortlist, reader: InspectingReader, screened: Sequence[Conflict], gate: float
) -> list[Inspected]:
    """Reads the sentences with the strongest mismatches. `screened` is strongest first."""
    by_sentence: dict[str, list[Conflict]] = {}
    for each in screened:
        by_sentence.setdefault(each.mismatch.match.text, []).append(each)
    groups, inspected = [*by_sentence.values()], []
    for group in groups[: worth_hearing([group[0].logit for group in groups], gate)]:
        likely = [each for each in group if each.logit >= gate - INSPECTED_BELOW_GATE]
        reading, states = inspect(shortlist, reader, [each.mismatch for each in likely])
        inspected += [Inspected(each, reading, row) for each, row in zip(likely, states, strict=True)]
    return inspected


def _inspectors_logits(inspected: Sequence[Inspected], aggregation: Aggregation) -> list[float]:
    if not (inspected and aggregation.inspector):
        return [each.screened.logit for each in inspected]
    rows, states = [each.features for each in inspected], [each.states for each in inspected]
    return list(aggregation.inspector.logits(rows, states)[:, 0].tolist())


def without_synonyms(
    conflicts: Sequence[Conflict], gate: float, resolve: Callable[[Iterable[str]], dict[str, str]]
) -> list[Conflict]:
    """Drops the strong mismatches whose two names lead to one article, such as Persia and Iran."""
    strong = [each for each in conflicts if each.logit >= gate and each.mismatch.contrast.kind is Kind.NAME]
    pairs = {(each.mismatch.difference.claim, each.mismatch.difference.evidence) for each in strong}
    titles = resolve(sorted({name for pair in pairs for name in pair})) if pairs else {}
    same = {(ours, theirs) for ours, theirs in pairs if titles.get(ours, 0) == titles.get(theirs, 1)}
    return [c for c in conflicts if (c.mismatch.difference.claim, c.mismatch.difference.evidence) not in same]


def worth_hearing(logits: Sequence[float], gate: float) -> int:
    """How many of these, strongest first, the reader should hear."""
    return sum(logit >= max(gate, logits[0] - MAX_BEHIND) for logit in logits[:MAX_HEARD])


def strongest(conflicts: Sequence[Conflict]) -> float:
    return conflicts[0].logit if conflicts else NO_MISMATCH


def conflict_score(conflicts: Sequence[Conflict]) -> float:
    return conflicts[0].score if conflicts else 0.0


def strongest_first(conflicts: Iterable[Conflict]) -> list[Conflict]:
    return sorted(conflicts, key=lambda each: -each.logit)
