"""The three steps of the paper's section 5.4.3."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from crosscheck.results import Verdict
from crosscheck_models.wikicheck.pairs import Pair

MIN_REPEATS = 10


def drop_duplicates(pairs: Sequence[Pair], _chance: Random) -> list[Pair]:
    """Of those with the same claim and evidence, the first. Evidence that is yet to be sampled is new."""
    first: dict[object, Pair] = {}
    for place, pair in enumerate(pairs):
        first.setdefault(pair[:2] if pair.evidence else place, pair)
    return list(first.values())


def balance_evidence(pairs: Sequence[Pair], chance: Random) -> list[Pair]:
    """A sentence that nearly always supports, or refutes, lets a model answer without reading the claim."""
    places: dict[str, dict[Verdict, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, pair in enumerate(pairs):
        if pair.evidence:
            places[pair.evidence][pair.label].append(place)
    dropped: set[int] = set()
    for own in places.values():
        if sum(map(len, own.values())) >= MIN_REPEATS:
            minor, major = sorted((own[Verdict.SUPPORTS], own[Verdict.REFUTES]), key=len)
            dropped.update(chance.sample(major, chance.randint(0, len(major) - len(minor))))
    return [pair for place, pair in enumerate(pairs) if place not in dropped]


def undersample_neutral(pairs: Sequence[Pair], _chance: Random) -> list[Pair]:
    """NOT ENOUGH INFO is cut to the size of SUPPORTS. The pairs come shuffled, so the last ones go."""
    neutral = [place for place, pair in enumerate(pairs) if pair.label is Verdict.NOT_ENOUGH_INFO]
    supports = sum(pair.label is Verdict.SUPPORTS for pair in pairs)
    dropped = set(neutral[supports:])
    return [pair for place, pair in enumerate(pairs) if place not in dropped]


STEPS = (drop_duplicates, balance_evidence, undersample_neutral)


def filter_pairs(pairs: Sequence[Pair], chance: Random) -> tuple[Sequence[Pair], dict[str, float]]:
    """Also the share of the original pairs that each step removed."""
    whole, shares = len(pairs), {}
    for step in STEPS:
        before, pairs = len(pairs), step(pairs, chance)
        shares[f"removed_by_{step.__name__}"] = (before - len(pairs)) / whole
    return pairs, shares
