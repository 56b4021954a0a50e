"""Places where a claim says one thing and another sentence says another."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from operator import itemgetter

from crosscheck.compare.alignment import CLOSE, Alignment, Side
from crosscheck.compare.edit import Edit, differing_runs
from crosscheck.language import Date, Name, Parsed, Quantity, Slot

PER_KIND = 2
MORE_IF_CLOSE = 5
MAX_REWORDED = 3  # words
NEGATION_REACH = 4  # words
# Any two sentences have words that the other lacks, so these must stand in very like places.
MIN_STRANGERS_NEARNESS = 0.6
DIGIT = 0.7  # what each further shared digit adds to a fit


class Kind(IntEnum):
    DATE = 0
    QUANTITY = 1
    NAME = 2
    OPPOSITE = 3
    NEGATION = 4
    WORDING = 5
    ROLES = 6


KINDS: dict[type, Kind] = {Date: Kind.DATE, Quantity: Kind.QUANTITY, Name: Kind.NAME}


@dataclass(frozen=True, slots=True)
class Contrast:
    kind: Kind
    ours: Slot
    theirs: Slot
    fit: float


def find_contrasts(alignment: Alignment, edit: Edit | None, *, is_close: bool = False) -> list[Contrast]:
    """The best-fitting few of each kind, and those that the edit made. Close sentences are combed finer."""
    claim, evidence = alignment.ours.parsed, alignment.theirs.parsed
    found: dict[tuple[Slot, Slot], Contrast] = {}
    overwritten = _overwritten(alignment, edit) if edit else ()
    for kind, ours, theirs in (
        *_values(alignment, every_name=is_close),
        *_reversals(alignment),
        *_wordings(alignment),
        *overwritten,
        *(_strangers(alignment) if is_close else ()),
    ):
        if (ours, theirs) not in found:
            fit = alignment.fit(ours, theirs)
            if kind is Kind.QUANTITY:
                digits = shared_digits(claim.quote(ours), evidence.quote(theirs))
                fit += DIGIT * max(0, digits - 1)
            found[ours, theirs] = Contrast(kind, ours, theirs, fit)
    ranked = sorted(found.values(), key=lambda contrast: -contrast.fit)
    kept = [each for kind in Kind for each in [c for c in ranked if c.kind is kind][:PER_KIND]]
    if is_close:
        best_for = {contrast.ours: contrast for contrast in reversed(ranked)}
        kept += [each for each in ranked if each not in kept and each is best_for[each.ours]][:MORE_IF_CLOSE]
    return kept + [each for each in ranked if each not in kept and restores(each, evidence, edit)][:PER_KIND]


def shared_digits(one: str, other: str) -> int:
    """Digits other than 0 in the same place: 213,166 and 231,166 are unlikely to be two different counts."""
    ours, theirs = ([digit for digit in words if digit.isdigit()] for words in (one, other))
    return sum(a == b != "0" for a, b in zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else 0


def restores(contrast: Contrast, evidence: Parsed, edit: Edit | None) -> bool:
    """Does the evidence have just what the edit overwrote?"""
    old = edit and edit.overwritten_by(contrast.ours)
    if not edit or not old:
        return False
    if contrast.theirs.value:
        there = (slot for slot in edit.old.slots if slot.first < old.stop and old.first < slot.stop)
        return any(map(contrast.theirs.agrees, there))
    if contrast.kind is Kind.NEGATION:
        return bool(edit.old.negations) == bool(evidence.negations)
    return bool(_keys(edit.old, old) & _keys(evidence, contrast.theirs))


def _values(alignment: Alignment, *, every_name: bool) -> Iterator[tuple[Kind, Slot, Slot]]:
    # A date or number may be wrong although the evidence has it for something else: "the battle of 1805".
    claim, evidence = (
        [s for s in side.parsed.slots if every_name or s in side.open or not isinstance(s.value, Name)]
        for side in (alignment.ours, alignment.theirs)
    )
    for ours in claim:
        for theirs in evidence:
            differ = ours.comparable(theirs) and not ours.agrees(theirs)
            both_open = ours in alignment.ours.open and theirs in alignment.theirs.open
            if differ and (both_open or not _is_settled(alignment, ours, theirs)):
                yield KINDS[type(ours.value)], ours, theirs


def _is_settled(alignment: Alignment, ours: Slot, theirs: Slot) -> bool:
    """Does either value fit an agreeing one at least as well as they fit each other?"""
    fits = [alignment.fit(ours, s) for s in alignment.theirs.parsed.slots if _settles(s, ours, theirs)]
    fits += [alignment.fit(s, theirs) for s in alignment.ours.parsed.slots if _settles(s, theirs, ours)]
    return bool(fits) and max(fits) >= alignment.fit(ours, theirs)


def _settles(witness: Slot, value: Slot, rival: Slot) -> bool:
    """A bare "1966" does not decide between 1 October 1966 and 1 November."""
    is_too_vague = isinstance(value.value, Date) and (witness.agrees(rival) or not witness.comparable(rival))
    return witness.agrees(value) and not is_too_vague


def _reversals(alignment: Alignment) -> Iterator[tuple[Kind, Slot, Slot]]:
    claim, evidence = alignment.ours.parsed, alignment.theirs.parsed
    ours, theirs = _forms(claim), _forms(evidence)
    for form, index in ours.items():
        if form not in theirs:
            for opposite in sorted(
                alignment.language.opposites_of(claim.words[index].text) & theirs.keys() - ours.keys()
            ):
                there = theirs[opposite]
                yield Kind.OPPOSITE, claim.span(index, index + 1), evidence.span(there, there + 1)
    for negation, gap in _one_sided_negations(alignment.ours, alignment.theirs):
        yield Kind.NEGATION, negation, gap
    for negation, gap in _one_sided_negations(alignment.theirs, alignment.ours):
        yield Kind.NEGATION, gap, negation


def _forms(parsed: Parsed) -> dict[str, int]:
    return {word.key: index for index, word in enumerate(parsed.words)}


def _one_sided_negations(side: Side, other: Side) -> Iterator[tuple[Slot, Slot]]:
    """Each negation, with the gap before the same word in the other sentence if that is not negated."""
    for negation in side.parsed.negations:
        following = side.words[negation.stop : negation.stop + NEGATION_REACH]
        denied = next((word.stem for word in following if word.stem in other.parsed.stems), None)
        if denied is None:
            continue
        index = other.keys.index(denied)
        if not any(0 <= index - slot.stop <= NEGATION_REACH for slot in other.parsed.negations):
            gap = max(0, index - next(n for n, word in enumerate(following) if word.stem == denied))
            yield negation, other.parsed.span(gap, gap)


def _wordings(alignment: Alignment) -> Iterator[tuple[Kind, Slot, Slot]]:
    claim, evidence = alignment.ours.parsed, alignment.theirs.parsed
    alike = len(claim.stems & evidence.stems) >= 0.5 * min(len(claim.stems), len(evidence.stems))
    pairs = [
        (ours, theirs)
        for ours, theirs in (differing_runs(claim, evidence) if alike else ())
        if alignment.run(ours, theirs, -1) + alignment.run(ours, theirs, 1) >= 3
    ]
    for ours, theirs in pairs:
        if _is_new_wording(claim, ours, evidence) and _is_new_wording(evidence, theirs, claim):
            yield Kind.WORDING, ours, theirs


def _strangers(alignment: Alignment) -> Iterator[tuple[Kind, Slot, Slot]]:
    """Each plain word that the evidence lacks, against the word of its own that stands most like it."""
    claim, evidence = alignment.ours.parsed, alignment.theirs.parsed
    rivals = _unshared_words(evidence, claim)
    for ours in _unshared_words(claim, evidence) if rivals else ():
        theirs = max(rivals, key=lambda rival: alignment.nearness(ours, rival, CLOSE))
        if alignment.nearness(ours, theirs, CLOSE) >= MIN_STRANGERS_NEARNESS:
            yield Kind.WORDING, ours, theirs


def _unshared_words(parsed: Parsed, other: Parsed) -> list[Slot]:
    in_values = {index for slot in parsed.slots for index in range(slot.first, slot.stop)}
    return [
        parsed.span(index, index + 1)
        for index, word in enumerate(parsed.words)
        if word.stem and word.stem not in other.stems and index not in in_values
    ]


def _overwritten(alignment: Alignment, edit: Edit) -> Iterator[tuple[Kind, Slot, Slot]]:
    """Words that an edit put in, against those that it took out and that the evidence still has."""
    claim, evidence = alignment.ours.parsed, alignment.theirs.parsed
    for new, old in edit.changes:
        if new.first == new.stop or not _is_plain(claim, new):
            continue
        removed = _keys(edit.old, old) - _keys(claim, new)
        places = (word.stem in removed for word in evidence.words)
        for is_removed, run in groupby(enumerate(places), key=itemgetter(1)):
            indexes = [index for index, _ in run]
            if is_removed and _is_plain(evidence, theirs := evidence.span(indexes[0], indexes[-1] + 1)):
                yield Kind.WORDING, new, theirs


def _is_new_wording(parsed: Parsed, run: Slot, other: Parsed) -> bool:
    words = parsed.words[run.first : run.stop]
    return _is_plain(parsed, run) and any(word.stem and word.stem not in other.stems for word in words)


def _is_plain(parsed: Parsed, run: Slot) -> bool:
    has_value = any(slot.first < run.stop and run.first < slot.stop for slot in parsed.slots)
    return run.stop - run.first <= MAX_REWORDED and not has_value


def _keys(parsed: Parsed, run: Slot) -> set[str]:
    return {word.key for word in parsed.words[run.first : run.stop]}
