"""The cascade's last stage, for statements with links or fields: trees that know subjects and properties."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crosscheck.compare.contrasts import KINDS
from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import Mismatch
from crosscheck.compare.properties import Properties
from crosscheck.scoring.trees import Scorer

_FAR = 100.0  # logits


def has_subjects(mismatch: Mismatch) -> bool:
    """Is it between two values, in statements whose markup says what they are about?"""
    return mismatch.match.relation is not None and mismatch.contrast.kind in KINDS.values()


@dataclass(frozen=True)
class SubjectScorer:
    """`scale` pairs some of the trees' logits with those of the cascade that are as rare in sound claims."""

    trees: Scorer
    properties: Properties
    scale: Sequence[tuple[float, float]]

    def logits(self, rows: Sequence[Features]) -> list[float]:
        return rescaled(self.trees.logits(rows)[:, 0].tolist(), self.scale)


def rescaled(logits: Sequence[float], scale: Sequence[tuple[float, float]]) -> list[float]:
    """Straight between the points of `scale`, and at their own slope beyond."""
    points = np.array(scale or [(0, 0)])
    own, calibrated = np.vstack([points[0] - _FAR, points, points[-1] + _FAR]).T
    return list(np.interp(logits, own, calibrated).tolist())
