"""Trains and calibrates the aggregation."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from crosscheck.errors import InputError
from crosscheck.scoring.aggregation import FILE_STEMS
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE
from crosscheck.statements import Claim
from crosscheck_models.folder import replacing
from crosscheck_models.training.calibration import conflict_scores, may_alarm, real_claims, thresholds
from crosscheck_models.training.datasets import Data
from crosscheck_models.training.fit import FINAL, fit
from crosscheck_models.training.folder import save
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.sound_rows import Draw, page_group, sound_edits

# Pages fall into ten groups by a hash of the title. The rates are each sentence's chance of being drawn.
GROUPS = 10
MINING_GROUPS, MINING_RATE = (0, 1), 0.025
CALIBRATION_GROUPS, CALIBRATION_RATE = (7, 8), 0.03


@dataclass(frozen=True)
class Training:
    """`alarms` are the untouched sentences that raise one at the default rate, by the set they are from."""

    thresholds: dict[float, float]
    kinds: list[str]
    checked: Counter[str]
    alarms: dict[str, list[Claim]]


def mining_draws(runner: Runner, data: Data, scale: float) -> list[Draw]:
    return [Draw(title, MINING_RATE * scale, enrich=True) for title in _pages(runner, data, MINING_GROUPS)]


def train(runner: Runner, data: Data, out: Path, scale: float) -> Training:
    with (
        replacing(out, FILE_STEMS) as folder,
        TemporaryDirectory() as scratch,
    ):
        fitted = fit(runner, data, mining_draws(runner, data, scale), Path(scratch))

        pages = _pages(runner, data, CALIBRATION_GROUPS)
        draws = [Draw(title, CALIBRATION_RATE * scale, enrich=False) for title in pages]
        corpus = [*chain.from_iterable(runner.map(sound_edits, draws, "Drawing sentences to calibrate on"))]
        if not corpus:
            raise InputError("No sentence is left to calibrate on. Give a larger index or --scale.")
        real = real_claims(data.wikitext) if data.wikitext else []
        claims, sets = [*corpus, *real], ["corpus"] * len(corpus) + [claim.kind for claim in real]
        scores = conflict_scores(runner, fitted.cascades[FINAL], claims)
        limits = thresholds(scores[: len(corpus)])

        checked = Counter(sets)
        alarms: dict[str, list[Claim]] = {name: [] for name in checked}
        for claim, name, score in zip(claims, sets, scores, strict=True):
            alarms[name] += [claim] * bool(score >= limits[DEFAULT_FALSE_ALARM_RATE])
        measured = {name for name in checked if may_alarm(len(alarms[name]), checked[name])}
        kinds = sorted(measured - {"corpus"} | {"prose"})  # prose is what the thresholds were set on
        save(folder, fitted, FINAL, runner, data, limits, kinds)
    return Training(limits, kinds, checked, alarms)


def _pages(runner: Runner, data: Data, groups: Collection[int]) -> list[str]:
    labelled = {row.page for row in (*data.edits, *data.found)}
    titles = runner.stages.source.titles()
    return [title for title in titles if title not in labelled and page_group(title, GROUPS) in groups]
