"""The order of training's items, which spares the encoder padding and repeated texts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

from crosscheck_models.neural.recipe import Recipe

Item = TypeVar("Item")

BATCHES_SORTED_TOGETHER = 50
# More would let one sentence fill a batch.
BUNDLE = 8


def batches(items: Sequence[Item], text: Callable[[Item], str], recipe: Recipe) -> Iterator[list[Item]]:
    """Without end. Items of like length go together, and so do a few that have the same text."""
    chance, size = Random(recipe.seed), recipe.batch_size
    span = size * BATCHES_SORTED_TOGETHER
    while True:
        shuffled = _shuffle_in_bundles(items, text, chance)
        for start in range(0, len(items), span):
            run = sorted(shuffled[start : start + span], key=lambda item: len(text(item)))
            cut = [run[first : first + size] for first in range(0, len(run), size)]
            yield from chance.sample(cut, len(cut))


def _shuffle_in_bundles(items: Sequence[Item], text: Callable[[Item], str], chance: Random) -> list[Item]:
    alike = defaultdict(list)
    for item in chance.sample(items, len(items)):
        alike[text(item)].append(item)
    bundles = [own[first : first + BUNDLE] for own in alike.values() for first in range(0, len(own), BUNDLE)]
    return [item for bundle in chance.sample(bundles, len(bundles)) for item in bundle]
