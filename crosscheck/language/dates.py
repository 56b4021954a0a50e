"""Dates as values: "4 May 1931" agrees with "1931" and with "the 1930s"."""

from dataclasses import dataclass
from enum import Enum

Range = tuple[int, int]


class Part(Enum):
    """Which part of a span of years a date is: "1977–78" is whole, and "1914–18" a start and an end."""

    START = "start"
    END = "end"
    WHOLE = "whole"


@dataclass(frozen=True, slots=True)
class Date:
    """Each part is a range, or None where the text does not give it. Years BC are negative.

    `alternative` is the same day in the Old Style, or the other reading of 04/05/1931.
    """

    years: Range | None
    month: int | None = None
    days: Range | None = None
    part: Part | None = None
    alternative: "Date | None" = None

    def comparable(self, other: "Date") -> bool:
        if self.part and other.part and {self.part, other.part} == {Part.START, Part.END}:
            return False
        return bool((self.years and other.years) or (self.month and other.month))

    def agrees(self, other: "Date") -> bool:
        if not self.comparable(other):
            return False
        if (self.alternative and self.alternative.agrees(other)) or (
            other.alternative and other.alternative.agrees(self)
        ):
            return True
        same_month = not (self.month and other.month) or self.month == other.month
        return same_month and self._same_years(other) and _same_days(self.days, other.days)

    def is_as_exact_as(self, other: "Date") -> bool:
        has_year = self.years is not None and self.years[1] - self.years[0] <= 1
        has_day = self.days is not None and self.days[0] == self.days[1]
        return (
            (has_year or not other.years)
            and bool(self.month or not other.month)
            and (has_day or not other.days)
        )

    def _same_years(self, other: "Date") -> bool:
        if self.years and other.years and self.part and other.part and Part.WHOLE in (self.part, other.part):
            end = Part.END in (self.part, other.part)
            return self.years[end] == other.years[end]
        return _overlap(self.years, other.years)


def _overlap(one: Range | None, other: Range | None) -> bool:
    return not (one and other) or (one[0] <= other[1] and other[0] <= one[1])


def _same_days(one: Range | None, other: Range | None) -> bool:
    """Two days may fall within a battle's week, but "3–5 May" and "3–7 May" end one thing differently."""
    if one and other and one[0] < one[1] and other[0] < other[1]:
        return one == other or (one[0] - other[0]) * (one[1] - other[1]) < 0
    return _overlap(one, other)
