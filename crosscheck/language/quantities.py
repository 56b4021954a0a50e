"""Quantities as values: "1.2 million" agrees with "1,214,000", and "412 m" with "1,352 feet"."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from crosscheck.language.lexicon import Lexicon, any_of
from crosscheck.language.numerals import Number, Numerals, scaled
from crosscheck.language.units import COUNT, Unit, Units
from crosscheck.language.words import Vocabulary, Word

ROUGHLY = 0.1  # how far "about" reaches, and the most that rounding can excuse
# "Over 40,000" and "over 50,000" are both true of 52,000. Nobody writes "over 80,000" knowing of 280,000.
SAME_BOUND = 1.5
_SHARE_SLACK = 4  # percentage points: "a third" is 29% to 37%
_HALF_HOUR = 1800
_MAX_SCORE = 200
_RARE_UNIT = 0.9  # a word's weight
_MINUS = re.compile(r"(?<![^\s(\[:])(?<![\d%_] )[−–-]$")
_SIGN = re.compile(r"(?:[A-Z]{0,3}[$£€¥₹]|[−–-])?")
_CONVERSION = re.compile(r"(?:[ -][a-z]{1,12})? [(\[]|; ?|/")
_NEXT_WORD = re.compile(r" ([a-z]++)\b")


@dataclass(frozen=True, slots=True)
class Quantity:
    """`low` to `high` is all that the words could mean, in the measure's base unit.

    A clock's time is on a dial of twelve hours, and `is_afternoon` where its words tell.
    """

    measure: str
    amount: float
    low: float
    high: float
    is_afternoon: bool | None = None

    def comparable(self, other: "Quantity") -> bool:
        return self.measure == other.measure

    def agrees(self, other: "Quantity") -> bool:
        if not self.comparable(other) or {self.is_afternoon, other.is_afternoon} == {True, False}:
            return False
        if self.low == other.low == -math.inf or self.high == other.high == math.inf:
            return math.isclose(self.amount, other.amount, rel_tol=1 - 1 / SAME_BOUND)
        return self.low <= other.high and other.low <= self.high

    def is_as_exact_as(self, other: "Quantity") -> bool:
        """But for rounding. A bound is never, since its words are not all the quantity's own."""
        width, allowed = self.high - self.low, other.high - other.low
        return allowed < math.inf and width <= max(allowed, abs(self.amount) * ROUGHLY, 1)


class Found(NamedTuple):
    """`rounding` is how far the figure may be from what it was converted from."""

    start: int
    end: int
    quantity: Quantity
    rounding: float = 0


class _Term(NamedTuple):
    """A number with its sign and its unit: a whole amount, or one end of a range."""

    start: int
    number: Number
    unit: Unit | None
    end: int


