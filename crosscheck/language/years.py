"""Reads years, decades and centuries, and tells "in 1500" from "1500 spectators"."""

import re
from typing import NamedTuple

from crosscheck.language.calendars import gregorian_years
from crosscheck.language.dates import Date, Part, Range
from crosscheck.language.lexicon import Lexicon, any_of
from crosscheck.language.numerals import Numerals
from crosscheck.language.quantities import QuantityReader

WHOLE = r"(?![\d%]|[.,]\d|(?<!\d{4}):\d)"
_LONG_AGO = 10_000
_USUAL_YEARS = range(1000, 2101)
_MAX_DOUBT = 10  # years between the two of "1850/55"
_MAX_WRAP = 30  # years that "1998–05" may span
_ROUND = 50
_LAST_WORD = re.compile(r"(?:[^\W\d_]+\.?|[–-])(?=[ -]?$)")


class Found(NamedTuple):
    """`date` is None for one that cannot be converted."""

    start: int
    end: int
    date: Date | None


def word_before(text: str, start: int) -> str:
    match = _LAST_WORD.search(text, max(0, start - 15), start)
    return match[0] if match else ""


class YearReader:
    def __init__(self, lexicon: Lexicon, numerals: Numerals, quantities: QuantityReader) -> None:
        self._numerals, self._quantities = numerals, quantities
        words = lexicon.any_of
        self._eras, self._periods = lexicon.labels("eras"), lexicon.numbers("periods")
        era, joiner = rf" ?(?P<era>{any_of(self._eras)})(?!\w)", words("range_joiners")
        self._era = re.compile(era)
        self._eras_before = lexicon.words("eras_before")
        self._year = re.compile(
            rf"(?P<decade>\d{{1,3}}0){words('decade')}\b|(?P<year>\d\d?,\d{{3}}|[1-9]\d{{0,3}}){WHOLE}"
        )
        self._second = re.compile(
            rf"(?P<joint>{joiner})(?P<about>{words('about')} ?)?(?P<last>\d\d?,\d{{3}}|\d{{1,4}}){WHOLE}"
            rf"(?! {words('months')}|{numerals.suffix})"
        )
        later = rf"-?{joiner}(?:[a-z]{{3,5}}[ -])?[\w-]{{3,14}}(?<={numerals.suffix})"
        self._period = re.compile(rf"(?:{later})?[ -]({any_of(self._periods)})\b")
        self._any_year, self._year_cues = lexicon.set("before_any_year"), lexicon.set("before_year")
        self._either_cues, self._count_cues = lexicon.set("before_either"), lexicon.set("before_count")
        self._count_hedges, self._having = lexicon.set("count_hedges"), lexicon.set("having")
        self._verb_endings = lexicon.words("verb_endings")
        self._counting = re.compile(
            rf"\b(?:(?i:{words('count_nouns')})(?:{words('of')}[^.,;:]{{1,50}}?(?<! of)(?= [iw]))?"
            rf"{words('count_links')}|{words('count_verbs')}) (?:{words('count_hedges')} )?$"
        )
        self._count_leads = {
            word.strip(" ") for key in ("count_links", "count_verbs") for word in lexicon.words(key)
        }
        self._of = lexicon.words("of")
        self._about, self._after = lexicon.set("about"), lexicon.set("after")
        self._before = tuple(f" {word} " for word in lexicon.words("before"))

    def is_rough(self, text: str, start: int) -> bool:
        return word_before(text, start).lower() in self._about

    def at(self, text: str, start: int) -> list[Found]:
        """One date, or both ends of a span, or none."""
        if (ordinal := self._numerals.ordinal_at(text, start)) and (
            period := self._period.match(text, ordinal[0])
        ):
            length = int(self._periods[period[1]])
            end, era = self._era_at(text, period.end())
            last = ordinal[1] * length - 1
            # In "the 18th and 19th centuries" the second is read in its turn.
            end = end if period.start(1) == ordinal[0] + 1 else ordinal[0]
            return [self._dated(text, start, end, (last - length + 1, last), era)]
        match = self._year.match(text, start)
        if match and match["decade"] and (len(match["decade"]) > 2 or self._era.match(text, match.end())):
            first = int(match["decade"])
            last = first + (99 if first % 100 == 0 and first != 2000 else 9)
            end, era = self._era_at(text, match.end())
            return [self._dated(text, start, end, (first, last), era)]
        return self._years(text, match) if match and match["year"] else []

    def after_month(self, text: str, start: int, *, is_doubtful: bool) -> tuple[int, Range | None] | None:
        """The end and the value of a day's or a month's year, which may be a dual one: 1731/32."""
        match = self._year.match(text, start)
        if not match or not match["year"]:
            return None
        first = last = _number(match["year"])
        end = match.end()
        second = self._second.match(text, end)
        if second and second["joint"] == "/" and _completed(match["year"], second["last"], 1) == first + 1:
            end, last = second.end(), first + 1
        end, era = self._era_at(text, end)
        if era == "other" and first not in _USUAL_YEARS:
            return None  # "on 4 May, 10 AM"
        if not era:
            if first < 100 or "," in match["year"] or text[end : end + 1].isalpha():
                return None
            is_counted = self._quantities.is_counted if first < 1000 else self._quantities.is_listed_noun
            if (is_doubtful or first < 1000) and (
                is_counted(text, end) or self._quantities.is_measured(text, start)
            ):
                return None
        return end, _converted((first, last), era)

    def _era_at(self, text: str, end: int) -> tuple[int, str | None]:
        match = self._era.match(text, end)
        return (match.end(), self._eras[match["era"]]) if match else (end, None)

    def _years(self, text: str, match: re.Match[str]) -> list[Found]:
        start, first = match.start(), _number(match["year"])
        second = self._second.match(text, match.end())
        end, era = self._era_at(text, match.end())
        lead = text[max(0, start - 6) : start].rstrip()
        prefix = next((name for name in self._eras_before if lead.endswith(name)), None)
        if (
            prefix
            and not era
            and not lead.removesuffix(prefix)[-1:].isalnum()
            and not (
                self._quantities.is_counted(text, end) or lead.removesuffix(prefix).rstrip()[-1:].isdigit()
            )
        ):
            start, era = text.rindex(prefix, 0, start), self._eras[prefix]
        # In "911–605 BC" one era serves both years.
        last_end, last_era = self._era_at(text, second.end()) if second else (end, None)
        era = era or last_era
        if era == "other" and first < 100:
            return []  # 10 AM
        if not era and ("," in match["year"] or not self._is_year(text, match, second)):
            return []
        alone = self._dated(text, start, end, (first, first), era)
        if not second or second["joint"].strip() not in "–-/" or (last_era or era) != era:
            return [alone]
        step = -1 if era == "before_common" else 1
        last = (
            _completed(match["year"], second["last"], step)
            if len(second["joint"]) == 1
            else _number(second["last"])
        )
        length = (last - first) * step
        if length <= 0 or (not era and self._quantities.is_measured(text, second.start("last"))):
            return [alone]
        if length == 1 or (second["joint"] == "/" and length <= _MAX_DOUBT):
            return [
                self._dated(text, start, last_end, (first, last), era, Part.WHOLE if length == 1 else None)
            ]
        return [
            self._dated(text, start, end, (first, first), era, Part.START),
            self._dated(text, second.start("last"), last_end, (last, last), era, Part.END),
        ]

    def _is_year(self, text: str, match: re.Match[str], second: re.Match[str] | None) -> bool:
        quantities, (start, end), year = self._quantities, match.span(), int(match["year"])
        if year < 100 or text[end : end + 1].isalpha():
            return False
        cue = word_before(text, start)
        if year not in _USUAL_YEARS:
            is_cued = cue.lower() in self._any_year or (cue == "Around" and start < 8)
            is_grouped = text.startswith((*self._of, " 0"), end)
            return is_cued and not (
                is_grouped or quantities.is_counted(text, end) or quantities.is_measured(text, start)
            )
        if quantities.is_measured(text, start):
            return cue.lower() in self._any_year and quantities.is_money(text, start)  # in 2019 dollars
        if (
            cue in self._year_cues
            or (cue.isupper() and len(cue) > 1)
            or cue.lower() in self._any_year - self._either_cues
        ):
            return True
        return not self._is_count(text, match, second, cue.lower())

    def _is_count(self, text: str, match: re.Match[str], second: re.Match[str] | None, cue: str) -> bool:
        quantities, (start, end) = self._quantities, match.span()
        is_round = int(match["year"]) % _ROUND == 0
        if is_round and second and _number(second["last"]) > int(match["year"]):
            is_measured = quantities.is_measured(text, second.start("last"))
            if is_measured or "," in second["last"] or quantities.is_listed_noun(text, second.end()):
                return True
        if cue in self._either_cues:
            return is_round and quantities.is_listed_noun(text, end)
        if quantities.is_listed_noun(text, end):
            return True
        # "They fired 1153 rockets", but "under the original 1908 plans".
        is_object = cue in self._count_hedges or cue in self._having or cue.endswith(self._verb_endings)
        if (is_round or is_object) and cue not in self._count_cues and quantities.is_counted(text, end):
            return True
        is_name = text[end : end + 1] == " " and text[end + 1 : end + 2].isupper()
        may_count = not is_name and (not cue or cue in self._count_leads or cue in self._count_hedges)
        return may_count and self._counting.search(text, max(0, start - 90), start) is not None

    def _dated(
        self, text: str, start: int, end: int, written: Range, era: str | None, part: Part | None = None
    ) -> Found:
        years = _converted(written, era)
        if not years:
            return Found(start, end, None)
        (first, last), cue = years, word_before(text, start).lower()
        if cue in self._about:
            slack = max(2, (2000 - first) // 200)  # the older a date, the rougher "about" is
            return Found(start, end, Date((first - slack, last + slack)))
        if cue in self._after:
            return Found(start, end, Date((first, _LONG_AGO)))
        if f" {text[max(0, start - 12) : start].lower()}".endswith(self._before):
            return Found(start, end, Date((min(-_LONG_AGO, last), last)))
        return Found(start, end, Date(years, part=part if era in (None, "common", "before_common") else None))


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _completed(first: str, last: str, step: int) -> int:
    """The second year of "1914–18", "1999–00" or, counting down, "451/0"."""
    if len(last) >= len(first) or "," in first + last:
        return _number(last)
    year = int(first[: -len(last)] + last)
    if (year - int(first)) * step > 0:
        return year
    wrapped: int = year + step * 10 ** len(last)
    return wrapped if abs(wrapped - int(first)) <= _MAX_WRAP and (step > 0 or len(last) == 1) else int(last)


def _converted(written: Range, era: str | None) -> Range | None:
    one, other = (gregorian_years(year, era or "common") for year in written)
    return (min(one + other), max(one + other)) if one and other else None
