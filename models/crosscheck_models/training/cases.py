"""Claims with their suspects as rows of numbers, ready to train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from crosscheck.claims import Claim
from crosscheck.conflict.suspects import Suspect, find_suspects
from crosscheck_models.training.datasets import EditRow, FeverRow
from crosscheck_models.training.labelled import labelled_suspect
from crosscheck_models.training.workbench import Stages

UNKNOWN = -1


@dataclass(frozen=True)
class Case:
    """For each suspect, a row of `features` and a label: 1 for the conflict, 0 for none, or `UNKNOWN`."""

    claim: Claim
    sound: bool
    names: tuple[str, ...]
    features: NDArray[np.float32]
    labels: NDArray[np.int8]

    @classmethod
    def of(cls, claim: Claim, suspects: Sequence[Suspect], *, sound: bool, right: Suspect | None) -> "Case":
        """A sound claim's suspects are all wrong. Of any other claim, only the `right` one is known."""
        names = _shared(tuple(suspects[0].features)) if suspects else ()
        features = np.array([[each.features[name] for name in names] for each in suspects], dtype=np.float32)
        labels = [0 if sound else 1 if each is right else UNKNOWN for each in suspects]
        return cls(claim, sound, names, features, np.array(labels, dtype=np.int8))


@cache
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


def sound_case(stages: Stages, claim: Claim) -> Case:
    return Case.of(claim, find_suspects(stages.shortlist(claim)), sound=True, right=None)


def labelled_case(stages: Stages, asked: tuple[EditRow | FeverRow, str | None]) -> Case:
    """`asked` is a row and, if it is a conflict, the sentence that it was made from."""
    row, original = asked
    claim = row.to_claim()
    shortlist = stages.shortlist(claim)
    suspects = find_suspects(shortlist)
    if isinstance(row, FeverRow):
        return Case.of(claim, suspects, sound=False, right=None)
    right = labelled_suspect(shortlist, row, original, suspects) if row.conflict else None
    return Case.of(claim, suspects, sound=not row.conflict, right=right)
