"""Runs the checker itself over labelled rows, never with trees that were trained on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from crosscheck.checker import Checker
from crosscheck.inference.manifest import FileRecord
from crosscheck.language import ENGLISH
from crosscheck.methods.default import DefaultMethod
from crosscheck.results import Result
from crosscheck.scoring.aggregation import RECORD, Aggregation, load_aggregation
from crosscheck.sources.base import Candidates, Source
from crosscheck.statements import Article, Claim, Statement
from crosscheck_models.training.datasets import FOLDS, Data, PairRow, fingerprint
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


@dataclass(frozen=True)
class _OneSentence:
    text: str
    language = ENGLISH

    def candidates(self, claim: Claim) -> Candidates:
        return Candidates(tuple(self.article("Source").passages()), None, {})

    def article(self, title: str) -> Article:
        return Article(title, 0, "", (Statement(self.text),))

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return {}


def check_claims(runner: Runner, claims: Sequence[Claim], folders: Sequence[Path]) -> list[Result]:
    jobs = [Job(claim, folder, _digest(folder)) for claim, folder in zip(claims, folders, strict=True)]
    return runner.map(_check, jobs, "Checking claims")


def check_pairs(runner: Runner, pairs: Sequence[PairRow], folder: Path) -> list[Result]:
    jobs = [Job(Claim(pair.claim), folder, _digest(folder), pair.evidence) for pair in pairs]
    return runner.map(_check, jobs, "Checking pairs")


def unseen_folders(runner: Runner, data: Data, folder: Path, scratch: Path, scale: float) -> list[Path]:
    """For each labelled row, `folder` if it is new to it, else the same training without the row's fold."""
    record = load_aggregation(folder, runner.stages.origins).record
    trained_on = set(record.trained_on.split())
    seen = [fingerprint(row) in trained_on for row in data.labelled]
    folds = [scratch / str(fold) for fold in range(FOLDS)]
    if any(seen):
        fitted = fit(runner, data, mining_draws(runner, data, scale), scratch)
        for fold, path in enumerate(folds):
            path.mkdir()
            save(path, fitted, fold, runner, data, record.thresholds, record.kinds)
    return [
        folds[row.fold] if was_seen else folder for row, was_seen in zip(data.labelled, seen, strict=True)
    ]


def _digest(folder: Path) -> str:
    return FileRecord.of(folder / RECORD).sha256


@cache
def _aggregation(stages: Stages, folder: Path, _digest: str) -> Aggregation:
    return load_aggregation(folder, stages.origins)


def _check(stages: Stages, job: Job) -> Result:
    source: Source = stages.source if job.evidence is None else _OneSentence(job.evidence)
    aggregation = _aggregation(stages, job.folder, job.digest)
    return Checker(source, DefaultMethod(stages.ranker, stages.reader, aggregation, source.language)).check(
        job.claim
    )
