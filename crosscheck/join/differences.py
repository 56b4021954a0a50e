"""Two mentions of what may be one fact differ. Is that a slip, or are they two facts after all?"""

import math
from collections.abc import Callable, Mapping, Sequence

from crosscheck.compare.facts import closeness, years_apart
from crosscheck.join.mentions import Mention
from crosscheck.join.sameness import ABSENT, Features, is_range, precision
from crosscheck.language import Date, Quantity, Slot

NO_PARTNER = -8.0  # a logit

# For a mention, how surely each of its partners states the same fact.
Partners = Callable[[int], Mapping[int, float]]


def difference_features(
    mentions: Sequence[Mention],
    values: Sequence[Slot],
    partners: Partners,
    pair: tuple[int, int],
    same: float,
) -> Features:
    """`values` has each mention's value. Training plants wrong ones there."""
    first, second = pair
    one, other = mentions[first], mentions[second]
    sides = [_side(mentions, values, partners, *each) for each in ((first, second), (second, first))]
    features = {
        "same": same,
        "one_page": one.place.title == other.place.title,
        "fields": one.place.is_field + other.place.is_field,
        "is_date": one.measure == "date",
        "is_name": one.measure == "name",
        "is_count": one.measure in ("count", "rank"),
        **_gap(values[first], values[second]),
    }
    for name in sides[0]:
        features["least_" + name], features["most_" + name] = sorted(side[name] for side in sides)
    features["over_least"] = same - features["least_backed_there"]
    features["over_most"] = same - features["most_backed_there"]
    return features


def _side(
    mentions: Sequence[Mention], values: Sequence[Slot], partners: Partners, index: int, partner: int
) -> Features:
    one, other, value = mentions[index], mentions[partner], values[index]
    agreeing = {each: logit for each, logit in partners(index).items() if values[each].agrees(value)}
    # One that agrees with both sides, as a year does with two of its days, backs neither.
    backers = {each: logit for each, logit in agreeing.items() if not values[each].agrees(values[partner])}
    there = (logit for each, logit in backers.items() if mentions[each].place.title == other.place.title)
    rivals = (logit for each, logit in partners(index).items() if each not in agreeing and each != partner)
    return {
        "precision": precision(value),
        "is_range": is_range(value),
        "has_year": bool(isinstance(value.value, Date) and value.value.years),
        "backed": max(backers.values(), default=NO_PARTNER),
        "backed_there": max(there, default=NO_PARTNER),
        "rivalled": max(rivals, default=NO_PARTNER),
        "like_values": len(one.like_values),
        "doubts": one.place.doubts,
    }


def _gap(ours: Slot, theirs: Slot) -> Features:
    gap = dict.fromkeys(("years", "months", "days", "parts_alike", "ratio"), ABSENT)
    match ours.value, theirs.value:
        case Date() as one, Date() as other:
            if one.years and other.years:
                gap["years"] = years_apart(one, other)
            if one.month and other.month:
                gap["months"] = abs(one.month - other.month)
            if one.days and other.days:
                gap["days"] = max(abs(a - b) for a, b in zip(one.days, other.days, strict=True))
            parts = [gap[part] for part in ("years", "months", "days")]
            gap["parts_alike"] = parts.count(0) / (len(parts) - parts.count(ABSENT))
        case Quantity() as one, Quantity() as other:
            gap["ratio"] = abs(math.log((abs(one.amount) + 1e-6) / (abs(other.amount) + 1e-6)))
    return gap | {"closeness": closeness(ours, theirs)}


def is_on_purpose(one: Mention, ours: Slot, other: Mention, theirs: Slot) -> bool:
    """A statement says that sources differ, or has the other's value too, as in "4 or 5 May"."""
    if one.place.notes_dissent or other.place.notes_dissent:
        return True
    return any(map(theirs.restates, one.like_values)) or any(map(ours.restates, other.like_values))
