"""Small changes to a claim that might make a statement agree with it. One that does shows what differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from crosscheck.compare.contrasts import KINDS, Kind
from crosscheck.compare.edit import differing_runs
from crosscheck.language import Language, Name, Parsed, Slot

MAX_RUNS = 12
# In words: the most that one change may replace, and that may stand between two names that trade roles.
MAX_CHANGED, MAX_BETWEEN = 4, 8


@dataclass(frozen=True, slots=True)
class Repair:
    """`text` is the claim with the statement's words, `theirs`, for its own."""

    kind: Kind
    ours: Slot
    theirs: Slot
    text: str


def find_repairs(claim: Parsed, evidence: Parsed, language: Language) -> list[Repair]:
    found = [*_roles(claim, evidence), *_negations(claim, evidence)]
    places = [*_values(claim, evidence), *_wordings(claim, evidence, language)]
    if not found and not places:  # only small words differ, or the order
        runs = differing_runs(claim, evidence)
        places = [
            (Kind.WORDING, ours, theirs) for ours, theirs in runs if _is_short(ours) and _is_short(theirs)
        ]
    for kind, ours, theirs in places:
        found.append(Repair(kind, ours, theirs, _put(claim.text, ours, evidence.quote(theirs))))
    return found


def _roles(claim: Parsed, evidence: Parsed) -> Iterator[Repair]:
    """Two names that the statement has in the other order, around a word of the claim's."""
    names = [slot for slot in claim.slots if isinstance(slot.value, Name)]
    for one, other in combinations(names, 2):
        first, last = (_place_of(claim, each, evidence) for each in (other, one))
        if not first or not last or not 0 < last.first - first.stop <= MAX_BETWEEN:
            continue
        between = {word.stem for word in claim.words[one.stop : other.first] if word.stem}
        if other.first - one.stop <= MAX_BETWEEN and between & {
            word.stem for word in evidence.words[first.stop : last.first]
        }:
            text = _put(_put(claim.text, other, claim.quote(one)), one, claim.quote(other))
            ours, theirs = claim.span(one.first, other.stop), evidence.span(first.first, last.stop)
            yield Repair(Kind.ROLES, ours, theirs, text)


def _place_of(claim: Parsed, name: Slot, evidence: Parsed) -> Slot | None:
    agreeing = [slot for slot in evidence.slots if name.agrees(slot)]
    return min(agreeing, key=lambda slot: evidence.quote(slot) != claim.quote(name), default=None)


def _negations(claim: Parsed, evidence: Parsed) -> Iterator[Repair]:
    if len(claim.negations) == len(evidence.negations):
        return
    has_more = len(claim.negations) > len(evidence.negations)
    side, other = (claim, evidence) if has_more else (evidence, claim)
    keys = [word.key for word in other.words]
    for negation in side.negations:
        denied = next((w.stem for w in side.words[negation.stop :] if w.stem in other.stems), None)
        gap = other.span(*[keys.index(denied) if denied else len(keys)] * 2)
        if has_more:
            yield Repair(Kind.NEGATION, negation, gap, _put(claim.text, negation, ""))
        elif denied:
            yield Repair(Kind.NEGATION, gap, negation, _put(claim.text, gap, f"{side.quote(negation)} "))


def _values(claim: Parsed, evidence: Parsed) -> Iterator[tuple[Kind, Slot, Slot]]:
    for ours in claim.slots:
        for theirs in evidence.slots:
            is_open = not (evidence.holds(ours) or (isinstance(theirs.value, Name) and claim.holds(theirs)))
            if ours.comparable(theirs) and is_open:
                yield KINDS[type(ours.value)], ours, theirs


def _wordings(claim: Parsed, evidence: Parsed, language: Language) -> Iterator[tuple[Kind, Slot, Slot]]:
    forms = {word.key: index for index, word in enumerate(evidence.words)}
    for index, word in enumerate(claim.words):
        for opposite in sorted(language.opposites_of(word.text) & forms.keys() - claim.stems):
            there = forms[opposite]
            if word.key not in forms:
                yield Kind.OPPOSITE, claim.span(index, index + 1), evidence.span(there, there + 1)
    for ours in _unshared_runs(claim, evidence):
        for theirs in _unshared_runs(evidence, claim):
            yield Kind.WORDING, ours, theirs


def _unshared_runs(parsed: Parsed, other: Parsed) -> list[Slot]:
    in_values = {index for slot in parsed.slots for index in range(slot.first, slot.stop)}

    def is_unshared(index: int) -> bool:
        stem = parsed.words[index].stem
        return bool(stem) and stem not in other.stems and index not in in_values

    runs = ([*run] for is_run, run in groupby(range(len(parsed.words)), is_unshared) if is_run)
    return [parsed.span(run[0], run[-1] + 1) for run in runs][:MAX_RUNS]


def _is_short(run: Slot) -> bool:
    return 0 < run.stop - run.first <= MAX_CHANGED


def _put(text: str, slot: Slot, words: str) -> str:
    return " ".join(f"{text[: slot.start]}{words}{text[slot.end :]}".split())
