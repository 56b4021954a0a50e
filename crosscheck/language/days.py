"""Reads dates: days and months here, and what has neither through `years`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crosscheck.language.calendars import other_style
from crosscheck.language.dates import Date, Range
from crosscheck.language.lexicon import Lexicon
from crosscheck.language.numerals import Numerals
from crosscheck.language.words import Word
from crosscheck.language.years import WHOLE, Found, YearReader, word_before

_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_ISO = re.compile(rf"(\d{{4}})-(0[1-9]|1[0-2])-({_DAY})(?!\d)")
_FIGURES = re.compile(rf"({_DAY})([./-])({_DAY})\2(\d{{4}}){WHOLE}")
_ROUGH_DAYS = 3


class DateReader:
    def __init__(self, lexicon: Lexicon, numerals: Numerals, years: YearReader) -> None:
        self._numerals, self._years = numerals, years
        words = lexicon.any_of
        self._full_months = lexicon.set("months")
        numbers = {name[:3]: number for number, name in enumerate(lexicon.words("months"), 1)}
        names = [*self._full_months, *numbers, *lexicon.words("short_months")]
        self._months = {
            form: numbers[name[:3]] for name in names for form in (name, name.upper(), name.lower())
        }
        self._openers = {
            *names,
            *map(str.upper, names),
            *numerals.ordinals,
            *map(str.title, numerals.ordinals),
        }
        self._openers |= {
            form for word, n in numerals.cardinals.items() if n in (20, 30) for form in (word, word.title())
        }
        joiner, suffix = words("range_joiners"), f"{numerals.suffix}?"
        self._joiner = re.compile(joiner)
        self._days = re.compile(rf"({_DAY}){suffix}(?:{joiner}({_DAY}){suffix})?(?![\w%]|[.,:]\d)")
        self._month = re.compile(
            rf"(?:{words('of')}|[ -])?([A-Za-z]{{3,9}})\b(?:(?<=\b\w{{3}})\.(?= \d)|(?<=Sept)\.(?= \d))?"
        )
        self._before_day = re.compile(f"{words('the')}| ")
        self._before_year = re.compile(f"{words('of')}|, ?|[ -]")
        self._other_month = re.compile(
            rf"(?:{words('of')}| ){words('other_months')}\b(?: \d{{1,4}}\b(?! ?[A-Z]))?"
        )
        style = rf"(?:(?P<old>{words('old_style')})|{words('new_style')})(?!\w)"
        self._style = re.compile(style)
        self._aside = re.compile(rf" ?[(\[]([^()\[\]]{{2,45}})[)\]]|,? {style}")
        self._month_cues, self._no_day_cues = lexicon.set("before_month"), lexicon.set("before_no_day")

    def may_begin(self, word: str) -> bool:
        return word[0].isdecimal() or word in self._openers

    def find(self, text: str, words: Sequence[Word]) -> list[Found]:
        """Each date with its start and end."""
        found: list[Found] = []
        for word in words:
            if not self.may_begin(word.text):
                continue
            start = word.start
            if text[start] == "_" or (found and start < found[-1].end):
                continue
            if text[start - 1 : start].isalnum() and not text.endswith("AD", 0, start):
                continue
            if day := self._in_figures(text, start) or self._day_or_month(text, start):
                if found and self._joiner.fullmatch(text, found[-1].end, start):
                    found[-1] = _with_year_of(found[-1], day.date)
                found.append(day)
            else:
                found += self._years.at(text, start)
        return found

    def _in_figures(self, text: str, start: int) -> Found | None:
        if iso := _ISO.match(text, start):
            return Found(start, iso.end(), _day(*map(int, iso.groups())))
        match = _FIGURES.match(text, start)
        if not match or min(int(match[1]), int(match[3])) > 12:
            return None
        year, (month, day) = int(match[4]), sorted((int(match[1]), int(match[3])))
        swapped = _day(year, day, month) if day <= 12 else None
        return Found(start, match.end(), replace(_day(year, month, day), alternative=swapped))

    def _days_at(self, text: str, start: int) -> tuple[int, Range] | None:
        if match := self._days.match(text, start):
            first, last = int(match[1]), int(match[2] or match[1])
            # "May 30 – 2 June" and "May 30 and 2 others" name one day.
            return (match.end(), (first, last)) if first <= last else (match.end(1), (first, first))
        spelt = None if text[start : start + 1].isdecimal() else self._numerals.ordinal_at(text, start)
        return (spelt[0], (spelt[1], spelt[1])) if spelt and spelt[1] <= 31 else None

    def _month_at(self, text: str, start: int) -> tuple[int, str] | None:
        match = self._month.match(text, start)
        return (match.end(), match[1]) if match and match[1] in self._months else None

    def _day_or_month(self, text: str, start: int, *, is_aside: bool = False) -> Found | None:
        days = self._days_at(text, start)
        month = self._month_at(text, days[0] if days else start)
        if not month:
            other = days and self._other_month.match(text, days[0])
            return Found(start, other.end(), None) if other else None
        (end, name), is_day_first = month, days is not None
        if (
            not days
            and (gap := self._before_day.match(text, end))
            and (days := self._days_at(text, gap.end()))
        ):
            has_year = self._year_at(text, days[0], is_doubtful=False)
            if has_year or word_before(text, start).lower() not in self._no_day_cues:
                end = days[0]
            else:
                days = None
        aside = None if is_aside else self._aside_at(text, end)
        end = aside.end() if aside else end
        year = self._year_at(text, end, is_doubtful=is_day_first and text.startswith(",", end))
        if not year and (name.islower() or not (days or self._is_month(text, start, end, name))):
            return None
        end, years = year or (end, None)
        if year and not years:
            return Found(start, end, None)
        if not (aside or is_aside) and (aside := self._aside_at(text, end)):
            end = aside.end()
        date = Date(years, self._months[name], days[1] if days else None)
        if date.days and self._years.is_rough(text, start):
            date = replace(
                date, alternative=replace(date, days=(date.days[0] - _ROUGH_DAYS, date.days[1] + _ROUGH_DAYS))
            )
        return Found(
            start, end, replace(date, alternative=self._alternative(date, aside[0])) if aside else date
        )

    def _year_at(self, text: str, end: int, *, is_doubtful: bool) -> tuple[int, Range | None] | None:
        gap = self._before_year.match(text, end)
        return self._years.after_month(text, gap.end(), is_doubtful=is_doubtful) if gap else None

    def _is_month(self, text: str, start: int, end: int, name: str) -> bool:
        joiner = self._joiner.match(text, end)
        if joiner and self._month_at(text, joiner.end()):
            return True
        cue = word_before(text, start).lower()
        return name in self._full_months and (cue in self._month_cues or cue == "–")

    def _aside_at(self, text: str, end: int) -> re.Match[str] | None:
        """A note that gives the calendar, or the day in the other one: "[O.S. 5 November]"."""
        aside = self._aside.match(text, end)
        return aside if aside and self._style.search(aside[0]) else None

    def _alternative(self, date: Date, aside: str) -> Date | None:
        for word in re.finditer(r"\w+", aside):
            if (found := self._day_or_month(aside, word.start(), is_aside=True)) and (other := found.date):
                if other.years or not (date.years and date.month and other.month):
                    return other
                shift = round((date.month - other.month) / 12)  # 3 January (O.S. 23 December)
                return replace(other, years=(date.years[0] + shift, date.years[1] + shift))
        style = self._style.search(aside)
        if not (style and date.years and date.month and date.days):
            return None
        day = other_style(date.years[1], date.month, date.days[0], is_julian=bool(style["old"]))
        return _day(day.year, day.month, day.day) if day else None


def _day(year: int, month: int, day: int) -> Date:
    return Date((year, year), month, (day, day))


def _with_year_of(found: Found, end: Date | None) -> Found:
    """In "28 December – 3 January 1943" the end gives the start its year."""
    start = found.date
    if not (start and end and start.month and end.month and end.years) or start.years:
        return found
    earlier = start.month > end.month
    return found._replace(date=replace(start, years=(end.years[0] - earlier, end.years[1] - earlier)))
