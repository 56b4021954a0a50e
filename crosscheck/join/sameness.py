"""Do two mentions state one fact? These features never see the values, only their form."""

import math
from collections.abc import Mapping, Sequence
from itertools import takewhile
from operator import eq

from crosscheck.compare.features import ABSENT, Features
from crosscheck.compare.properties import Properties
from crosscheck.compare.subject_features import significant_digits
from crosscheck.join.mentions import Mention, Place
from crosscheck.join.pairs import Pairs
from crosscheck.language import Date, Language, Name, Quantity, Slot


def in_order(pairs: Pairs, one: int, other: int) -> tuple[int, int]:
    """A field before a sentence, so that the trees need learn each pairing of kinds only once."""
    first, second = sorted((one, other), key=lambda index: (pairs.mentions[index].place.kind, index))
    return first, second


def sameness_features(
    pairs: Pairs, first: int, second: int, properties: Properties, language: Language
) -> Features:
    one, other, between = pairs.mentions[first], pairs.mentions[second], properties.between
    ours, theirs = one.place, other.place
    is_one_page = ours.title == theirs.title
    plain, names = _dot(one.plain, other.plain), _dot(one.names, other.names)
    features: Features = {
        "one_page": is_one_page,
        "one_section": is_one_page and ours.passage.statement.section == theirs.passage.statement.section,
        "apart": abs(ours.passage.position - theirs.passage.position) if is_one_page else ABSENT,
        "one_subject": ours.subject == theirs.subject,
        "shared_links": len(ours.links & theirs.links),
        "is_date": one.measure == "date",
        "is_name": one.measure == "name",
        "is_count": one.measure == "count",
        "is_duration": one.measure == "time",
        "is_length": one.measure == "length",
        "property": between(one.event, other.event),
        "property_first": between(one.event[:1], other.event[:1]),
        "property_first_any": max(between(one.event[:1], other.event), between(one.event, other.event[:1])),
        "property_least": min(between(one.event[:1], other.event), between(one.event, other.event[:1])),
        "event_shared": language.total_weight(frozenset(one.event) & frozenset(other.event)),
        "event_same_first": bool(one.event) and one.event[:1] == other.event[:1],
        "event_same": bool(one.event) and one.event == other.event,
        "labels_alike": _overlap(ours.label, theirs.label),
        "qualifiers_alike": _overlap(ours.qualifier, theirs.qualifier),
        "plain": plain,
        "names": names,
        "plain_cosine": _ratio(plain, one.norms[0] * other.norms[0]),
        "names_cosine": _ratio(names, one.norms[1] * other.norms[1]),
        "cosine": _ratio(plain + names, math.hypot(*one.norms) * math.hypot(*other.norms)),
        "wording_alike": _overlap(ours.wording, theirs.wording),
        "run_before": _run(one.before, other.before),
        "run_after": _run(one.after, other.after),
        "mentions": len(pairs.mentions),
        **_other_values(one, other),
    }
    sides = [_side(pairs, *pair, properties, language) for pair in ((first, second), (second, first))]
    for (name, here), there in zip(sides[0].items(), sides[1].values(), strict=True):
        features["first_" + name], features["second_" + name] = here, there
    for name in (
        "names_missing",
        "plain_found",
        "names_found",
        "wording_found",
        "rank",
        "precision",
        "alike",
        "subject_near",
    ):
        features["least_" + name], features["most_" + name] = sorted(side[name] for side in sides)
    return features


