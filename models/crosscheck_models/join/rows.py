"""Rows to learn from, which need no labels: a wiki's values as they stand, and with slips planted."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from crosscheck.compare.features import Features
from crosscheck.join.edits import coincidence, left_behind
from crosscheck.join.joined import Joined, Pair
from crosscheck.language import Slot
from crosscheck.scoring.trees import chance
from crosscheck_models.join.slips import slipped

# So that no one list is most of what is learnt.
MAX_A_SUBJECT = 400
# Most pairs differ. This share of them is kept, and weighs the more.
DIFFERING_KEPT = 0.25
# An article that is wrong against another is often wrong wherever it repeats the value.
COPIED = 0.6
CORRECTED_AN_ARTICLE = 20


class Row(NamedTuple):
    features: Features
    label: bool
    weight: float


def sameness_rows(joined: Joined, draw: Random) -> Iterator[Row]:
    for pair in _drawn(joined, draw):
        agrees = joined.values[pair[0]].agrees(joined.values[pair[1]])
        if agrees or draw.random() < DIFFERING_KEPT:
            yield Row(joined.sameness_features(pair), agrees, 1 if agrees else 1 / DIFFERING_KEPT)


def difference_rows(joined: Joined, draw: Random) -> Iterator[Row]:
    """A pair that differs is taken as sound, though some are real disagreements."""
    values = joined.values
    for pair in joined.likely(_drawn(joined, draw)):
        one, other = (joined.mentions[each] for each in pair)
        if one.measure == "name" and not (one.place.is_field and other.place.is_field):
            continue
        if joined.is_disputed(pair):
            yield Row(joined.difference_features(pair, values), False, 1)
        elif values[pair[0]].agrees(values[pair[1]]) and joined.differs(
            pair, wrong := _planted(joined, pair, draw)
        ):
            same = chance(joined.sameness([pair])[0])
            by_chance = max(coincidence(values[index]) for index in pair)
            yield Row(joined.difference_features(pair, wrong), True, same / (same + by_chance))


def _drawn(joined: Joined, draw: Random) -> list[Pair]:
    indexes = range(len(joined.mentions))
    return joined.pairs_of(draw.sample(indexes, min(len(indexes), MAX_A_SUBJECT)))


def _planted(joined: Joined, pair: Pair, draw: Random) -> list[Slot]:
    index, other = draw.sample(pair, 2)
    titles, values = [joined.mentions[each].place.title for each in (index, other)], [*joined.values]
    wrong = slipped(values[index], draw)
    if titles[0] != titles[1] and draw.random() < COPIED:
        for each in joined.partners(index):
            if joined.mentions[each].place.title == titles[0] and values[each].restates(values[index]):
                values[each] = wrong
    values[index] = wrong
    return values


def sound_scores(joined: Joined, draw: Random) -> tuple[list[float], list[float]]:
    """In one article: each statement's best score as it stands, and each value's if an edit corrected it."""
    best: dict[int, float] = {}
    for score, *pair in joined.disagreements(joined.pairs_of(range(len(joined.mentions)))):
        for index in pair:
            best.setdefault(joined.mentions[index].place.passage.position, score)
    figures = [index for index, each in enumerate(joined.mentions) if each.measure != "name"]
    corrected = [
        max(
            (each.score for each in left_behind(joined, index, (slipped(joined.values[index], draw),))),
            default=0,
        )
        for index in draw.sample(figures, min(len(figures), CORRECTED_AN_ARTICLE))
    ]
    return [*best.values()], corrected
