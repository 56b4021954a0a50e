"""Numbers as they are written: "12,45,310", "2 1/2", "1.2 million", "one hundred twenty"."""

import re
import unicodedata
from typing import NamedTuple

from crosscheck.language.lexicon import Lexicon, any_of

_VULGAR = "¼½¾⅓⅔⅛⅜⅝⅞⅕"
# Other denominators are more often a date or a model's name: 9/11, 5/38.
_FRACTION = re.compile(
    rf"(?P<over>\d\d?)[/⁄](?P<under>64|32|16|10|[2-68])(?![\d/]|[.,]\d|[snrt][tdh])|(?P<vulgar>[{_VULGAR}])"
)
_POWER = re.compile(r" ?[×x] ?10(?:\^([−-]?\d\d?)|(⁻?[⁰¹²³⁴-⁹]{1,2}))")
_NEXT_WORD = re.compile(r"[ -]?([A-Za-z]++)\b")
_MAX_SCALES = 6


class Number(NamedTuple):
    """`step` is what it was rounded to. `value` and `step` include `scale`."""

    end: int
    value: float
    step: float
    scale: float = 1
    is_share: bool = False


class Numerals:
    def __init__(self, lexicon: Lexicon) -> None:
        ones, tens = lexicon.words("ones"), lexicon.words("tens")
        firsts = lexicon.words("ordinal_ones")
        self.cardinals = {word: n for n, word in enumerate(ones)}
        self.cardinals |= {word: 10 * n for n, word in enumerate(tens, 2)}
        self.ordinals = {word: n for n, word in enumerate(firsts, 1)}
        self.ordinals |= {word: 10 * n for n, word in enumerate(lexicon.words("ordinal_tens"), 2)}
        self.scales, self._parts = lexicon.numbers("scales"), lexicon.numbers("parts")
        self._suffixes = lexicon.words("ordinal_suffixes")
        self.suffix = any_of(self._suffixes)
        self.openers = frozenset([*self.cardinals, *self.ordinals, *self.scales, *self._parts, *_VULGAR])
        self._ordinal = re.compile(
            rf"(\d{{1,4}}){self.suffix}\b|(?:({any_of(tens)})[- ])?({any_of(self.ordinals)})\b", re.I | re.A
        )
        # "Twenty six-inch guns" are twenty.
        self._small = re.compile(
            rf"({any_of(self.cardinals)})\b(?:(?<=ty)(?:-| (?=\w++(?!-)))({any_of(ones[1:10])})\b)?",
            re.I | re.A,
        )
        calibre = rf"-| ?{lexicon.any_of('calibre_units')} (?!{lexicon.any_of('after_amount')}\b)"
        self._digits = re.compile(
            rf"""(?: (?P<whole>\d{{1,3}}(?:,\d{{3}}){{1,6}} | \d\d?(?:,\d\d){{1,6}},\d{{3}}
                     | [1-9]\d{{0,2}}(?:\s\d{{3}}){{1,6}}(?:(?<=0\d\d)|(?-x:(?!{calibre}))) | \d{{1,18}})
                   | (?=\.\d) )
                (?:(?:\.|,(?=\d\d?(?![\d,])))(?P<decimals>\d{{1,18}}))?(?![.,]?\d)""",
            re.VERBOSE,
        )
        self._and_a_half = re.compile(rf"{lexicon.any_of('and_a_half')}\b")
        self._and = re.compile(rf"(?: {lexicon.any_of('and')})?[ -]")
        self.of_one = re.compile(lexicon.any_of("share_of_one"))

    def ordinal(self, digits: str) -> str:
        """The ordinal in figures: "21st" for "21"."""
        last = "0123".find(digits[-1:]) if digits[-2:-1] != "1" else 0
        return digits + self._suffixes[max(last, 0)]

    def ordinal_at(self, text: str, start: int) -> tuple[int, int] | None:
        """Where "21st" or "twenty-first" ends, and its value."""
        match = self._ordinal.match(text, start)
        if not match:
            return None
        tens = self.cardinals.get((match[2] or "").lower(), 0)
        return match.end(), int(match[1]) if match[1] else tens + self.ordinals[match[3].lower()]

    def number_at(self, text: str, start: int) -> Number | None:
        if fraction := _fraction(text, start):
            return fraction
        if digits := self._digits.match(text, start):
            return self._scaled(text, _in_figures(text, digits))
        if small := self._small_at(text, start):
            return self._share(text, small) or self._spelt(text, small)
        # "Half" and "a hundred" leave out the one.
        one = Number(start, 1, 1)
        number = self._share(text, one) or self._spelt(text, one)
        return number if number.end > start else None

    def _small_at(self, text: str, start: int) -> Number | None:
        match = self._small.match(text, start)
        value = sum(self.cardinals[word.lower()] for word in match.groups() if word) if match else 0
        return Number(match.end(), value, _step(str(value))) if match else None

    def _scale_at(self, text: str, start: int) -> tuple[int, float] | None:
        word = _NEXT_WORD.match(text, start)
        scale = word and self.scales.get(word[1].lower())
        return (word.end(), scale) if word and scale else None

    def _scaled(self, text: str, number: Number) -> Number:
        if half := self._and_a_half.match(text, number.end):
            number = Number(half.end(), number.value + 0.5, 0.25)
        for _ in range(_MAX_SCALES):
            if not (found := self._scale_at(text, number.end)):
                break
            number = scaled(number, *found)
        return number

    def _share(self, text: str, count: Number) -> Number | None:
        word = _NEXT_WORD.match(text, count.end)
        parts = word and self._parts.get(word[1].lower())
        # "Two third-rate ships" are two.
        if (
            not word
            or not parts
            or count.value >= parts
            or (count.value > 1 and text.startswith("-", word.end()))
        ):
            return None
        share = Number(word.end(), count.value / parts, 0.5 / parts, is_share=True)
        of_one = self.of_one.match(text, share.end)
        scale = self._scale_at(text, of_one.end() if of_one else share.end)
        return scaled(share, *scale) if scale else share

    def _spelt(self, text: str, first: Number) -> Number:
        """Adds up "two thousand nine hundred and six"."""
        if self._and_a_half.match(text, first.end):
            return self._scaled(text, first)
        terms, end, largest = [first.value], first.end, 1.0
        for _ in range(_MAX_SCALES):
            if not (found := self._scale_at(text, end)):
                break
            end, scale = found
            largest = max(largest, scale)
            terms = _multiplied(terms, scale)
            gap = self._and.match(text, end)
            rest = gap and self._small_at(text, gap.end())
            after = rest and self._scale_at(text, rest.end)
            # "Between two hundred and three hundred" has two numbers, as has "two hundred six-inch shells".
            if rest and not (after[1] == scale if after else text.startswith("-", rest.end)):
                terms, end = [*terms, rest.value], rest.end
        return Number(end, sum(terms), _step(f"{sum(terms):.0f}"), largest)


