"""Units of measure: what each measures, and how many of the base unit it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crosscheck.language.lexicon import Lexicon

_TOKEN = re.compile(r"(?:\.? |[-·⋅])?([^\W\d_]++(?:\.[A-Z]\.|[23](?!\d))?|[%°℃℉])(?:(?<=\W)|(?!\w))")
_PLAIN = str.maketrans({"²": "2", "³": "3", ".": None})
_LONGEST = 4  # words in a unit's name
_SIGN = re.compile(r"(?<![\w$])(?:[A-Z]{0,3}[$£€¥₹₩₽₱₦₺₪₫]|\$[A-Z]{1,2}|[A-Z][A-Za-z]{1,2}\.?)(?= ?$)")
# Letters that spell no word: "dB", "mSv", "kcal/mol".
_SYMBOL = re.compile(r" ?([a-zμµ]{1,2}[A-Z][A-Za-z]{0,2}|[b-df-hj-np-tv-wz]{2,4})\b(?!-)")
_METRES_A_DAY = 1 / 24_000  # in kilometres an hour


class Unit(NamedTuple):
    """`spread` is how far, as a share, a unit of several sizes may be from `factor`: a ton, a gallon."""

    measure: str
    factor: float = 1.0
    offset: float = 0.0
    spread: float = 0.0


COUNT = Unit("count")


class Units:
    def __init__(self, lexicon: Lexicon) -> None:
        named = dict(_named(lexicon))
        self._currencies = {name: Unit(measure) for name, measure in lexicon.labels("currencies").items()}
        named |= self._currencies | {name: Unit(name) for name in lexicon.words("unconverted")}
        self.by_name = {f"{name}s": unit for name, unit in named.items() if len(name) > 3} | named
        self._beginnings = {
            name.rsplit(" ", n)[0] for name in self.by_name for n in range(1, name.count(" ") + 1)
        }
        self._denominators = {short: named[name] for short, name in lexicon.labels("denominators").items()}
        self._per = re.compile(f"{lexicon.any_of('per')}|(?P<one>{lexicon.any_of('per_one')})")
        self._doubtful, self._not_symbols = lexicon.set("doubtful"), lexicon.set("not_symbols")
        self._after_doubtful = re.compile(rf"$|[)/,;.]| [(×]| {lexicon.any_of('after_doubtful')}\b")
        self._marks = dict.fromkeys(lexicon.words("inch_marks"), named["inch"])
        self._marks |= dict.fromkeys(lexicon.words("foot_marks"), named["foot"])

    def is_currency(self, unit: Unit) -> bool:
        return unit.measure in self._currencies

    def converted(self, amount: float, unit: str, to: str) -> float | None:
        """An amount in another unit. None if either is unknown, or they measure different things."""
        ours, theirs = (self.after(f" {name}", 0, is_sure=True) for name in (unit, to))
        if not ours or not theirs or (ours[0], theirs[0]) != (len(unit) + 1, len(to) + 1):
            return None
        (_, source), (_, target) = ours, theirs
        base = amount * source.factor + source.offset
        return (base - target.offset) / target.factor if source.measure == target.measure else None

    def currency_before(self, text: str, start: int) -> tuple[int, Unit] | None:
        """The sign or code before a number, and where it starts. An unknown sign is a currency of its own."""
        match = _SIGN.search(text, max(0, start - 5), start)
        if not match or (match[0] not in self._currencies and match[0].rstrip(".").isalpha()):
            return None
        return match.start(), self._currencies.get(match[0], Unit(match[0]))

    def after(self, text: str, position: int, *, is_sure: bool = False) -> tuple[int, Unit] | None:
        """The unit that follows a number, and where it ends. With `is_sure`, even "in" is one."""
        found = self._name_at(text, position, is_sure=is_sure) or self._mark_at(text, position)
        if not found and (symbol := _SYMBOL.match(text, position)) and symbol[1] not in self._not_symbols:
            found = symbol.end(), Unit(symbol[1])
        return found and (self.rate(text, *found) or found)

    def rate(self, text: str, end: int, unit: Unit) -> tuple[int, Unit] | None:
        """The unit with what it is divided by: "m/s", "miles an hour"."""
        per = self._per.match(text, end)
        token = per and _TOKEN.match(text, per.end())
        if not per or not token or self.is_currency(unit):
            return None
        short = self._denominators.get(token[1])
        found = (token.end(), short) if short else self._name_at(text, per.end())
        if not found:
            return (token.end(), Unit(f"{unit.measure}/{token[1]}", unit.factor)) if per[0] == "/" else None
        end, divisor = found
        measure, factor = f"{unit.measure}/{divisor.measure}", unit.factor / divisor.factor
        if measure == "length/time":
            return end, Unit("speed", factor * _METRES_A_DAY)
        is_rate = divisor.measure == "time" or not (per["one"] or divisor.measure == unit.measure)
        return (end, Unit(measure, factor, spread=unit.spread)) if is_rate else None

    def _name_at(self, text: str, position: int, *, is_sure: bool = False) -> tuple[int, Unit] | None:
        found, name, end = None, "", position
        is_joined = text.startswith("-", position)
        for _ in range(_LONGEST):
            token = _TOKEN.match(text, end)
            if not token or (not name and token[0][0] == "."):
                break
            word = token[1].translate(_PLAIN)
            name, end = (
                f"{name} {word.lower() if is_joined and len(word) > 2 else word}".lstrip(),
                token.end(),
            )
            if name in self.by_name and (
                is_sure or is_joined or name not in self._doubtful or self._after_doubtful.match(text, end)
            ):
                found = end, self.by_name[name]
            if name not in self._beginnings:
                break
        return found

    def _mark_at(self, text: str, position: int) -> tuple[int, Unit] | None:
        """Feet and inches as in 6'9", unless the mark closes a quotation or stands in a possessive."""
        mark = text[position : position + 1]
        if mark not in self._marks or text[position + 1 : position + 2].isalpha():
            return None
        before = text[max(0, position - 200) : position]
        is_quoted = before.count('"') % 2 if mark == '"' else mark == "”" and "“" in before
        is_foot = self._marks[mark].factor > 0.1
        if (
            is_quoted
            or "°" in before[-8:]
            or (is_foot and not text[position + 1 : position + 3].strip()[:1].isdigit())
        ):
            return None
        return position + 1, self._marks[mark]


def _named(lexicon: Lexicon) -> Iterator[tuple[str, Unit]]:
    zeros = lexicon.numbers("zeros")
    for measure, name, least, most in lexicon.sizes("sizes"):
        factor = (least + most) / 2
        yield name, Unit(measure, factor, zeros.get(name, 0), most / factor - 1)
        if measure == "length":
            for power, derived, prefixes in ((2, "area", "square"), (3, "volume", "cubic")):
                for spelling in (
                    f"{name}{power}",
                    *(f"{prefix} {name}" for prefix in lexicon.words(prefixes)),
                ):
                    yield spelling, Unit(derived, factor**power)
