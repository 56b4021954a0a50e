"""Runs the checker itself over labelled rows, never with trees that were trained on them."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from crosscheck.checker import Checker
from crosscheck.inference.manifest import FileRecord
from crosscheck.methods.default import DefaultMethod
from crosscheck.results import Result
from crosscheck.scoring.aggregation import RECORD, Aggregation, Record, load_aggregation
from crosscheck.sources.base import Source
from crosscheck.statements import Claim
from crosscheck_models.meaning import train as meaning
from crosscheck_models.meaning.wikis import OneSentence, pairs_index
from crosscheck_models.training.datasets import (
    FOLDS,
    Data,
    EditRow,
    FeverRow,
    PairRow,
    fingerprint,
    fingerprint_of,
)
from crosscheck_models.training.fit import fit
from crosscheck_models.training.folder import save
from crosscheck_models.training.runner import Runner, Stages
from crosscheck_models.training.train import mining_draws


@dataclass(frozen=True)
class Job:
    """With `evidence`, that sentence is the whole wiki. `digest` keeps aggregations apart in the cache."""

    claim: Claim
    folder: Path = field(repr=False)
    digest: str
    evidence: str | None = None


def check_claims(runner: Runner, claims: Sequence[Claim], folders: Sequence[Path]) -> list[Result]:
    jobs = [Job(claim, folder, _digest(folder)) for claim, folder in zip(claims, folders, strict=True)]
    return runner.map(_check, jobs, "Checking claims")


def check_pairs(
    runner: Runner, pairs: Sequence[PairRow], whole_set: Sequence[PairRow], folders: Sequence[Path]
) -> list[Result]:
    """Against the evidence of their whole set. A pair that names no article has only its own."""
    jobs = [
        Job(Claim(pair.claim), folder, _digest(folder), None if pair.title else pair.evidence)
        for pair, folder in zip(pairs, folders, strict=True)
    ]
    own = replace(runner, index=pairs_index(whole_set, runner.cache.parent))
    return own.map(_check, jobs, "Checking pairs")


@dataclass(frozen=True)
class Unseen:
    """For each row, `folder` if the row is new to it, else the same training without the row's fold."""

    runner: Runner
    data: Data
    linked: Path | None
    folder: Path
    scratch: Path
    scale: float

    def whole(self, rows: Sequence[EditRow | FeverRow]) -> list[Path]:
        trained_on = set(self._record.trained_on.split())
        return [
            self._whole_folds[row.fold] if fingerprint(row) in trained_on else folder
            for row, folder in zip(rows, self.by_meaning(rows), strict=True)
        ]

    def by_meaning(self, rows: Sequence[EditRow | FeverRow | PairRow]) -> list[Path]:
        """Only the stage for meaning is trained again, which takes a fraction of the time."""
        seen = set(self._record.meaning.trained_on.split() if self._record.meaning else ())
        return [
            self._meaning_folds[row.fold] if fingerprint_of(Claim(row.claim).text) in seen else self.folder
            for row in rows
        ]

    @cached_property
    def _record(self) -> Record:
        return load_aggregation(self.folder, self.runner.stages.origins).record

    @cached_property
    def _meaning(self) -> meaning.Fitted:
        return meaning.fit(
            *meaning.gather(self.runner, self.data, self.linked, self.scale), self.runner.processes
        )

    @cached_property
    def _meaning_folds(self) -> list[Path]:
        folds = [shutil.copytree(self.folder, self.scratch / f"meaning-{fold}") for fold in range(FOLDS)]
        for fold, path in enumerate(folds):
            meaning.add_stage(path, self._meaning, fold)
        return folds

    @cached_property
    def _whole_folds(self) -> list[Path]:
        runner, data, record = self.runner, self.data, self._record
        fitted = fit(runner, data, mining_draws(runner, data, self.scale), self.scratch)
        folds = [self.scratch / str(fold) for fold in range(FOLDS)]
        for fold, path in enumerate(folds):
            path.mkdir()
            save(path, fitted, fold, runner, data, record.thresholds, record.kinds)
            if record.meaning:
                meaning.add_stage(path, self._meaning, fold)
        return folds


def _digest(folder: Path) -> str:
    return FileRecord.of(folder / RECORD).sha256


@cache
def _aggregation(stages: Stages, folder: Path, _digest: str) -> Aggregation:
    return load_aggregation(folder, stages.origins)


def _check(stages: Stages, job: Job) -> Result:
    source: Source = stages.source if job.evidence is None else OneSentence(job.evidence)
    aggregation = _aggregation(stages, job.folder, job.digest)
    return Checker(source, DefaultMethod(stages.ranker, stages.reader, aggregation, source.language)).check(
        job.claim
    )
