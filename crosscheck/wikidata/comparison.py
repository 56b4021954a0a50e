"""Whether an item disagrees with a value of a claim."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crosscheck.language import Date, Language, Quantity
from crosscheck.wikidata.items import Item
from crosscheck.wikidata.mentions import Mention
from crosscheck.wikidata.properties import Properties, Property, properties_for
from crosscheck.wikidata.values import Stated, stated, without_placeholder

# A figure with no date may have been brought up to date, but hardly by so much.
MAX_UPDATE = 0.5
# With fewer digits, two honest measurements often differ in just one.
MIN_SLIP_DIGITS = 5
# A slip in the last digits is not worth a volunteer's time.
MIN_SLIP = 0.002
_METHOD, _METHODS = "P459", ("census", "estimate")


class Mismatch(NamedTuple):
    """`was_agreed`: the value that an edit overwrote was the item's."""

    stated: Stated
    was_agreed: bool


def values_of(item: Item, about: Property, language: Language) -> list[Stated] | None:
    """The preferred first, then those with a reference. None if one is unknown, and so may agree."""
    found = [stated(each, about, language) for each in item.statements.get(about.key, ())]
    known = [each for each in found if each]
    known.sort(key=lambda each: (not each.statement.is_preferred, not each.statement.is_cited))
    return known if len(known) == len(found) else None


def agrees(one: Date | Quantity, other: Date | Quantity) -> bool:
    if isinstance(one, Date):
        return isinstance(other, Date) and one.agrees(other)
    return isinstance(other, Quantity) and one.agrees(other)


def mismatch(mention: Mention, item: Item, language: Language) -> Mismatch | None:
    properties, about = properties_for(language.code), mention.about
    values = values_of(item, about, language) if mention.subject.fits(item) else None
    if not values or any(agrees(mention.value, each.value) for each in values):
        return None
    usable = [each for each in values if _can_disagree(mention, each, properties)]
    for each in usable:
        if mention.old and _restates(mention.old, each.value) and _is_same_fact(mention, each):
            return Mismatch(each, was_agreed=True)
    related = (values_of(item, properties.by_key[key], language) or () for key in about.also)
    if (
        not mention.is_explicit
        or _gives_both(mention, values)
        or any(agrees(mention.value, e.value) for listed in related for e in listed)
    ):
        return None
    # Any value may be the one that is meant, so each must be beyond doubt.
    rivals = [each for each in values if _is_same_time(mention, each)]
    if not all(_is_apart(mention, each, _methods(each, values, properties), properties) for each in rivals):
        return None
    return next((Mismatch(each, was_agreed=False) for each in usable if each in rivals), None)


def _gives_both(mention: Mention, values: Sequence[Stated]) -> bool:
    """The claim gives the item's value beside its own."""
    value = mention.value
    alternatives = [
        each
        for each in mention.beside
        if not (isinstance(each, Date) and isinstance(value, Date)) or each.is_as_exact_as(value)
    ]
    return any(_restates(other, each.value) for other in alternatives for each in values)


def _restates(ours: Date | Quantity, theirs: Date | Quantity) -> bool:
    """It agrees, and not by being vague, as "the 19th century" and "over 1,000" are."""
    if isinstance(ours, Date):
        return agrees(ours, theirs) and bool((ours.years and ours.years[1] - ours.years[0] <= 1) or ours.days)
    return agrees(ours, theirs) and ours.high - ours.low <= max(abs(ours.amount) / 10, 1)


def _can_disagree(mention: Mention, theirs: Stated, properties: Properties) -> bool:
    ours, value = mention.value, theirs.value
    if not theirs.statement.qualifiers.keys() <= properties.qualifiers["harmless"]:
        return False
    if isinstance(ours, Date):
        return isinstance(value, Date) and ours.comparable(value)
    return isinstance(value, Quantity) and ours.comparable(value)


def _is_same_time(mention: Mention, theirs: Stated) -> bool:
    if mention.when and theirs.when:
        return _restates(mention.when, theirs.when)
    # An area that is given for 1900 need not be today's.
    return not mention.about.varies and not mention.when


def _is_same_fact(mention: Mention, theirs: Stated) -> bool:
    """Of an edit that overwrote this value. A figure that varies may only have been updated."""
    value = theirs.value
    if (
        not mention.is_explicit
        and isinstance(value, Quantity)
        and value.high - value.low > abs(value.amount) / 50
    ):
        return False  # a round figure agrees with much by chance
    dates = [each for each in mention.beside if isinstance(each, Date)]
    if not mention.about.varies or (
        theirs.when and not mention.is_explicit and any(map(theirs.when.agrees, dates))
    ):
        return True
    if mention.when:
        return not theirs.when or mention.when.agrees(theirs.when)
    return _gap(mention, theirs) > MAX_UPDATE or _is_slip(mention, theirs)


def _is_apart(mention: Mention, theirs: Stated, theirs_is: set[str], properties: Properties) -> bool:
    about, ours, value = mention.about, mention.value, without_placeholder(theirs)
    if isinstance(ours, Date):
        if not ours.years:
            return False
        if about.recurs and not agrees(Date((ours.years[0] - 1, ours.years[1] + 1)), value):
            return bool(ours.days) and agrees(Date(None, ours.month, ours.days), value)
        return not agrees(Date(ours.years) if about.years_only else ours, value)
    if not isinstance(value, Quantity) or not ours.comparable(value):
        return False
    if _gap(mention, theirs) * abs(value.amount) <= about.slack:
        return False
    ours_is = {name for name in _METHODS if properties.has(name, mention.text)}
    if ours_is and theirs_is and ours_is != theirs_is:
        return False
    tolerance = about.tolerance * (2 if theirs_is == {"estimate"} else 1)
    tolerance = MIN_SLIP if ours_is == theirs_is == {"census"} else tolerance
    return _gap(mention, theirs) > tolerance or _is_slip(mention, theirs)


def _methods(theirs: Stated, values: Sequence[Stated], properties: Properties) -> set[str]:
    """Whether it is of a census or an estimate, where that is known. No census is taken every year."""
    given = set(theirs.statement.qualifiers.get(_METHOD, ()))
    named = {name for name in _METHODS if given & properties.qualifiers[name]}
    years = {each.when.years[0] for each in values if each.when and each.when.years}
    year = theirs.when.years[0] if theirs.when and theirs.when.years else 0
    return named or ({"estimate"} if {year - 1, year + 1} <= years else set())


def _gap(mention: Mention, theirs: Stated) -> float:
    """Between two amounts' ranges, as a share of the item's."""
    ours, value = mention.value, theirs.value
    if not (isinstance(ours, Quantity) and isinstance(value, Quantity)):
        return 0
    return max(ours.low - value.high, value.low - ours.high, 0) / (abs(value.amount) or 1)


def _is_slip(mention: Mention, theirs: Stated) -> bool:
    """One digit of many is another, or two have changed places."""
    one, other = (re.sub(r"[^0-9]", "", words.partition(" ")[0]) for words in (mention.words, theirs.words))
    if len(one) != len(other) or len(other.rstrip("0")) < MIN_SLIP_DIGITS or _gap(mention, theirs) < MIN_SLIP:
        return False
    differing = [place for place in range(len(one)) if one[place] != other[place]]
    return len(differing) == 1 or (len(differing) == 2 and sorted(one) == sorted(other))
