"""The cascade: trees screen every mismatch, the reader reads a few, and the best are read again.

Where statements have links or fields, a last stage scores their values by subject and property.

Checking, training and calibration all score through `Cascade`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from crosscheck.compare.contrasts import Kind
from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import Mismatch
from crosscheck.compare.rules import differs_only_in_value
from crosscheck.compare.subject_features import SubjectFeatures
from crosscheck.inference.interfaces import Ranker, Reading, StateReader, States
from crosscheck.scoring.readings import odds, read_with_states, swap_features
from crosscheck.scoring.subjects import SubjectScorer, has_subjects
from crosscheck.scoring.trees import Scorer, chance
from crosscheck.sources.shortlist import Shortlist

NO_MISMATCH = -12.0  # a logit below any that the screen gives
MAX_READ = 2
# In logits. A mismatch this far behind the first hardly ever overtakes it.
MAX_BEHIND = 1.5
# In logits below the gate. Once a statement is read, its weaker mismatches are scored at no cost.
SCORED_BELOW_GATE = 1.5
# The logit of a mismatch that a rule is sure of: an alarm, but not yet one for a talk page.
CERTAIN = 2.2
_UNREAD = Reading(0, 0, 0)


class Stage(IntEnum):
    SCREENED = 0
    READ = 1
    SWAPPED = 2
    BY_SUBJECT = 3
    BY_MEANING = 4


@dataclass(frozen=True, slots=True)
class Scored:
    """A mismatch after the last stage that it reached, with all that the stage was told of it."""

    mismatch: Mismatch
    logit: float
    stage: Stage = Stage.SCREENED
    features: Features = field(default_factory=dict)
    reading: Reading | None = None
    states: States | None = None

    @property
    def score(self) -> float:
        return chance(self.logit)


@dataclass(frozen=True)
class Cascade:
    """Below the logit `read_gate` a mismatch is not worth reading, and below `swap_gate` not worth again."""

    screen: Scorer
    reading: Scorer
    swap: Scorer
    read_gate: float
    swap_gate: float
    subjects: SubjectScorer | None = None

    def screened(self, mismatches: Sequence[Mismatch]) -> list[Scored]:
        logits = self.screen.logits([each.features for each in mismatches])[:, 0].tolist()
        return _strongest_first(map(Scored, mismatches, logits))

    def disputed_names(self, screened: Iterable[Scored]) -> list[str]:
        """The names whose articles `scored` must be told."""
        strong = (each.mismatch for each in screened if each.logit >= self.read_gate)
        pairs = (each.difference for each in strong if each.contrast.kind is Kind.NAME)
        return sorted({name for pair in pairs for name in (pair.claim, pair.evidence)})

    def scored(
        self,
        shortlist: Shortlist,
        screened: Sequence[Scored],
        titles: Mapping[str, str],
        ranker: Ranker,
        reader: StateReader,
    ) -> list[Scored]:
        """Those that got furthest first, and of those the strongest. `titles` maps names to articles."""
        distinct = [each for each in screened if not _are_synonyms(each.mismatch, titles)]
        read = self._read(
            shortlist, [each for each in distinct if self._is_readable(shortlist, each)], reader
        )
        count = _worth_reading([each.logit for each in read], self.swap_gate)
        swapped = _strongest_first(self._swapped(shortlist, each, ranker, reader) for each in read[:count])
        was_read = {id(each.mismatch) for each in read}
        scored = [*swapped, *read[count:], *(each for each in distinct if id(each.mismatch) not in was_read)]
        return _by_rule(_by_subject(shortlist, scored, self.subjects) if self.subjects else scored)

    def _is_readable(self, shortlist: Shortlist, screened: Scored) -> bool:
        """Of two fields, the reader could read only the wordings that we made up."""
        is_scored_later = self.subjects and has_subjects(screened.mismatch)
        return not (
            is_scored_later and shortlist.claim.field and screened.mismatch.match.passage.statement.field
        )

    def _read(self, shortlist: Shortlist, screened: Sequence[Scored], reader: StateReader) -> list[Scored]:
        by_statement: dict[str, list[Scored]] = {}
        for each in screened:
            by_statement.setdefault(each.mismatch.match.text, []).append(each)
        groups, read = [*by_statement.values()], []
        for group in groups[: _worth_reading([group[0].logit for group in groups], self.read_gate)]:
            likely = [each for each in group if each.logit >= self.read_gate - SCORED_BELOW_GATE]
            reading, states, _ = read_with_states(shortlist, reader, [each.mismatch for each in likely])
            rows = [
                each.mismatch.features | odds("whole", reading) | {"screen": each.logit} for each in likely
            ]
            logits = self.reading.logits(rows, states)[:, 0].tolist()
            read += [
                Scored(each.mismatch, logit, Stage.READ, row, reading, own)
                for each, logit, row, own in zip(likely, logits, rows, states, strict=True)
            ]
        return _strongest_first(read)

    def _swapped(self, shortlist: Shortlist, read: Scored, ranker: Ranker, reader: StateReader) -> Scored:
        features = read.features | swap_features(shortlist, ranker, reader, read.mismatch)
        features |= {
            "swap_gain": features["whole_refutes"] - features["swapped_refutes"],
            "reading": read.logit,
        }
        correction = float(self.swap.logits([features])[0, 0])
        return replace(read, logit=read.logit + correction, stage=Stage.SWAPPED, features=features)


def is_certain(mismatch: Mismatch) -> bool:
    """A field may be one of several for its property, which only the last stage can see."""
    is_field = mismatch.match.passage.statement.field
    return not is_field and differs_only_in_value(mismatch.contrast, mismatch.features)


def _by_rule(scored: list[Scored]) -> list[Scored]:
    certain = (e for e in scored if is_certain(e.mismatch))
    if (first := next(certain, None)) is None or scored[0].logit >= CERTAIN:
        return scored
    return [replace(first, logit=CERTAIN), *(each for each in scored if each is not first)]


def _by_subject(shortlist: Shortlist, scored: list[Scored], scorer: SubjectScorer) -> list[Scored]:
    if not (linked := [each for each in scored if has_subjects(each.mismatch)]):
        return scored
    features = SubjectFeatures(shortlist, scorer.properties)
    rows = [
        each.mismatch.features
        | odds("whole", each.reading or _UNREAD)
        | {"cascade": each.logit, "stage": each.stage}
        | features.of(each.mismatch)
        for each in linked
    ]
    rescored = (
        replace(each, logit=logit, stage=Stage.BY_SUBJECT, features=row)
        for each, logit, row in zip(linked, scorer.logits(rows), rows, strict=True)
    )
    # A mismatch that was not read must not lead just because the one that was has been scored anew.
    rest = (replace(e, logit=min(e.logit, scored[0].logit)) for e in scored if not has_subjects(e.mismatch))
    return _strongest_first([*rescored, *rest])


def strongest_logit(scored: Sequence[Scored]) -> float:
    return scored[0].logit if scored else NO_MISMATCH


def conflict_score(scored: Sequence[Scored]) -> float:
    return scored[0].score if scored else 0.0


def _are_synonyms(mismatch: Mismatch, titles: Mapping[str, str]) -> bool:
    """Do the two names lead to one article, as Persia and Iran do?"""
    ours, theirs = mismatch.difference.claim, mismatch.difference.evidence
    return ours in titles and titles[ours] == titles.get(theirs)


def _worth_reading(logits: Sequence[float], gate: float) -> int:
    """How many of these, strongest first."""
    return sum(logit >= max(gate, logits[0] - MAX_BEHIND) for logit in logits[:MAX_READ])


def _strongest_first(scored: Iterable[Scored]) -> list[Scored]:
    return sorted(scored, key=lambda each: -each.logit)
