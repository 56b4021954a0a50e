"""Quantities as values: "1.2 million" agrees with "1,214,000", and "412 m" with "1,352 feet"."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from crosscheck.language.numerals import CARDINAL, ORDINAL, ordinal_value, spelt_value
from crosscheck.language.units import Unit, unit_at

ROUGHLY = 0.1  # how far "about" reaches, and the most that rounding can excuse
_SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "bn": 1e9,
    "trillion": 1e12,
}
_SCALE = "|".join(_SCALES)
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,18})?"
_NUMBER = re.compile(
    rf"""(?<![\w.])(?<!\d,)(?P<minus>(?<![^\s(])[−-](?=\d))?(?:[A-Z]{{0,2}}(?P<currency>[$£€¥])\s?)?(?:
        (?P<ordinal>(?ai:{ORDINAL}))
      | (?:(?P<digits>{_DIGITS})(?!\d)|(?P<spelt>(?ai:{CARDINAL}))|an?(?=\s(?:{_SCALE})\b))
        (?:\s?(?P<fraction>[¼½¾⅓⅔])|(?P<half>\sand\sa\shalf))?
        (?P<scales>(?:[\s-]?(?:{_SCALE})\b){{0,3}})
        (?:(?<=hundred)\sand\s(?P<rest>{CARDINAL}))?
    )""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d))?(?![\d:])")
_SHARE = re.compile(r"[- ](half|third|quarter|fifth|tenth)s?\b(?![- ]century)")
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_HEDGE = re.compile(
    r"""(?:\b(?P<below>(?:no|not)\smore\sthan|less\sthan|fewer\sthan|under|up\sto|at\smost|below|as\smany\sas)
         | \b(?P<above>more\sthan|over|at\sleast|above|exceed(?:s|ed|ing)?|in\sexcess\sof|upwards\sof)
         | \b(?:about|around|approximately|roughly|some|nearly|almost|estimated(?:\sat)?|close\sto|c\.)|~
        )\s?$""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_COUNT = re.compile(r" (?:of|another|can|could|may|might|must|who|that|which)\b|[,.;)]")


@dataclass(frozen=True, slots=True)
class Quantity:
    """`low` to `high` is all that the words could mean, in the measure's base unit."""

    measure: str
    amount: float
    low: float
    high: float

    def comparable(self, other: "Quantity") -> bool:
        return self.measure == other.measure

    def agrees(self, other: "Quantity") -> bool:
        if not self.comparable(other):
            return False
        # "Over 80,000" and "over 280,000" may both be true, but nobody writes the one knowing the other.
        if self.low == other.low == -math.inf or self.high == other.high == math.inf:
            return math.isclose(self.amount, other.amount, rel_tol=ROUGHLY)
        return self.low <= other.high and other.low <= self.high


def find_quantities(text: str) -> Iterator[tuple[int, int, Quantity]]:
    """Each quantity with its start and end. A range such as "40 to 50 km" is one quantity."""
    position = 0
    while match := _NUMBER.search(text, position):
        position = match.end()
        if match["ordinal"]:
            rank = ordinal_value(match["ordinal"])
            yield match.start(), position, Quantity("rank", rank, rank, rank)
        elif clock := _CLOCK.match(text, match.start()):
            position = clock.end()
            yield match.start(), position, _time(clock)
        elif match["spelt"] and (share := _SHARE.match(text, position)):
            position, percent = share.end(), 100 * spelt_value(match["spelt"]) / _PARTS[share[1]]
            yield match.start(), position, Quantity("percent", percent, percent - 4, percent + 4)
        elif not (match[0].lower() == "one" and _NO_COUNT.match(text, position)):
            position, quantity = _measured(text, match)
            yield match.start(), position, quantity


def _time(clock: re.Match[str]) -> Quantity:
    """On a dial of twelve hours, so that "9:44 p.m." agrees with "21:44"."""
    seconds = int(clock[1]) % 12 * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
    return Quantity("clock", seconds, seconds, seconds + (0 if clock[3] else 59))


def _measured(text: str, first: re.Match[str]) -> tuple[int, Quantity]:
    lead = text[max(0, first.start() - 20) : first.start()]
    last = _range_end(text, first, lead) or first
    end, unit = unit_at(text, last.end()) or (last.end(), Unit("count"))
    if first["currency"]:
        end, unit = last.end(), Unit(first["currency"])
    (least, step), (most, last_step) = _amount(first, last), _amount(last, last)
    # A small whole count is exact; any other figure stands for all that rounds to it.
    exact = unit.measure == "count" and most < 100 and float(most).is_integer()
    slack = 0 if exact else min(max(step, last_step) * 0.499, abs(most) * ROUGHLY / 2 or math.inf)
    low, high = least - slack, most + slack
    if hedge := _HEDGE.search(lead):
        low = -math.inf if hedge["below"] else low if hedge["above"] else least - abs(least) * ROUGHLY
        high = math.inf if hedge["above"] else high if hedge["below"] else most + abs(most) * ROUGHLY
    amount, low, high = (value * unit.factor + unit.offset for value in ((least + most) / 2, low, high))
    return end, Quantity(unit.measure, amount, low, high)


def _range_end(text: str, first: re.Match[str], lead: str) -> re.Match[str] | None:
    """The upper end, if `first` opens a range. "From 40 to 50" is a change, and "3–1" a score."""
    lead = lead.lower()
    joiner = " and " if lead.endswith("between ") else "–" if lead.endswith("from ") else " to |[–-]| – "
    joint = re.compile(f"%?(?:{joiner})").match(text, first.end())
    last = _NUMBER.match(text, joint.end()) if joint else None
    return last if last and not last["ordinal"] and _amount(first, last)[0] < _amount(last, last)[0] else None


def _amount(match: re.Match[str], range_end: re.Match[str]) -> tuple[float, float]:
    """The number, and the step to which it was rounded. "2 to 3 million" lends its scale to the 2."""
    digits = (match["digits"] or str(spelt_value(match["spelt"] or "one"))).replace(",", "")
    whole, _, decimals = digits.partition(".")
    step = 10.0 ** (-len(decimals) if decimals else len(whole) - len(whole.rstrip("0") or "0"))
    number = float(digits)
    if match["fraction"] or match["half"]:
        number, step = number + unicodedata.numeric(match["fraction"] or "½"), 0.25
    scales = match["scales"] or (range_end["scales"] if number < 1000 else "")
    scale = math.prod(_SCALES[word] for word in re.findall(_SCALE, scales))
    if match["rest"]:
        return number * scale + spelt_value(match["rest"]), 1
    return (-number if match["minus"] else number) * scale, step * scale