def _side(pairs: Pairs, index: int, partner: int, properties: Properties, language: Language) -> Features:
    """One mention, seen from the other."""
    one, other = pairs.mentions[index], pairs.mentions[partner]
    ours, theirs, value = one.place, other.place, one.slot.value
    affinities = pairs.affinities(index)
    own = affinities.get(partner, 0)
    names_found = _found(one.names, theirs.setting)
    return {
        "kind": ours.kind,
        "position": ours.passage.position,
        "length": ours.length,
        "links": len(ours.links),
        "is_of_page": ours.subject == ours.title,
        "links_subject": theirs.subject in ours.links,
        "subject_near": _subject_nearness(one, theirs),
        "event_words": len(one.event),
        "event_telling": properties.between(one.event[:1], one.event[:1]),
        "event_found": _ratio(len(theirs.stems.intersection(one.event)), len(one.event)),
        "plain_found": _ratio(_found(one.plain, theirs.stems), sum(one.plain.values())),
        "names_found": _ratio(names_found, sum(one.names.values())),
        "names_missing": sum(one.names.values()) - names_found,
        "wording_found": _ratio(len(ours.wording & theirs.setting), len(ours.wording)),
        "plain_missing": max((w for stem, w in one.plain.items() if stem not in theirs.stems), default=0),
        "qualifier_found": _ratio(len(ours.qualifier & theirs.setting), len(ours.qualifier)),
        "like_values": len(one.like_values),
        "value_place": sum(each.start < one.slot.start for each in one.like_values),
        "alike": pairs.alike(one),
        "rank": _ratio(own, max((a for each, a in affinities.items() if each != partner), default=0) + own),
        "precision": precision(one.slot),
        "has_year": bool(isinstance(value, Date) and value.years),
        "is_range": is_range(one.slot),
        "is_start": not language.span_starts.isdisjoint(one.before[:1])
        or not {"<", "(<"}.isdisjoint(one.event),
        "is_end": not language.span_ends.isdisjoint(one.before[:1]) or not {">", "(>"}.isdisjoint(one.event),
        "after_stop_word": not language.stopwords.isdisjoint(one.before[:1]),
        "is_spelt": one.words[0].islower(),
        "doubts": ours.doubts,
        "plans": ours.plans,
    }


def _other_values(one: Mention, other: Mention) -> Features:
    """What the rest of the two statements' figures say: two counts are seldom of one time."""
    ours, theirs = (
        [each for each in side.place.slots if each != side.slot and not isinstance(each.value, Name)]
        for side in (one, other)
    )
    agreeing = sum(any(map(each.agrees, theirs)) for each in ours)
    dates = [[each for each in side if isinstance(each.value, Date)] for side in (ours, theirs)]
    years = [side.place.years - _own_years(side.slot) for side in (one, other)]
    return {
        "others_agree": agreeing,
        "others_differ": sum(any(map(each.comparable, theirs)) for each in ours) - agreeing,
        "dated_sides": sum(map(bool, dates)),
        "dates_agree": any(any(map(each.agrees, dates[1])) for each in dates[0]) if all(dates) else ABSENT,
        "years_agree": _years_agree(one, other, years),
    }


def _years_agree(one: Mention, other: Mention, around: list[frozenset[int]]) -> float:
    """For values that have no year of their own, and so go by those around them."""
    own = [_own_years(side.slot) for side in (one, other)]
    ours, theirs = (mine or near for mine, near in zip(own, around, strict=True))
    return ABSENT if all(own) or not (ours and theirs) else not ours.isdisjoint(theirs)


def _own_years(slot: Slot) -> frozenset[int]:
    return frozenset(slot.value.years or ()) if isinstance(slot.value, Date) else frozenset()


def precision(slot: Slot) -> float:
    """A date's parts, or an amount's significant digits."""
    match slot.value:
        case Date(years=years, month=month, days=days):
            return bool(years) + bool(month) + bool(days)
        case Quantity() as quantity:
            return significant_digits(quantity)
        case Name(parts=parts):
            return len(parts)
    return 0


def is_range(slot: Slot) -> bool:
    match slot.value:
        case Date(years=years, days=days):
            return any(span and span[0] != span[1] for span in (years, days))
        case Quantity(low=low, high=high, amount=amount):
            return high - low > max(0.15 * abs(amount), 1)
    return False


def _subject_nearness(mention: Mention, of: Place) -> float:
    if mention.place.subject == of.subject:
        return 2
    return max((mention.names.get(stem, 0) for stem in of.subject_stems), default=0)


def _dot(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum(weight * other[stem] for stem, weight in one.items() if stem in other)


def _found(weights: Mapping[str, float], stems: frozenset[str]) -> float:
    return sum(weight for stem, weight in weights.items() if stem in stems)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / len(one | other) if one and other else ABSENT


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else ABSENT


def _run(one: Sequence[str], other: Sequence[str]) -> int:
    """How many words from the values on are the same."""
    return len([*takewhile(bool, map(eq, one, other))])