def scaled(number: Number, end: int, scale: float) -> Number:
    return Number(end, number.value * scale, number.step * scale, number.scale * scale)


def _multiplied(terms: list[float], scale: float) -> list[float]:
    """A scale multiplies the last term, and those before it that are smaller than itself."""
    kept = [term for term in terms[:-1] if term >= scale]
    return [*kept, (sum(terms) - sum(kept)) * scale]


def _step(whole: str) -> float:
    return float(10 ** (len(whole) - len(whole.rstrip("0") or "0")))


def _fraction(text: str, start: int) -> Number | None:
    match = _FRACTION.match(text, start)
    if match and match["vulgar"]:
        value = unicodedata.numeric(match["vulgar"])
        return Number(match.end(), value, min(value, 1 - value) / 2, is_share=True)
    if match and (over := int(match["over"])) < (under := int(match["under"])):
        return Number(match.end(), over / under, 0.5 / under, is_share=True)
    return None


def _in_figures(text: str, digits: re.Match[str]) -> Number:
    whole, decimals, end = re.sub(r"\D", "", digits["whole"] or "0"), digits["decimals"], digits.end()
    if decimals:
        number = Number(end, float(f"{whole}.{decimals}"), 10.0 ** -len(decimals))
    elif fraction := _fraction(text, end + text.startswith((" ", "+", "-"), end)):
        number = Number(fraction.end, int(whole) + fraction.value, fraction.step)
    else:
        number = Number(end, float(whole), _step(whole))
    if power := _POWER.match(text, number.end):
        exponent = unicodedata.normalize("NFKC", power[1] or power[2]).replace("−", "-")
        return scaled(number, power.end(), 10.0 ** int(exponent))
    return number
