"""The alarm thresholds of a paper's method, from sentences of the index as they stand."""

import math
from collections.abc import Sequence
from random import Random

from diskcache import Cache

from crosscheck.checker import Checker
from crosscheck.methods.calibration import Calibration
from crosscheck.settings import FALSE_ALARM_RATES
from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Claim
from crosscheck.wikitext import page_claims
from crosscheck_models.cache import code_digest
from crosscheck_models.neural.runs import digest
from crosscheck_models.terminal import track

# Few enough that the draw spreads over many articles.
SHARE_OF_AN_ARTICLE = 0.005


def sound_claims(index: LocalIndex, count: int, seed: int) -> list[Claim]:
    """Random prose, assumed sound, with each sentence as likely as any other. A small index gives it all."""
    chance, titles = Random(seed), index.titles()
    chance.shuffle(titles)
    met: list[Claim] = []
    for title in titles:
        if len(met) * SHARE_OF_AN_ARTICLE >= count:
            break
        met += (each for each in page_claims(index.article(title).statements, title) if each.kind == "prose")
    return chance.sample(met, min(count, len(met)))


def conflict_scores(checker: Checker, claims: Sequence[Claim], cache: Cache, inputs: object) -> list[float]:
    """Each is kept as it is found, under the `inputs` that decide it, so that a run resumes."""
    scores, made_from = [], digest(inputs, code_digest())
    for claim in track(claims, "Checking sound sentences"):
        if (key := digest(made_from, claim)) not in cache:
            cache[key] = checker.check(claim).conflict_score
        scores.append(cache[key])
    return scores


def calibrate(scores: Sequence[float], flags: str) -> Calibration:
    """A new sound sentence beats the k-th highest of n scores with a chance of k / (n + 1)."""
    highest = sorted(scores, reverse=True)
    places = {rate: math.floor(rate * (len(highest) + 1)) for rate in FALSE_ALARM_RATES}
    # Above one half, REFUTES is also the verdict.
    thresholds = {rate: math.nextafter(max(highest[k - 1], 0.5), 2) for rate, k in places.items() if k}
    return Calibration(flags=flags, sentences=len(highest), thresholds=thresholds)
