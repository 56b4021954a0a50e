"""Which of a claim's suspects is the conflict, for a mined row and for a labelled one."""

import math
import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from crosscheck.conflict.contrasts import Kind, restores
from crosscheck.conflict.features import Features
from crosscheck.conflict.suspects import Suspect, edit_from
from crosscheck.language.statement import parse
from crosscheck.sources.prerank import Shortlist
from crosscheck_models.training.datasets import EditRow, FeverRow

# Below this, a sentence that has a planted row's original value has it by chance.
MIN_FIT = 1.1
CHANGES = {
    **dict.fromkeys(("year", "date"), (Kind.DATE,)),
    **dict.fromkeys(("name", "place"), (Kind.NAME,)),
    "quantity": (Kind.QUANTITY,),
    "polarity": (Kind.OPPOSITE, Kind.NEGATION, Kind.WORDING),
}


def planted_suspect(shortlist: Shortlist, original: str, suspects: Sequence[Suspect]) -> Suspect | None:
    """The one that best sets the planted value against the original."""
    planted = edit_from(original, shortlist)
    right = [each for each in suspects if restores(each.contrast, parse(each.match.resolved), planted)]
    fitting = (each for each in right if each.contrast.fit >= MIN_FIT)
    return max(fitting, key=lambda each: each.contrast.fit, default=None)


def trust_in_planted(signs: Features) -> float:
    """Two sentences share a full date or a long number by design, and a small number or a word by chance."""
    detail = signs["their_detail"] / 2
    by_kind = {Kind.DATE: 0.5 + detail, Kind.QUANTITY: 0.3 + detail, Kind.NAME: 0.7}
    rarity = min(2, max(0.2, by_kind.get(Kind(int(signs["kind"])), 0.3)))
    unshared = signs["least_names_lacking"] + signs["least_dates_lacking"]
    return rarity * (0.02 + (1 - signs["two_subjects"]) * math.exp(-0.7 * unshared))


def sound_twin(row: EditRow | FeverRow, rows: Sequence[EditRow]) -> str | None:
    """The sentence that a conflict was made from, if the set has that too."""
    if isinstance(row, FeverRow) or not row.conflict:
        return None
    sound = [other.claim for other in rows if other.page == row.page and other.kind == "agrees"]
    return next(iter(get_close_matches(row.claim, sound, n=1, cutoff=0.7)), None)


def labelled_suspect(
    shortlist: Shortlist, row: EditRow, original: str | None, suspects: Sequence[Suspect]
) -> Suspect | None:
    """A row names the sentence and the kind of change, but not the words. The likeliest words are taken."""
    change = edit_from(original, shortlist) if original else None

    def likelihood(suspect: Suspect) -> float:
        signs = suspect.features
        of_kind = suspect.contrast.kind in CHANGES.get(row.kind, ())
        restoring = restores(suspect.contrast, parse(suspect.match.resolved), change)
        return signs["fit"] + 6 * restoring + 3 * signs["edit"] + 4 * of_kind + 2 * signs["least_absence"]

    quoted = [s for s in suspects if any(is_same_sentence(gold.text, s.match.text) for gold in row.evidence)]
    changed = [each for each in quoted if not change or change.overwritten_by(each.contrast.ours)]
    return max(changed, key=likelihood, default=None)


def is_same_sentence(gold: str, shown: str) -> bool:
    """Give or take splitting and clean-up."""
    wanted, found = (set(pairwise(re.findall(r"\w+", text.lower()))) for text in (gold, shown))
    return len(shown) <= len(gold) + 200 and len(wanted & found) >= 0.6 * len(wanted)
