"""An item's times and quantities, as the values that articles are read into, and in words."""

import datetime
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crosscheck.language import Date, Language, Quantity
from crosscheck.language.calendars import other_style
from crosscheck.wikidata.items import POINT_IN_TIME, Amount, ItemStatement, Time
from crosscheck.wikidata.properties import Property, properties_for

MILLENNIUM, CENTURY, DECADE, YEAR, MONTH, DAY = range(6, 12)
_CIRCUMSTANCES, _EARLIEST, _LATEST = "P1480", "P1319", "P1326"
_LAST_JULIAN_YEAR = 1923  # in Greece
_CIRCA_YEARS = 5
_CIRCA_SHARE = 0.1


class Stated(NamedTuple):
    """`value` is all that a statement allows. `words` are the value's alone, and `when` its point in time."""

    statement: ItemStatement
    value: Date | Quantity
    words: str
    when: Date | None
    text: str


def stated(statement: ItemStatement, about: Property, language: Language) -> Stated | None:
    """None if the value is unknown, in doubt, or in a unit that is not listed."""
    properties, given = properties_for(language.code), statement.value
    doubts = set(statement.qualifiers.get(_CIRCUMSTANCES, ()))
    if not doubts <= properties.qualifiers["circa"]:
        return None
    value: Date | Quantity | None = None
    words = label = ""
    if isinstance(given, Time) and given.precision >= MILLENNIUM:
        value, words = (
            _allowed_dates(given, statement, about, is_rough=bool(doubts)),
            time_words(given, language),
        )
    elif isinstance(given, Amount) and given.unit in properties.units:
        unit = properties.units[given.unit] or about.unit
        value, words = _quantity(given, unit, language, is_rough=bool(doubts)), _figure(given.amount, unit)
    if value is None:
        return None
    times = [each for each in statement.qualifiers.get(POINT_IN_TIME, ()) if isinstance(each, Time)]
    time = times[0] if times and times[0].precision >= YEAR and not about.is_date else None
    label = f"{about.label} ({time_words(_as_meant(time), language)})" if time else about.label
    shown = f"{properties.words['circa']} {words}" if doubts else words
    if isinstance(given, Time) and given.is_julian and given.precision == DAY:
        shown += f" ({properties.words['julian']})"
    return Stated(statement, value, words, _date(_as_meant(time)) if time else None, f"{label}: {shown}")


def time_words(time: Time, language: Language) -> str:
    words, year = properties_for(language.code).words, abs(time.year)
    if time.precision >= YEAR:
        month = [language.months[time.month - 1]] if time.precision >= MONTH else []
        text = " ".join([*[str(time.day)] * (time.precision == DAY), *month, str(year)])
    elif time.precision == DECADE:
        text = words["decade"].format(year // 10 * 10)
    else:
        name, length = ("century", 100) if time.precision == CENTURY else ("millennium", 1000)
        text = words[name].format(language.ordinal(str(-(-year // length))))
    return f"{text} {words['before_common']}" if time.year < 0 else text


def read_quantity(words: str, language: Language) -> Quantity | None:
    slots = language.parse(properties_for(language.code).words["before_an_amount"] + words).slots
    return next((slot.value for slot in slots if isinstance(slot.value, Quantity)), None)


def without_placeholder(each: Stated) -> Date | Quantity:
    """Imports often gave 1 January, to the day, where only the year was known."""
    time, value = each.statement.value, each.value
    return (
        Date(value.years)
        if isinstance(value, Date) and isinstance(time, Time) and _is_new_year(time)
        else value
    )


def _is_new_year(time: Time) -> bool:
    return (time.month, time.day, time.precision) == (1, 1, DAY)


def _as_meant(time: Time) -> Time:
    return replace(time, precision=YEAR) if _is_new_year(time) else time


def _date(time: Time) -> Date:
    if time.precision >= YEAR:
        # Many years BC were entered as astronomers count them, which is one less.
        years = (time.year - (time.year <= 0), time.year)
        month = time.month if time.precision >= MONTH else None
        return Date(years, month, (time.day, time.day) if time.precision == DAY else None)
    length, year = 10 ** (YEAR - time.precision), abs(time.year)
    # Wikibase shows 1900 as the 19th century, but people enter it for the 1900s too.
    is_either = time.precision < DECADE and year % length == 0
    first, last = year // length * length - length * is_either, year // length * length + length
    last -= time.precision == DECADE
    return Date((first, last) if time.year > 0 else (-last, -first))


def _allowed_dates(time: Time, statement: ItemStatement, about: Property, *, is_rough: bool) -> Date:
    date = _date(time)
    limits = [each for key in (_EARLIEST, _LATEST) for each in statement.qualifiers.get(key, ())]
    if is_rough or limits:
        known = [date, *(_date(each) for each in limits if isinstance(each, Time))]
        years, slack = [year for each in known for year in each.years or ()], _CIRCA_YEARS * (len(known) < 3)
        return Date((min(years) - slack, max(years) + slack))
    if time.precision < DAY:
        return date
    others = []
    if time.is_julian or time.year <= _LAST_JULIAN_YEAR:
        others.append(other_style(time.year, time.month, time.day, is_julian=time.is_julian))
    with suppress(ValueError, OverflowError):  # 30 February, or a year BC
        day, reach = datetime.date(time.year, time.month, time.day), about.days_of_slack
        others += [day + datetime.timedelta(shift) for shift in range(-reach, reach + 1) if shift]
    alternative = None
    for other in filter(None, others):
        alternative = Date((other.year, other.year), other.month, (other.day, other.day), None, alternative)
    return replace(date, alternative=alternative)


def _figure(decimal: str, unit: str) -> str:
    number = f"{Decimal(decimal):,f}".replace("-", "−")
    return f"{number} {unit}" if unit[:1].isalpha() else number + unit


def _quantity(given: Amount, unit: str, language: Language, *, is_rough: bool) -> Quantity | None:
    """Read from its words, so that it is rounded and converted as an article's amounts are."""
    quantity, *bounds = (
        read_quantity(_figure(each, unit), language) for each in (given.amount, *given.bounds)
    )
    if quantity is None:
        return None
    reach = abs(quantity.amount) * _CIRCA_SHARE * is_rough
    ends = [quantity.low - reach, quantity.high + reach, *(each.amount for each in bounds if each)]
    return replace(quantity, low=min(ends), high=max(ends))
