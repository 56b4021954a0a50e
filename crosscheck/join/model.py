"""The two sets of trees and the regression behind a join, with their thresholds."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from crosscheck.compare.properties import Properties
from crosscheck.join.pairs import LikeWords, like_words
from crosscheck.scoring import aggregation
from crosscheck.scoring.trees import Scorer, Trees

SHIPPED = aggregation.SHIPPED.parent / "join"
RECORD = "join.json"
PARTS = ("sameness", "difference", "realness")


class Thresholds(BaseModel, frozen=True):
    """Least scores: in `within`, of values that differ or that an edit left behind; and in a sweep."""

    differing: float
    left_behind: float
    listed: float


class Record(BaseModel, frozen=True):
    """`thresholds` are by false-alarm rate."""

    features: dict[str, list[str]]
    thresholds: dict[float, Thresholds]


@dataclass(frozen=True)
class JoinModel:
    sameness: Scorer
    difference: Scorer
    realness: Scorer
    properties: Properties
    thresholds: dict[float, Thresholds]

    @cached_property
    def like_words(self) -> LikeWords:
        return like_words(self.properties)


def shipped_properties() -> Properties:
    return Properties.read(aggregation.SHIPPED / aggregation.PROPERTIES)


def load_join_model(folder: Path = SHIPPED) -> JoinModel:
    record = Record.model_validate_json((folder / RECORD).read_bytes())
    sameness, difference, realness = (Trees(folder / f"{part}.onnx", record.features[part]) for part in PARTS)
    return JoinModel(sameness, difference, realness, shipped_properties(), record.thresholds)
