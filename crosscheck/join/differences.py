"""Two mentions of what may be one fact differ. Is that a slip, or are they two facts after all?"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from crosscheck.compare.facts import closeness, years_apart
from crosscheck.compare.features import ABSENT, Features
from crosscheck.join.mentions import Mention, Place
from crosscheck.join.sameness import is_range, precision
from crosscheck.language import Date, Language, Name, Quantity, Slot

NO_PARTNER = -8.0  # a logit
MAX_REPEATS = 5
OPENING_WORDS = 8
# Measurements this close were converted and rounded: 15.85 m and 51 ft 10 in.
ROUNDING = 0.01

# For a mention, how surely each of its partners states the same fact.
Partners = Callable[[int], Mapping[int, float]]


class Differences:
    """Its methods take each mention's value from `values`, where training plants wrong ones."""

    def __init__(self, mentions: Sequence[Mention], partners: Partners) -> None:
        self._mentions, self._partners = mentions, partners
        self._by_value: dict[Hashable, list[int]] = defaultdict(list)
        for index, each in enumerate(mentions):
            self._by_value[each.place.title, _key(each.slot)].append(index)

    def features(self, pair: tuple[int, int], values: Sequence[Slot], same: float) -> Features:
        first, second = pair
        one, other = self._mentions[first], self._mentions[second]
        sides = [self._side(*each, values) for each in ((first, second), (second, first))]
        features = {
            "same": same,
            "one_page": one.place.title == other.place.title,
            "one_subject": one.place.subject == other.place.subject,
            "fields": one.place.is_field + other.place.is_field,
            "is_date": one.measure == "date",
            "is_name": one.measure == "name",
            "is_count": one.measure == "count",
            **_gap(values[first], values[second]),
        }
        for name in sides[0]:
            features["least_" + name], features["most_" + name] = sorted(side[name] for side in sides)
        features["over_least"] = same - features["least_backed_there"]
        features["over_most"] = same - features["most_backed_there"]
        return features

    def _side(self, index: int, partner: int, values: Sequence[Slot]) -> Features:
        one, value, partners = self._mentions[index], values[index], self._partners(index)
        there = self._mentions[partner].place.title
        agreeing = {each: logit for each, logit in partners.items() if values[each].agrees(value)}
        # One that agrees with both sides, as a year does with two of its days, backs neither.
        backers = {
            each: logit for each, logit in agreeing.items() if not values[each].agrees(values[partner])
        }
        backers_there = [
            logit for each, logit in backers.items() if self._mentions[each].place.title == there
        ]
        rivals = [logit for each, logit in partners.items() if each not in agreeing and each != partner]
        repeats = set(self._by_value.get((there, _key(value)), ())[: MAX_REPEATS + 1]) - {index}
        return {
            "precision": precision(value),
            "is_range": is_range(value),
            "has_year": bool(isinstance(value.value, Date) and value.value.years),
            "backed": max(backers.values(), default=NO_PARTNER),
            "backed_there": max(backers_there, default=NO_PARTNER),
            "rivalled": max(rivals, default=NO_PARTNER),
            "repeats_there": min(len(repeats), MAX_REPEATS),
            "like_values": len(one.like_values),
            "doubts": one.place.doubts,
        }


def realness_features(features: Features, difference: float) -> Features:
    """The same, in shapes that suit a linear model. `difference` is the logit of the trees."""
    is_date, is_amount = features["is_date"], not (features["is_date"] or features["is_name"])
    is_day, is_month = features["days"] != ABSENT, features["months"] != ABSENT
    logs = ("most_like_values", "least_like_values", "days", "years")
    return {
        **features,
        **{name: math.log1p(max(features[name], 0)) for name in logs},
        "difference": difference,
        "ratio": min(max(features["ratio"], 0), 1),
        "is_day": is_day,
        "is_full_date": is_day and features["least_has_year"],
        "is_month": is_month and not is_day,
        "is_year": is_date and not is_month,
        "digits": min(features["least_precision"], 4) * is_amount,
    }


def disagree(one: Mention, ours: Slot, other: Mention, theirs: Slot) -> bool:
    """Not if a statement says that sources differ, or has the other's value too, as in "4 or 5 May"."""
    if ours.agrees(theirs) or one.place.notes_dissent or other.place.notes_dissent:
        return False
    return not (is_among(theirs, one.like_values) or is_among(ours, other.like_values))


def is_among(value: Slot, others: Iterable[Slot]) -> bool:
    """Is it given again, and not merely allowed, as a day is by its year?"""
    if isinstance(value.value, Name):
        return any(map(value.agrees, others))
    return any(
        each.value == value.value or each.restates(value) or _is_same_figure(each, value) for each in others
    )


def _is_same_figure(one: Slot, other: Slot) -> bool:
    """As "2,506 t" and "up to 2,506 t" are."""
    match one.value, other.value:
        case Quantity() as ours, Quantity() as theirs:
            return ours.comparable(theirs) and math.isclose(ours.amount, theirs.amount)
    return False


def is_trifling(one: Mention, other: Mention) -> bool:
    """Two roundings of one measurement, or names that may be of two things. Only two fields rule that out."""
    match one.slot.value, other.slot.value:
        case Quantity() as ours, Quantity() as theirs if ours.measure not in ("count", "percent"):
            return math.isclose(ours.amount, theirs.amount, rel_tol=ROUNDING)
        case Name(), Name():
            is_shared = any(
                a.agrees(b) for a in (one.slot, *one.like_values) for b in (other.slot, *other.like_values)
            )
            return is_shared or not (one.place.is_field and other.place.is_field)
    return False


def are_of_sister_subjects(ours: Place, theirs: Place, language: Language) -> bool:
    """Two ships' articles have one sentence for their building, and each opens it with its own ship."""

    def is_of_its_own(one: Place, other: Place) -> bool:
        statement, context = one.passage.statement, one.passage.context
        sentence = language.with_subject(statement.text, one.title, context, statement.section)
        opening = {word.stem for word in language.split_words(sentence, OPENING_WORDS)}
        own = one.subject_stems - other.subject_stems - other.stems
        return one.subject == one.title not in other.links and not own.isdisjoint(opening)

    return ours.subject != theirs.subject and is_of_its_own(ours, theirs) and is_of_its_own(theirs, ours)


def _key(slot: Slot) -> Hashable:
    """A day is often repeated without its year."""
    match slot.value:
        case Date(years=years, month=month, days=days):
            return (month, days) if days else (years, month)
        case Quantity(measure=measure, amount=amount):
            return measure, f"{amount:.3g}"
    return slot.value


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