class QuantityReader:
    def __init__(self, lexicon: Lexicon, numerals: Numerals, units: Units, vocabulary: Vocabulary) -> None:
        self._numerals, self._units, self._vocabulary = numerals, units, vocabulary
        words = lexicon.any_of
        self._times, self._short_scales = lexicon.numbers("times"), lexicon.numbers("short_scales")
        self._openers = numerals.openers | self._times.keys()
        self._hedges, self._hedges_after = lexicon.labels("hedges"), lexicon.labels("hedges_after")
        self._hedge_after = re.compile(rf"{any_of(self._hedges_after)}(?!\w)")
        self._articles, self._minus = lexicon.set("articles"), lexicon.words("minus")
        self._below_zero = re.compile(words("below_zero"))
        self._counted, self._not_counted = lexicon.set("counted"), lexicon.set("not_counted")
        self._short_scale = re.compile(rf" ?({any_of(self._short_scales)})\b")
        self._after_pronoun = re.compile(rf" {words('after_pronoun_one')}\b|[,.;)]")
        self._before_pronoun, self._no_share = (
            lexicon.set("before_pronoun_one"),
            lexicon.set("before_no_share"),
        )
        self._after_share = re.compile(rf" {words('after_share')}\b")
        self._after_unit = re.compile(
            rf" (?:{words('after_unit')}\b|{words('of')} (?!{words('after_share')}\b)[a-z]{{3}})"
        )
        self._out_of = re.compile(words("out_of"))
        self._and = re.compile(rf",? (?:{words('and')} )?|-|")
        self._joiner = re.compile(
            rf"(?P<and> {words('and')} )|(?P<to>{words('to')})|(?P<by>{words('by')})"
            rf"|(?P<error> ?± ?)|{words('range_joiners')}"
        )
        self._between, self._from = lexicon.set("between"), lexicon.set("from")
        self._score_nouns = lexicon.set("score_nouns")
        suffix = rf" ?(?:{words('morning')}|{words('afternoon')}|{words('clock_suffixes')})(?!\w)"
        self._clock = re.compile(
            rf"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?(?![\d:])|(?:\.([0-5]\d))?(?={suffix}))({suffix})?"
        )
        self._military_time = re.compile(
            rf"([01]\d|2[0-3])([0-5]\d)(?P<hours> ?{words('hours')})?\b(?![.,]\d)"
        )
        self._morning, self._afternoon = lexicon.set("morning"), lexicon.set("afternoon")
        self._before_clock = lexicon.set("before_clock")

    def may_begin(self, word: str) -> bool:
        return word[0].isdecimal() or word.lower() in self._openers

    def find(self, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int, Quantity]]:
        """Each quantity with its start and end. A range such as "40 to 50 km" is one quantity."""
        last: Found | None = None
        for word in words:
            if not self.may_begin(word.text):
                continue
            if text[word.start] == "_" or (last and word.start < last.end):
                continue
            if (found := self._at(text, word)) and not (last and found.start < last.end):
                last = _as_conversion(text, last, found) if last else found
                yield last.start, last.end, last.quantity

    def is_listed_noun(self, text: str, end: int) -> bool:
        """Does something that is often counted follow, perhaps after an adjective: "1500 enemy troops"?"""
        first, _, rest = text[end + 1 : end + 40].partition(" ")
        nouns = (first, rest.partition(" ")[0] if self._vocabulary.stem(first) and first.isalpha() else "")
        return text[end : end + 1] in (" ", "-") and any(
            noun.rstrip(".,;)") in self._counted for noun in nouns
        )

    def is_counted(self, text: str, end: int) -> bool:
        """Does a plural follow?"""
        word = _NEXT_WORD.match(text, end)
        is_plural = word and word[1].endswith("s") and not word[1].endswith(("ss", "us"))
        return bool(word and is_plural and word[1] not in self._not_counted) or self.is_listed_noun(text, end)

    def is_measured(self, text: str, start: int) -> bool:
        """Does the number here have a unit, a currency or a scale?"""
        term = self._term(text, start)
        return term is not None and (term.unit is not None or term.number.scale != 1)

    def is_money(self, text: str, start: int) -> bool:
        term = self._term(text, start)
        return term is not None and term.unit is not None and self._units.is_currency(term.unit)

    def _at(self, text: str, word: Word) -> Found | None:
        start = word.start
        before = text[max(0, start - 12) : start].lower().rstrip().rpartition(" ")[2]
        if times := self._times.get(word.text.lower()):
            return Found(start, word.end, Quantity("count", times, times, times))
        if word.text[0].isdecimal() and (clock := self._time(text, word, before)):
            return clock
        if (ordinal := self._numerals.ordinal_at(text, start)) and not (
            before in self._articles
            and (
                self._after_share.match(text, ordinal[0])
                or self._hedge(text, max(0, start - len(before) - 1))
            )
        ):
            return Found(start, ordinal[0], Quantity("rank", ordinal[1], ordinal[1], ordinal[1]))
        first = self._term(text, start)
        if not first:
            return None
        if word.text.isalpha() and word.text.lower() not in self._numerals.cardinals:
            if before in self._articles:
                first = first._replace(start=max(0, start - len(before) - 1))
            elif before in self._no_share or word.text.lower() in self._numerals.scales:
                return None  # the second half, several hundred
        if not first.unit and (share := self._share(text, first, word)):
            return share
        is_pronoun = self._after_pronoun.match(text, first.end) or before in self._before_pronoun
        if not first.unit and (
            first.number.is_share or (word.text.isalpha() and first.number.value == 1 and is_pronoun)
        ):
            return None
        return self._amount(text, first)

    def _time(self, text: str, word: Word, before: str) -> Found | None:
        """A bare "9:44" agrees with both "9:44 a.m." and "21:44"."""
        if match := self._clock.match(text, word.start):
            minute, second, suffix = match[2] or match[4], match[3], (match[5] or "").strip()
        elif (match := self._military_time.match(text, word.start)) and (
            word.text[0] == "0" or (match["hours"] and before in self._before_clock)
        ):
            minute, second, suffix = match[2], None, ""
        else:
            return None
        time = int(match[1]) % 12 * 3600 + int(minute or 0) * 60 + int(second or 0)
        slack = _HALF_HOUR if self._hedge(text, word.start) == "about" else 0
        is_afternoon = int(match[1]) in range(13, 24) or suffix in self._afternoon
        is_told = is_afternoon or suffix in self._morning or match[1].startswith("0")
        latest = time + (slack or 59 * (not second))
        return Found(
            *match.span(), Quantity("clock", time, time - slack, latest, is_afternoon if is_told else None)
        )

    def _share(self, text: str, term: _Term, word: Word) -> Found | None:
        """A share of a whole, as a percentage: "two-thirds", "half of", "one in five"."""
        number, end, hedge = term.number, term.end, self._hedge(text, term.start)
        if number.is_share:
            is_plain = word.text.lower() in self._numerals.cardinals or not word.text.isalpha()
            if number.value < 0 or not (is_plain or hedge or self._after_share.match(text, end)):
                return None
            percent = 100 * number.value
        else:
            out_of = self._out_of.match(text, end) if word.text.isalpha() else None
            whole = out_of and self._term(text, out_of.end())
            if not whole or whole.unit or not 0 < number.value < whole.number.value:
                return None
            end, percent = whole.end, 100 * number.value / whole.number.value
        slack = min(_SHARE_SLACK, percent / 4)
        low = (
            -math.inf if hedge == "below" else percent - slack * (hedge != "above") * (1 + (hedge == "about"))
        )
        high = (
            math.inf if hedge == "above" else percent + slack * (hedge != "below") * (1 + (hedge == "about"))
        )
        return Found(term.start, end, Quantity("percent", percent, low, high))

    def _term(self, text: str, start: int) -> _Term | None:
        if text[start - 1 : start] == "." and text[max(0, start - 2) : start - 1] in ("", " ", "("):
            start -= 1  # .303
        number = self._numerals.number_at(text, start)
        if not number:
            return None
        start, unit = self._units.currency_before(text, start) or (start, None)
        if text[start - 1 : start].isalnum() and text[start - 1] != "x":
            return None
        short = self._short_scale.match(text, number.end)
        if short and (unit or (short[0] == short[1] and self._is_next(text, short.end(), self._counted))):
            number = scaled(number, short.end(), self._short_scales[short[1]])
        of_one = self._numerals.of_one.match(text, number.end) if number.is_share else None
        end, named = self._units.after(text, of_one.end() if of_one else number.end) or (number.end, None)
        if unit and not (named and self._units.is_currency(named)):
            end, named = number.end, unit
        if not named and text[end : end + 1].isalpha() and text[end] != "x":
            return None  # 3D, 221B
        return self._signed(text, _Term(start, number, named, end))

    def _signed(self, text: str, term: _Term) -> _Term:
        start, end = term.start, term.end
        if _MINUS.search(text, max(0, start - 1), start):
            start -= 1
        elif below := self._below_zero.match(text, end):
            end = below.end()
        elif not text.endswith(self._minus, 0, start):
            return term
        return _Term(start, term.number._replace(value=-term.number.value), term.unit, end)

    def _is_next(self, text: str, end: int, words: frozenset[str]) -> bool:
        word = _NEXT_WORD.match(text, end)
        return word is not None and word[1] in words

    def _amount(self, text: str, first: _Term) -> Found:
        first = self._with_smaller_units(text, first)
        first, last = self._range(text, first)
        end, unit = (last.end, last.unit) if last.unit else self._unlisted_unit(text, last.end)
        unit = first.unit or unit
        least, most = sorted((first.number.value, last.number.value))
        step = max(first.number.step, last.number.step)
        # A small whole count is exact; any other figure stands for all that rounds to it.
        exact = unit is COUNT and most < 100 and float(most).is_integer()
        slack = 0 if exact else min(step * 0.499, max(abs(most), abs(least)) * ROUGHLY / 2 or math.inf)
        low, high = least - slack, most + slack
        after = self._hedge_after.match(text, end)
        hedge = self._hedges_after[after[0]] if after else self._hedge(text, first.start)
        if hedge == "about":
            low, high = least - abs(least) * ROUGHLY, most + abs(most) * ROUGHLY
        low = -math.inf if hedge == "below" else low - abs(low) * unit.spread
        high = math.inf if hedge == "above" else high + abs(high) * unit.spread
        amount, low, high = (value * unit.factor + unit.offset for value in ((least + most) / 2, low, high))
        return Found(first.start, end, Quantity(unit.measure, amount, low, high), step * unit.factor / 2)

    def _hedge(self, text: str, start: int) -> str | None:
        lead = text[max(0, start - 24) : start].lower().replace("(", " ").split()
        phrases = (" ".join(lead[-3:]), " ".join(lead[-2:]), *lead[-1:], text[start - 1 : start])
        return next(filter(None, map(self._hedges.get, phrases)), None)

    def _with_smaller_units(self, text: str, term: _Term) -> _Term:
        """Adds up "6 ft 9 in" and "2 hours and 5 minutes", but not "8 inch and 20 mm"."""
        while term.unit and term.unit.measure in ("length", "mass", "time"):
            gap = self._and.match(text, term.end)
            number = gap and self._numerals.number_at(text, gap.end())
            found = number and self._units.after(text, number.end, is_sure=True)
            if not number or not found or found[1].measure != term.unit.measure:
                break
            end, unit = found
            ratio = term.unit.factor / unit.factor
            is_whole = unit.measure == "time" or abs(ratio - round(ratio)) < 0.01
            if ratio < 2 or number.value >= ratio or not is_whole:
                break
            total = term.number.value * ratio + math.copysign(number.value, term.number.value)
            term = _Term(term.start, Number(end, total, min(number.step, 1)), unit, end)
        return term

    def _range(self, text: str, first: _Term) -> tuple[_Term, _Term]:
        """Both ends, which are the same for one amount. "From 40 to 50" is a change, and "3–1" a score."""
        joint = self._joiner.match(text, first.end)
        digit = joint and _SIGN.match(text, joint.end())
        last = digit and self._term(text, digit.end())
        if not joint or not last or self._numerals.ordinal_at(text, joint.end()):
            return first, first
        before = text[max(0, first.start - 12) : first.start].lower().rstrip().rpartition(" ")[2]
        if (joint["and"] and before not in self._between) or (
            first.unit and last.unit not in (None, first.unit)
        ):
            return first, first
        number, other = first.number, last.number
        if (
            number.scale == 1
            and abs(number.value) < 1000
            and (joint["error"] or number.value * other.scale < other.value * 10)
        ):
            number = scaled(number, number.end, other.scale)  # 2 to 3 million
        lent = first._replace(number=number, unit=first.unit or last.unit)
        if joint["error"]:
            low, high = (number._replace(value=number.value + sign * other.value) for sign in (-1, 1))
            return lent._replace(number=low), last._replace(number=high)
        if joint["by"] or (joint["to"] and before in self._from):
            return lent, lent
        is_ordered = number.value < other.value or number.value < 0 or (joint[0] == "–" and last.unit)
        if not is_ordered or (first.unit and not last.unit and first.end > number.end):
            return first, first
        return (first, first) if len(joint[0]) == 1 and self._is_score(text, last) else (lent, last)

    def _is_score(self, text: str, last: _Term) -> bool:
        word = _NEXT_WORD.match(text, last.end)
        is_named = word and (word[1] in self._score_nouns or not self._vocabulary.stem(word[1]))
        is_small = last.number.value < 10 and text[last.end : last.end + 1] in ".,;)"
        is_plain = not last.unit and last.number.step >= 1 and last.number.value < _MAX_SCORE
        return is_plain and bool(is_named or is_small)

    def _unlisted_unit(self, text: str, end: int) -> tuple[int, Unit]:
        """A density, or a unit that no list has and that is compared only with itself. Else a count."""
        word = _NEXT_WORD.match(text, end)
        rate = self._units.rate(text, end, COUNT) or (word and self._units.rate(text, word.end(), COUNT))
        if rate and rate[1].measure == "count/area":
            return rate
        if word and word[1].endswith("s") and self._after_unit.match(text, word.end()):
            stem = self._vocabulary.stem(word[1])
            if self._vocabulary.weight(stem) >= _RARE_UNIT:
                return word.end(), Unit(stem)
        return end, COUNT


def _as_conversion(text: str, original: Found, found: Found) -> Found:
    """In "over 5 miles (8.0 km)" the second figure is no more exact than the first, and a bound as well."""
    ours, theirs = found.quantity, original.quantity
    if ours.measure != theirs.measure or not _CONVERSION.fullmatch(text, original.end, found.start):
        return found
    is_same = abs(ours.amount - theirs.amount) <= max(found.rounding, original.rounding)
    if not is_same or ours.measure in ("count", "rank", "percent"):
        return found
    return found._replace(
        quantity=replace(ours, low=min(ours.low, theirs.low), high=max(ours.high, theirs.high))
    )
