"""What the verdict's trees learn from: the readings of each labelled claim's best sentences."""

from collections.abc import Sequence

import numpy as np

from crosscheck.compare.features import Features
from crosscheck.results import Verdict
from crosscheck.scoring.relevance import rank_evidence
from crosscheck.scoring.verdict import read_best
from crosscheck.statements import Claim
from crosscheck_models.training.datasets import EditRow, FeverRow
from crosscheck_models.training.runner import Runner, Stages
from crosscheck_models.training.trees import Table, matrix

# Enough to keep ordinary sentences from being refuted, without drowning the claims that people labelled.
EDIT_WEIGHT = 0.2


def verdict_table(
    runner: Runner, rows: Sequence[EditRow | FeverRow], conflicts: Sequence[float]
) -> tuple[Table, float]:
    """Also gives how often nothing settles a claim that is not read."""
    asked = [(row.to_claim(), conflict) for row, conflict in zip(rows, conflicts, strict=True)]
    found = runner.map(_verdict_features, asked, "Reading evidence")
    verdicts, folds = np.array([*map(_verdict, rows, found)]), np.array([row.fold for row in rows])
    read = np.array([each is not None for each in found])
    features = [each for each in found if each is not None]
    weights = np.array([1 if isinstance(row, FeverRow) else EDIT_WEIGHT for row in rows])
    names = [*features[0]]
    unrelated = (np.sum(verdicts[~read] == _number(Verdict.NOT_ENOUGH_INFO)) + 1) / (np.sum(~read) + 2)
    return Table(names, matrix(features, names), verdicts[read], folds[read], weights[read]), float(unrelated)


def _verdict_features(stages: Stages, asked: tuple[Claim, float]) -> Features | None:
    shortlist, conflict = stages.compared(asked[0])[0], asked[1]
    best = read_best(shortlist, rank_evidence(shortlist, stages.ranker, conflict), stages.reader)
    return best.features | {"conflict": conflict} if best else None


def _verdict(row: EditRow | FeverRow, features: Features | None) -> int:
    """A sound edit's label does not say whether another article supports it, so the reader does."""
    if isinstance(row, FeverRow):
        return _number(row.label)
    supported = features is not None and features["most_supports"] > 0
    sound = Verdict.SUPPORTS if supported else Verdict.NOT_ENOUGH_INFO
    return _number(Verdict.REFUTES if row.conflict else sound)


def _number(verdict: Verdict) -> int:
    return list(Verdict).index(verdict)
