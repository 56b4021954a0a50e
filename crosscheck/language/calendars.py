"""Years and days of other calendars, in the Gregorian."""

import datetime
import math

# The Gregorian year in which an era's year 0 began. Its years straddle two of ours.
_YEAR_ZERO = {"solar_hijri": 621, "buddhist": -544, "vikram": -57, "saka": 78, "roman": -754}
_LUNAR_YEAR = 0.970224  # in solar years
_HIJRI_ZERO = 621.5774
_FIRST_BUDDHIST = 1000  # a smaller year "BE" is of the Baháʼí era


def gregorian_years(year: int, era: str) -> tuple[int, int] | None:
    """The first and last year that this one touches, BC being negative. None if that is not known."""
    if era in ("common", "before_common"):
        return (year, year) if era == "common" else (-year, -year)
    if era == "hijri":
        start = _HIJRI_ZERO + year * _LUNAR_YEAR
        return math.floor(start), math.floor(start + _LUNAR_YEAR)
    if era not in _YEAR_ZERO or (era == "buddhist" and year < _FIRST_BUDDHIST):
        return None
    first = year + _YEAR_ZERO[era]
    return first - (first <= 0), first + 1


def other_style(year: int, month: int, day: int, *, is_julian: bool) -> datetime.date | None:
    """The same day in the Gregorian calendar if it is given in the Julian, and the other way round."""
    century = (year - (month < 3)) // 100
    lag = century - century // 4 - 2
    try:
        return datetime.date(year, month, 1) + datetime.timedelta(day - 1 + (lag if is_julian else -lag))
    except (ValueError, OverflowError):
        return None
