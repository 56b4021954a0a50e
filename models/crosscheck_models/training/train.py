"""Trains and calibrates the aggregation."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.scoring.aggregation import PARTS, RECORD
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE
from crosscheck.statements import Claim
from crosscheck_models.folder import replacing
from crosscheck_models.training.calibration import conflict_scores, may_alarm, real_claims, thresholds
from crosscheck_models.training.cases import sound_case
from crosscheck_models.training.datasets import Data
from crosscheck_models.training.learning import FINAL, learn
from crosscheck_models.training.mining import Draw, page_group, sound_edits
from crosscheck_models.training.saving import save
from crosscheck_models.training.workbench import Workbench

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


def mining_draws(bench: Workbench, data: Data, scale: float) -> list[Draw]:
    return [Draw(title, MINING_RATE * scale, enrich=True) for title in _pages(bench, data, MINING_GROUPS)]


def train(bench: Workbench, data: Data, out: Path, scale: float) -> Training:
    with replacing(out, {Path(RECORD).stem, *PARTS}) as folder:
        learnt = learn(bench, data, mining_draws(bench, data, scale))

        pages = _pages(bench, data, CALIBRATION_GROUPS)
        draws = [Draw(title, CALIBRATION_RATE * scale, enrich=False) for title in pages]
        drawn = chain.from_iterable(bench.map(sound_edits, draws, "Drawing sentences to calibrate on"))
        corpus = bench.map(sound_case, [*drawn], "Comparing them")
        if not corpus:
            raise InputError("No sentence is left to calibrate on. Give a larger index or --scale.")
        real = bench.map(sound_case, real_claims(data.wikitext) if data.wikitext else [], "Checking wikitext")
        cases, sets = [*corpus, *real], ["corpus"] * len(corpus) + [case.claim.kind for case in real]
        scores = conflict_scores(bench, learnt, cases)
        limits = thresholds(scores[: len(corpus)])

        checked = Counter(sets)
        alarms: dict[str, list[Claim]] = {name: [] for name in checked}
        for case, name, score in zip(cases, sets, scores, strict=True):
            alarms[name] += [case.claim] * bool(score >= limits[DEFAULT_FALSE_ALARM_RATE])
        measured = {name for name in checked if may_alarm(len(alarms[name]), checked[name])}
        kinds = sorted(measured - {"corpus"} | {"prose"})  # prose is what the thresholds were set on
        save(folder, learnt, FINAL, bench, data, limits, kinds)
    return Training(limits, kinds, checked, alarms)


def _pages(bench: Workbench, data: Data, groups: Collection[int]) -> list[str]:
    labelled = {row.page for row in (*data.edits, *data.found)}
    titles = bench.stages.source.titles()
    return [title for title in titles if title not in labelled and page_group(title, GROUPS) in groups]
