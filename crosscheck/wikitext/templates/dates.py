"""Templates that show a date or an age."""

import calendar
import datetime
import re
from typing import NamedTuple

from crosscheck.language import ENGLISH
from crosscheck.wikitext.marks import HOLE, unmarked
from crosscheck.wikitext.templates.arguments import Arguments

MONTHS, DAY_FIRST, MONTH_FIRST = ENGLISH.months, ENGLISH.day_first, ENGLISH.month_first
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(MONTHS, 1)
    for spelling in (name.lower(), name[:3].lower(), str(number), f"{number:02}")
}
_ISO = re.compile(r"(\d{4})-(\d\d?)(?:-(\d\d?))?")


class _Date(NamedTuple):
    """A month or a day of 0 is not known."""

    year: int
    month: int = 0
    day: int = 0

    def spelt(self, *, day_first: bool) -> str:
        if not self.month:
            return str(self.year)
        month = MONTHS[self.month - 1]
        if not self.day:
            return f"{month} {self.year}"
        return f"{self.day} {month} {self.year}" if day_first else f"{month} {self.day}, {self.year}"


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def month_name(text: str) -> str:
    number = _MONTH_NUMBERS.get(unmarked(text).lower())
    return MONTHS[number - 1] if number else HOLE


def with_preposition(text: str) -> str:
    """Puts "on" before a day, and "in" before a month, a year or a place."""
    plain = unmarked(text)
    if re.match(r"(?:c\.|ca\.|circa|about|around|before|after|between|by|in|on)\s", plain, re.I):
        return text
    return (
        f"{'on' if DAY_FIRST.match(plain) or MONTH_FIRST.match(plain) or _ISO.match(plain) else 'in'} {text}"
    )


def date(arguments: Arguments, *, day_first: bool = False) -> str:
    parts = _parts(arguments)
    styles = arguments.plain("format").lower(), arguments.plain("2").lower()
    day_first = arguments.is_on("df") or "dmy" in styles or (day_first and "mdy" not in styles)
    if parts and re.search(r"[^\W\d_]", parts[0]):
        return arguments.get("1")  # already written out
    found = _read(parts[:3])
    return found.spelt(day_first=day_first) if found else HOLE


def death_date_and_age(arguments: Arguments) -> str:
    dates = _two_dates(_parts(arguments))
    if dates is None:
        return date(arguments)
    death, birth = dates
    day_first = arguments.is_on("df") or DAY_FIRST.match(arguments.plain("1")) is not None
    return f"{death.spelt(day_first=day_first)} (aged {_years_between(birth, death)})"


def age(arguments: Arguments) -> str:
    """Whole years between two dates, or from one date until today."""
    parts = _parts(arguments)
    if dates := _two_dates(parts):
        return _years_between(*dates)
    start, now = _read(parts), today()
    return _years_between(start, _Date(now.year, now.month, now.day)) if start else HOLE


def days(arguments: Arguments) -> str:
    period = _period(arguments)
    return f"{(period[1] - period[0]).days:,}" if period else HOLE


def elapsed(arguments: Arguments, units: tuple[str, ...]) -> str:
    """The time between two days, or from one until today, as "3 years, 12 days"."""
    period = _period(arguments)
    if period is None:
        return HOLE
    start, end = period
    months = 12 * (end.year - start.year) + end.month - start.month - (end.day < start.day)
    if "month" not in units:
        months -= months % 12
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    reached = datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))
    counts = {"year": months // 12, "month": months % 12, "day": (end - reached).days}
    shown = [unit for unit in units if counts[unit]] or units[-1:]
    return ", ".join(f"{counts[unit]} {unit}{'s' * (counts[unit] != 1)}" for unit in shown)


def as_of(arguments: Arguments) -> str:
    if arguments.plain("alt"):
        return arguments.get("alt")
    found = _read(_parts(arguments)[:3])
    if found is None:
        return HOLE
    words = "" if arguments.is_on("bare") else "Since" if arguments.is_on("since") else "As of"
    when = found.spelt(day_first=arguments.plain("df").lower() != "us")
    pieces = (words.lower() if arguments.is_on("lc") else words, arguments.get("pre"), when)
    return " ".join(filter(None, pieces)) + arguments.get("post")


def _period(arguments: Arguments) -> tuple[datetime.date, datetime.date] | None:
    parts = [part for part in _parts(arguments) if part]
    try:
        if dates := _two_dates(parts):
            start, end = (datetime.date(*each) for each in dates)
        elif len(parts) <= 3 and (found := _read(parts)):
            start, end = datetime.date(*found), today()
        else:
            return None
    except ValueError:  # no such day, or only a year or a month
        return None
    return (start, end) if start <= end else None


def _parts(arguments: Arguments) -> list[str]:
    return arguments.plain_positional() or [arguments.plain(name) for name in ("year", "month", "day")]


def _read(parts: list[str]) -> _Date | None:
    first = "".join(parts[:1])
    if iso := _ISO.fullmatch(first):
        parts = list(iso.groups(""))
    elif written := DAY_FIRST.fullmatch(first):
        parts = list(written.groups("")[::-1])
    elif written := MONTH_FIRST.fullmatch(first):
        parts = [written[3] or "", written[1], written[2]]
    year, month, day = [*parts, "", "", ""][:3]
    if not (re.fullmatch(r"\d{1,4}", year) and re.fullmatch(r"\d{0,2}", day)):
        return None
    if month.strip("0") and month.lower() not in _MONTH_NUMBERS:
        return None
    return _Date(int(year), _MONTH_NUMBERS.get(month.lower(), 0), int(day or 0))


def _two_dates(parts: list[str]) -> tuple[_Date, _Date] | None:
    """Two dates, given as three arguments each or as one each."""
    if len(parts) > 3:
        first, second = _read(parts[:3]), _read(parts[3:6])
    elif len(parts) > 1 and len(parts[1]) > 2 and parts[1].lower() not in _MONTH_NUMBERS:
        first, second = _read(parts[:1]), _read(parts[1:2])
    else:
        return None
    return (first, second) if first and second else None


def _years_between(start: _Date, end: _Date) -> str:
    years = end.year - start.year
    if not (start.month and end.month):
        return f"{years - 1}–{years}" if years > 0 else str(years)
    return str(years - (end[1:] < start[1:]))
