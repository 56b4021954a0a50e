"""Which of a claim's mismatches is the conflict that a labelled row means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from crosscheck.compare.contrasts import Kind, restores
from crosscheck.compare.mismatches import Mismatch, edit_from
from crosscheck.language import ENGLISH
from crosscheck.sources.shortlist import Shortlist
from crosscheck_models.training.datasets import EditRow, FeverRow

CHANGES = {
    **dict.fromkeys(("year", "date"), (Kind.DATE,)),
    **dict.fromkeys(("name", "place"), (Kind.NAME,)),
    "quantity": (Kind.QUANTITY,),
    "polarity": (Kind.OPPOSITE, Kind.NEGATION, Kind.WORDING),
}


def sound_twin(row: EditRow | FeverRow, rows: Sequence[EditRow]) -> str | None:
    """The sentence that a conflict was made from, if the set has that too."""
    if isinstance(row, FeverRow) or not row.conflict:
        return None
    sound = [other.claim for other in rows if other.page == row.page and other.kind == "agrees"]
    return next(iter(get_close_matches(row.claim, sound, n=1, cutoff=0.7)), None)


def labelled_mismatch(
    shortlist: Shortlist, row: EditRow, original: str | None, mismatches: Sequence[Mismatch]
) -> Mismatch | None:
    """A row names the sentence and the kind of change, but not the words. The likeliest words are taken."""
    change = edit_from(original, shortlist) if original else None

    def likelihood(mismatch: Mismatch) -> float:
        signs = mismatch.features
        of_kind = mismatch.contrast.kind in CHANGES.get(row.kind, ())
        restoring = restores(mismatch.contrast, ENGLISH.parse(mismatch.match.resolved), change)
        return signs["fit"] + 6 * restoring + 3 * signs["edit"] + 4 * of_kind + 2 * signs["least_absence"]

    quoted = [
        s for s in mismatches if any(is_same_sentence(gold.text, s.match.text) for gold in row.evidence)
    ]
    changed = [each for each in quoted if not change or change.overwritten_by(each.contrast.ours)]
    return max(changed, key=likelihood, default=None)


def is_same_sentence(gold: str, shown: str) -> bool:
    """Give or take splitting and clean-up."""
    wanted, found = (set(pairwise(re.findall(r"\w+", text.lower()))) for text in (gold, shown))
    return len(shown) <= len(gold) + 200 and len(wanted & found) >= 0.6 * len(wanted)
