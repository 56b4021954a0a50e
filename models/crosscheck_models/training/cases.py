"""Claims with their mismatches as rows of numbers, ready to train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from crosscheck.compare.mismatches import Mismatch
from crosscheck.statements import Claim
from crosscheck_models.training.datasets import EditRow, FeverRow
from crosscheck_models.training.labelled import labelled_mismatch
from crosscheck_models.training.runner import Stages

UNKNOWN = -1


@dataclass(frozen=True)
class Case:
    """For each mismatch, a row of `features` and a label: 1 for the conflict, 0 for none, or `UNKNOWN`."""

    claim: Claim
    sound: bool
    names: tuple[str, ...]
    features: NDArray[np.float32]
    labels: NDArray[np.int8]

    @classmethod
    def of(
        cls, claim: Claim, mismatches: Sequence[Mismatch], *, sound: bool, right: Mismatch | None
    ) -> "Case":
        """A sound claim's mismatches are all wrong. Of any other claim, only the `right` one is known."""
        names = shared_names(tuple(mismatches[0].features)) if mismatches else ()
        features = np.array(
            [[each.features[name] for name in names] for each in mismatches], dtype=np.float32
        )
        labels = [0 if sound else 1 if each is right else UNKNOWN for each in mismatches]
        return cls(claim, sound, names, features, np.array(labels, dtype=np.int8))


@cache
def shared_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


def sound_case(stages: Stages, claim: Claim) -> Case:
    return Case.of(claim, stages.compared(claim)[1], sound=True, right=None)


def labelled_case(stages: Stages, asked: tuple[EditRow | FeverRow, str | None]) -> Case:
    """`asked` is a row and, if it is a conflict, the sentence that it was made from."""
    row, original = asked
    claim = row.to_claim()
    shortlist, mismatches = stages.compared(claim)
    if isinstance(row, FeverRow):
        return Case.of(claim, mismatches, sound=False, right=None)
    right = labelled_mismatch(shortlist, row, original, mismatches) if row.conflict else None
    return Case.of(claim, mismatches, sound=not row.conflict, right=right)
