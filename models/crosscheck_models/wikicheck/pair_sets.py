"""From labelled claims to a folder of training pairs and held-out pairs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from random import Random

from crosscheck.errors import InputError
from crosscheck.results import Verdict
from crosscheck.sources.base import ArticleSource
from crosscheck_models.neural.datasets import Labelled
from crosscheck_models.terminal import track
from crosscheck_models.wikicheck.filters import drop_duplicates, filter_pairs
from crosscheck_models.wikicheck.neutral_pairs import NeutralSampler
from crosscheck_models.wikicheck.pairs import HELD_OUT, TRAINING, Pair, write_pairs

HELD_OUT_A_LABEL = 1000


def prepare(
    rows: Sequence[Labelled], source: ArticleSource | None, folder: Path, most: int, seed: int
) -> dict[str, float]:
    """Sampling searches the index, so it comes last, for only the pairs that are kept."""
    chance = Random(seed)
    taught, held_out = ([row for row in rows if row.is_held_out == side] for side in (False, True))
    everything = _in_order_of_use(taught, chance)
    if {pair.label for pair in everything} != set(Verdict):
        raise InputError("There are too few claims to train on. Give some hundreds, with all three labels.")
    filtered, shares = filter_pairs(everything, chance)
    training = _sampled(_draw(filtered, most), NeutralSampler(taught, source, chance))

    seen = {pair.evidence for pair in training}
    unseen = [pair for pair in drop_duplicates([*_pairs(held_out)], chance) if pair.evidence not in seen]
    by_label = _by_label(unseen)
    if not (count := min(HELD_OUT_A_LABEL, *map(len, by_label))):
        raise InputError("There are too few claims to hold some out. Give some hundreds, on many subjects.")
    drawn = [pair for own in by_label for pair in chance.sample(own, count)]
    test = _sampled(drawn, NeutralSampler(held_out, source, chance))
    write_pairs(folder / TRAINING, training)
    write_pairs(folder / HELD_OUT, test)
    counts = {"pairs": everything, "filtered_pairs": filtered, "training_pairs": training}
    return {**{name: len(pairs) for name, pairs in counts.items()}, **shares, "held_out_pairs": len(test)}


def _pairs(rows: Sequence[Labelled]) -> Iterator[Pair]:
    return (Pair(row.claim, text, row.label) for row in rows for text in row.evidence or ("",))


def _neutral_twins(rows: Sequence[Labelled]) -> Iterator[Pair]:
    """For each of FEVER's evidence sentences, one that does not settle the same claim."""
    return (
        Pair(row.claim, "", Verdict.NOT_ENOUGH_INFO) for row in rows if row.is_fever for _ in row.evidence
    )


def _in_order_of_use(rows: Sequence[Labelled], chance: Random) -> list[Pair]:
    """Shuffled, with NOT ENOUGH INFO claims and twins in turn, since the twins are far more."""
    given, twins = (chance.sample(pairs, len(pairs)) for pairs in ([*_pairs(rows)], [*_neutral_twins(rows)]))
    own = [pair for pair in given if pair.label is Verdict.NOT_ENOUGH_INFO]
    settled = [pair for pair in given if pair.label is not Verdict.NOT_ENOUGH_INFO]
    return [*settled, *_in_turns([own, twins])]


def _draw(pairs: Sequence[Pair], most: int) -> list[Pair]:
    return list(islice(_in_turns(_by_label(pairs)), most))


def _by_label(pairs: Sequence[Pair]) -> list[list[Pair]]:
    return [[pair for pair in pairs if pair.label is label] for label in Verdict]


def _in_turns(queues: Sequence[Iterable[Pair]]) -> Iterator[Pair]:
    return (pair for turn in zip_longest(*queues) for pair in turn if pair)


def _sampled(pairs: Sequence[Pair], sampler: NeutralSampler) -> list[Pair]:
    wanting = [pair for pair in pairs if not pair.evidence]
    filled = [
        pair._replace(evidence=sampler.sample(pair.claim)) for pair in track(wanting, "Sampling evidence")
    ]
    return [pair for pair in (*pairs, *filled) if pair.evidence]
