"""What the reader and the ranker make of a mismatch.

A reader assumes that two sentences describe one thing, so it finds a contradiction between any two cities'
populations. It also overlooks one wrong figure in a long sentence. So its verdict is not enough. Its hidden
state at the differing words says whether they are the ones that clash. And it is asked again with those
words swapped: a contradiction that stays lies in something else, such as the subject.
"""

import math
from collections.abc import Sequence

from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import Mismatch
from crosscheck.inference.interfaces import Ranker, Reader, Reading, ReadingWithStates, Span, StateReader
from crosscheck.language import Slot
from crosscheck.sources.shortlist import Shortlist


def read_with_states(
    shortlist: Shortlist, reader: StateReader, mismatches: Sequence[Mismatch]
) -> ReadingWithStates:
    """One reading serves all the mismatches of a sentence."""
    match = mismatches[0].match
    title = len(match.premise) - len(match.resolved)
    places = [(_span(each.contrast.theirs, title), _span(each.contrast.ours, 0)) for each in mismatches]
    return reader.read_with_states((match.premise, shortlist.hypothesis()), places)


def swap_features(shortlist: Shortlist, ranker: Ranker, reader: Reader, mismatch: Mismatch) -> Features:
    """What the models make of the claim with the evidence's words in the place of its own."""
    premise, hypothesis = mismatch.match.premise, shortlist.hypothesis()
    (after,) = reader.read(
        [(premise, _swap(hypothesis, mismatch.contrast.ours, mismatch.difference.evidence))]
    )
    return {"relevance": ranker.rank(hypothesis, [premise])[0], **odds("swapped", after)}


def odds(name: str, reading: Reading) -> Features:
    """Log odds, because the reader's answers crowd the last percent at both ends."""
    return {
        f"{name}_{label}": math.log((share + 1e-6) / (1 - share + 1e-6))
        for label, share in reading._asdict().items()
    }


def _span(slot: Slot, offset: int) -> Span:
    return offset + slot.start, offset + slot.end


def _swap(text: str, slot: Slot, words: str) -> str:
    gap = " " if slot.start == slot.end else ""
    return " ".join(f"{text[: slot.start]}{words}{gap}{text[slot.end :]}".split())
