"""Thresholds from sentences that were not trained on, and the kinds of claim for which they hold."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import expit

from crosscheck.index.build import index_dumps
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE, FALSE_ALARM_RATES
from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Claim
from crosscheck.wikitext import Dialect, page_claims
from crosscheck_models.training import scores
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.scores import CascadeFiles, Job
from crosscheck_models.training.trees import Array

# Each threshold aims at this share of its rate, so that 1,000 new sentences seldom exceed the rate.
MARGIN = 0.6
CLAIMS_A_KIND = 800
MIN_CLAIMS_A_KIND = 400  # with fewer, two alarms are already too many


def conflict_scores(runner: Runner, cascade: CascadeFiles, claims: Sequence[Claim]) -> Array:
    found = scores.run(runner, [Job(claim, cascade) for claim in claims], "Scoring sound claims")
    return np.array([expit(own[0].logit) if own else 0 for own in found])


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
