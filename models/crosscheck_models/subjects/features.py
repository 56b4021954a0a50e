"""What the last stage is told of each row, by the checker's own cascade."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crosscheck.compare.properties import Properties
from crosscheck.inference.memo import MemoizedModels
from crosscheck.methods.default import run_cascade
from crosscheck.scoring.aggregation import load_aggregation
from crosscheck.scoring.cascade import CERTAIN, NO_MISMATCH, Cascade, Stage, is_certain
from crosscheck.scoring.subjects import SubjectScorer
from crosscheck_models.subjects.rows import Row, label
from crosscheck_models.training.cases import shared_names
from crosscheck_models.training.runner import Stages
from crosscheck_models.training.scores import Untrained
from crosscheck_models.training.trees import Array, matrix


@dataclass(frozen=True)
class Earlier:
    """The aggregation that has the earlier stages, and the table of properties. `checksums` are of both."""

    aggregation: Path = field(repr=False)
    properties: Path = field(repr=False)
    checksums: tuple[str, ...]


class Described(NamedTuple):
    """A row of `features` and a label for each mismatch. `otherwise` is the claim's logit without them."""

    names: tuple[str, ...]
    features: Array
    labels: Array
    otherwise: float


def describe(stages: Stages, asked: tuple[Row, Earlier]) -> Described:
    row, earlier = asked
    shortlist, mismatches = stages.compared(row.claim, (row.origin, row.hidden))
    models = MemoizedModels(stages.ranker, stages.reader)
    scored = run_cascade(_cascade(stages, earlier), shortlist, mismatches, stages.source.resolve, models)
    ours = [each for each in scored if each.stage is Stage.BY_SUBJECT]
    others = [each.logit for each in scored if each.stage is not Stage.BY_SUBJECT][: None if ours else 1]
    others += [CERTAIN] * any(map(is_certain, mismatches))
    names = shared_names(tuple(ours[0].features)) if ours else ()
    features = matrix([each.features for each in ours], names) if ours else np.zeros((0, 0))
    return Described(
        names,
        features,
        np.array([label(row, each.mismatch) for each in ours], int),
        max(others, default=NO_MISMATCH),
    )


@cache
def _cascade(stages: Stages, earlier: Earlier) -> Cascade:
    scorer = SubjectScorer(Untrained(), Properties.read(earlier.properties), ())
    return replace(load_aggregation(earlier.aggregation, stages.origins).cascade, subjects=scorer)
