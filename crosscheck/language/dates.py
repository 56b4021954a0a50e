"""Dates as values: "4 May 1931" agrees with "1931" and with "the 1930s"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from crosscheck.language.numerals import ORDINAL, ordinal_value

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAY_FIRST = re.compile(
    rf"\b(\d\d?)(?:st|nd|rd|th)? (?:of )?({'|'.join(MONTHS)})\b(?:,? (\d{{3,4}})\b)?", re.I
)
MONTH_FIRST = re.compile(rf"\b({'|'.join(MONTHS)}) (\d\d?)(?:st|nd|rd|th)?\b(?:,? (\d{{3,4}})\b)?", re.I)
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\b\.?(?= \d))"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_ERA = r"(?:BCE?|B\.C\.(?:E\.)?|AD|A\.D\.|CE)(?!\w)"
_WHOLE = r"(?![\w%]|[.,]\d)"
_DATE = re.compile(
    rf"""\b(?<![$£€])(?<!\d[.,])(?:
        (?P<iso>\d{{4}}-(?:0[1-9]|1[0-2])-[0-3]\d)
      | (?P<day>{_DAY})(?:\s?(?:[–-]|and|to)\s?(?P<last_day>{_DAY}))?\s(?:of\s)?(?P<month>{_MONTH})\b
      | (?P<month_first>{_MONTH})(?!\w)
        (?:\s(?P<day_after>{_DAY}){_WHOLE}(?:[–-](?P<last_day_after>{_DAY}){_WHOLE})?)?
      | (?P<decade>\d{{2,3}}0)'?s\b
      | (?P<century>(?i:{ORDINAL}))[\s-](?P<period>(?i:century|millennium))
      | (?P<year>\d{{1,4}}|\d\d?,\d{{3}}(?=\s{_ERA})){_WHOLE}
    )""",
    re.VERBOSE,
)
_YEAR_AFTER = re.compile(rf"(?:,| of)? (\d{{3,4}}|\d\d?(?= {_ERA})){_WHOLE}")
_ERA_AFTER = re.compile(rf" ?({_ERA})")
_ERA_AFTER_RANGE = re.compile(rf"(?: ?[–-] ?| to | and )(?:c\. )?\d{{1,4}} ?({_ERA})")
_YEAR_CUE = re.compile(r"(?:\b(?:in|since|until|year|AD)|\bc\.|^around) $", re.IGNORECASE)
_ROUGH = re.compile(r"(?:\b(?:about|around|circa|approximately)|\bca?\.) ?$", re.IGNORECASE)
_BEFORE_OR_AFTER = re.compile(r"\b(before|prior to|after) $", re.IGNORECASE)
_SHORT_END = re.compile(r"\b(\d\d)(\d\d)[–/-]$")
_COUNTED = re.compile(r" (?!was\b|as\b|is\b|has\b|its\b|his\b|this\b)[a-z]+s\b| of\b")
_LONG_AGO = 10_000


@dataclass(frozen=True, slots=True)
class Date:
    """Each part is a range, or None where the text does not give it. Years BC are negative."""

    years: tuple[int, int] | None
    month: int | None = None
    days: tuple[int, int] | None = None

    def comparable(self, other: "Date") -> bool:
        return bool((self.years and other.years) or (self.month and other.month))

    def agrees(self, other: "Date") -> bool:
        same_month = not (self.month and other.month) or self.month == other.month
        in_step = _overlap(self.years, other.years) and same_month and _overlap(self.days, other.days)
        return self.comparable(other) and in_step


def _overlap(one: tuple[int, int] | None, other: tuple[int, int] | None) -> bool:
    return not (one and other) or (one[0] <= other[1] and other[0] <= one[1])


def find_dates(text: str) -> Iterator[tuple[int, int, Date]]:
    """Each date with its start and end."""
    position = 0
    while match := _DATE.search(text, position):
        position = match.end()
        if (
            found := _day_or_month(text, match)
            if match["month"] or match["month_first"]
            else _years(text, match)
        ):
            position = found[0]
            yield match.start(), *found


def _day_or_month(text: str, match: re.Match[str]) -> tuple[int, Date] | None:
    name = match["month"] or match["month_first"]
    first = match["day"] or match["day_after"]
    last = match["last_day"] or match["last_day_after"] or first
    days = (int(first.rstrip("stndrh")), int(last.rstrip("stndrh"))) if first else None
    end, years = match.end(), None
    if year := _YEAR_AFTER.match(text, end):
        end, sign = _era(text, year.end())
        years = (sign * int(year[1]),) * 2
    elif not days and not re.search(
        r"\b(?:[Ii]n|[Bb]y|of|to|and|until|[Ff]rom|early|late|mid).$", _lead(text, match)
    ):
        return None  # Theresa May, the Long March
    return end, Date(years, _MONTH_NUMBERS[name[:3]], days)


def _years(text: str, match: re.Match[str]) -> tuple[int, Date] | None:
    if match["iso"]:
        year, month, day = map(int, match["iso"].split("-"))
        return match.end(), Date((year, year), month, (day, day))
    end, sign = _era(text, match.end())
    if match["decade"]:
        first = int(match["decade"])
        last = first + (99 if first % 100 == 0 and first != 2000 else 9)
    elif match["century"]:
        length = 100 if match["period"].lower() == "century" else 1000
        last = ordinal_value(match["century"]) * length - 1
        first = last - length + 1
    elif (number := _lone_year(text, match, has_era=end > match.end() or sign < 0)) is not None:
        first = last = number
    else:
        return None
    first, last = sorted((sign * first, sign * last))
    lead = _lead(text, match)
    if _ROUGH.search(lead):
        slack = max(2, (2000 - first) // 200)  # the older a date, the rougher "about" is
        first, last = first - slack, last + slack
    elif bound := _BEFORE_OR_AFTER.search(lead):
        first, last = (first, _LONG_AGO) if bound[1].lower() == "after" else (-_LONG_AGO, last)
    return end, Date((first, last))


def _lone_year(text: str, match: re.Match[str], *, has_era: bool) -> int | None:
    number, lead = int(match["year"].replace(",", "")), _lead(text, match)
    if len(match["year"]) == 2 and (start := _SHORT_END.search(lead)):
        return (int(start[1]) + (number < int(start[2]))) * 100 + number  # 1914–18, 1999–00
    cued = _YEAR_CUE.search(lead) and number >= 100 and not _COUNTED.match(text, match.end())
    return number if has_era or cued or 1000 <= number <= 2100 else None


def _era(text: str, end: int) -> tuple[int, int]:
    """Where the year ends, with its era, and its sign. In "911–605 BC" one era serves both years."""
    own = _ERA_AFTER.match(text, end)
    era = own or _ERA_AFTER_RANGE.match(text, end)
    return own.end() if own else end, -1 if era and era[1].startswith("B") else 1


def _lead(text: str, match: re.Match[str]) -> str:
    return text[max(0, match.start() - 16) : match.start()]
