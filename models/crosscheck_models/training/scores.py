"""The checker's own cascade, run over many claims with the parts that are trained so far."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from crosscheck.compare.features import Features
from crosscheck.inference.interfaces import States
from crosscheck.inference.manifest import FileRecord
from crosscheck.inference.memo import MemoizedModels
from crosscheck.inference.runtime import Floats
from crosscheck.methods.default import run_cascade
from crosscheck.scoring.cascade import NO_MISMATCH, Cascade, Stage
from crosscheck.scoring.trees import Scorer, Trees
from crosscheck.statements import Claim
from crosscheck_models.training.runner import Runner, Stages


@dataclass(frozen=True)
class PartFile:
    """The checksum keeps the scores of two trainings apart in the cache, wherever their files lie."""

    path: Path = field(repr=False)
    features: tuple[str, ...] = field(repr=False)
    checksum: str

    @classmethod
    def of(cls, path: Path, features: Sequence[str]) -> "PartFile":
        return cls(path, tuple(features), FileRecord.of(path).sha256)


@dataclass(frozen=True)
class CascadeFiles:
    """A part that is None scores nothing, and no mismatch passes a gate that is not yet set."""

    screen: PartFile
    read_gate: float = math.inf
    reading: PartFile | None = None
    swap_gate: float = math.inf
    swap: PartFile | None = None


class Score(NamedTuple):
    """Of a claim's mismatch number `number`."""

    number: int
    logit: float
    stage: Stage
    features: Features
    states: States | None


class Job(NamedTuple):
    """With `only`, the other mismatches are left out."""

    claim: Claim
    files: CascadeFiles
    only: tuple[int, ...] | None = None


def run(runner: Runner, jobs: Sequence[Job], description: str) -> list[list[Score]]:
    """For each job, its strongest mismatch first."""
    return runner.map(_scores, jobs, description)


def strongest(scores: Sequence[Sequence[Score]]) -> list[float]:
    return [own[0].logit if own else NO_MISMATCH for own in scores]


def _scores(stages: Stages, job: Job) -> list[Score]:
    shortlist, mismatches = stages.compared(job.claim)
    numbers = {id(each): number for number, each in enumerate(mismatches)}
    chosen = mismatches if job.only is None else [mismatches[number] for number in job.only]
    models = MemoizedModels(stages.ranker, stages.reader)
    scored = run_cascade(_cascade(job.files), shortlist, chosen, stages.source.resolve, models)
    return [Score(numbers[id(e.mismatch)], e.logit, e.stage, e.features, e.states) for e in scored]


class Untrained:
    def logits(self, rows: Sequence[Mapping[str, float]], states: ArrayLike | None = None) -> Floats:
        return np.zeros((len(rows), 1), dtype=np.float32)


@cache
def _cascade(files: CascadeFiles) -> Cascade:
    def opened(part: PartFile | None) -> Scorer:
        return Trees(part.path, part.features) if part else Untrained()

    return Cascade(
        opened(files.screen), opened(files.reading), opened(files.swap), files.read_gate, files.swap_gate
    )
