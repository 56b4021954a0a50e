"""Thresholds from sentences that were not trained on, and the kinds of claim for which they hold."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from crosscheck.index.build import index_dumps
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE, FALSE_ALARM_RATES
from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Claim
from crosscheck.wikitext import Dialect, page_claims
from crosscheck_models.training import cascade
from crosscheck_models.training.cases import Case
from crosscheck_models.training.growing import Array
from crosscheck_models.training.learning import FINAL, Learnt
from crosscheck_models.training.workbench import Workbench

# Each threshold aims at this share of its rate, so that 1,000 new sentences seldom exceed the rate.
MARGIN = 0.6
CLAIMS_A_KIND = 800
MIN_CLAIMS_A_KIND = 400  # with fewer, two alarms are already too many


def conflict_scores(bench: Workbench, learnt: Learnt, cases: Sequence[Case]) -> Array:
    folds = np.full(len(cases), FINAL)
    screened = cascade.screen_cases(learnt.trees["screen"], cases, folds)
    logits = cascade.strongest_logits(screened)
    if read := cascade.read_cases(bench, cases, screened, learnt.gate):
        features = cascade.inspectors_input(read, learnt.tables["inspector"].names)
        inspected = learnt.inspectors[FINAL].logits(features)
        heard = cascade.hear_cases(bench, cases, read, inspected, learnt.hearing_gate)
        judged = cascade.judge_cases(learnt.trees["judge"], heard, folds)
        logits = cascade.overruled(cascade.overruled(logits, read, inspected), heard, judged)
    scores: Array = 1 / (1 + np.exp(-logits))
    return scores


def thresholds(sound_scores: Array) -> dict[float, float]:
    return {rate: float(np.quantile(sound_scores, 1 - MARGIN * rate)) for rate in FALSE_ALARM_RATES}


def real_claims(exports: Sequence[Path]) -> list[Claim]:
    """A fair draw of each kind of claim from exports of real wikitext."""
    by_kind = defaultdict(list)
    with TemporaryDirectory() as folder:
        index_dumps(exports, Path(folder), Dialect())
        wiki = LocalIndex(Path(folder))
        for title in wiki.titles():
            for claim in page_claims(wiki.article(title).statements, title):
                by_kind[claim.kind].append(claim)
    return [
        c for claims in by_kind.values() for c in Random(0).sample(claims, min(len(claims), CLAIMS_A_KIND))
    ]


def may_alarm(alarms: int, claims: int) -> bool:
    return claims >= MIN_CLAIMS_A_KIND and alarms / claims <= DEFAULT_FALSE_ALARM_RATE
