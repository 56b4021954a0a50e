"""When two sentences say the same thing in another format."""

import re

from crosscheck.language.lexicon import Lexicon, any_of
from crosscheck.language.numerals import Numerals

Words = tuple[str, ...]

# Signs, decimal points and currencies change a fact. Other punctuation does not.
# U+FDD0 stands for words that could not be rendered.
_TOKEN = re.compile(
    r"(?:(?<![\w)%°])-(?=\.?\d))?(?:\d++(?:[.,:/]\d++)*+|(?<![\w.])\.\d++)|[^\W\d_]++|[%$€£¥₹<>≤≥±+×=^#♭♯\ufdd0]"
)
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})++(?:\.\d++)?")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
_CLAUSE_GAP = re.compile(r",(?!\d)|[;()—]|: | – ")
_SHORT_RANGE = re.compile(r"\b(1\d|20)(\d\d)-(\d\d)\b(?![-.,]\d)")
# Case is ignored, except where it is a factor of a billion: mW and MW.
_MEGA = re.compile(r"(?<=\d) ?M(?=(?:Wh?|V|J|Hz|Pa)\b)")
_SAME_SIGN = {"−": "-", "–": "-", "⁄": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}


class Wording:
    def __init__(self, lexicon: Lexicon, dates: Lexicon, numerals: Numerals) -> None:
        self._qualifiers = lexicon.set("qualifiers")
        self._phrase_openers = lexicon.set("phrase_openers")
        self._clause_openers = lexicon.set("clause_openers")
        self._range_openers = lexicon.set("range_openers")
        self._superlative = re.compile(lexicon.pattern("superlative"), re.I)
        self._range = re.compile(rf"(?<=\d) {lexicon.any_of('range_joiners')} (?=\d)")
        self._same_character = str.maketrans({**_SAME_SIGN, "&": f" {lexicon.words('and')[0]} "})
        spellings = lexicon.labels("spellings")
        self._symbols = tuple(spellings.values())
        self._any_spelling = re.compile(rf"(?<![^\W\d])(?:({')|('.join(spellings)}))(?![^\W\d]|[²³])")
        self._in_figures: dict[str, Words] = {word: (str(n),) for word, n in numerals.cardinals.items()}
        self._in_figures |= {
            word: (str(n), numerals.ordinal(str(n))[-2:]) for word, n in numerals.ordinals.items()
        }
        self._months = dates.words("months")
        self._full_months = {month[:3]: month for month in self._months}
        short = any_of({*self._full_months, *dates.words("short_months")} - set(self._months))
        self._short_month = re.compile(rf"\b({short})\.?(?=,? \d)")
        day, month, year = (
            rf"(\d\d?){numerals.suffix}?",
            f"({dates.any_of('months')})",
            r"\b(?:,? (\d{3,4})\b)?",
        )
        self.day_first = re.compile(rf"\b{day}(?:{dates.any_of('of')}| ){month}{year}", re.I)
        self.month_first = re.compile(rf"\b{month} {day}{year}", re.I)

    def words_of(self, text: str) -> Words:
        """A sentence's words, the same whatever its letter case, punctuation and style of dates and units."""
        text = _ISO_DATE.sub(lambda date: f"{int(date[3])} {self._months[int(date[2]) - 1]} {date[1]}", text)
        text = _MEGA.sub(" mega", self._short_month.sub(lambda month: self._full_months[month[1][:3]], text))
        text = self.day_first.sub(r"\1 \2 \3", self.month_first.sub(r"\2 \1 \3", text))
        text = text.translate(self._same_character).casefold()
        text = self._any_spelling.sub(lambda match: self._symbols[(match.lastindex or 1) - 1], text)
        text = self._range.sub("-", text)
        text = re.sub(r"\b([a-z])\.(?=[a-z]\b)", r"\1", text)
        text = _SHORT_RANGE.sub(r"\1\2-\1\3", text)
        words: list[str] = []
        for token in _TOKEN.findall(text):
            words += self._in_figures.get(token) or [
                token.replace(",", "") if _THOUSANDS.fullmatch(token) else token
            ]
        return tuple(words)

    def spelt_word(self, words: Words) -> str:
        """One that `lettering` has for any sentence with these words, since `words_of` never makes it up."""
        made_up = ("mega", *map(str.casefold, self._months))
        spelt = (word for word in words if len(word) > 3 and word.isalpha() and not word.startswith(made_up))
        return max(spelt, key=len, default="")

    def lettering(self, text: str) -> str:
        return text.casefold().replace(".", "")

    def is_reordered(self, old: str, new: str) -> bool:
        """Whether two statements of one field list the same bare names, with no figure or remark."""
        return not re.search(r"[\d(:]", new) and sorted(self.words_of(old)) == sorted(self.words_of(new))

    def is_shortened(self, old: str, new: str) -> bool:
        """Whether `new` is `old` less a run of phrases, or whole clauses, parentheses or items of a list.

        Any other cut may change the fact, as from "second largest" to "largest".
        """
        whole, wanted, position = self.words_of(old), self.words_of(new), 0
        if cut := self._cut_phrases(whole, wanted):
            # "The tallest in Marlund" does not imply "the tallest".
            return not any(word in self._qualifiers for word in cut) and not self._superlative.search(new)
        for clause in map(self.words_of, _CLAUSE_GAP.split(self.month_first.sub(r"\2 \1 \3", old))):
            if wanted[position : position + len(clause)] == clause:
                position += len(clause)
            elif self._qualifiers.intersection(clause):
                return False
        return position == len(wanted)

    def _cut_phrases(self, whole: Words, wanted: Words) -> Words:
        """The one run of words that `wanted` lacks, if it is made of whole phrases."""
        start = next(
            (n for n, (old, new) in enumerate(zip(whole, wanted, strict=False)) if old != new), len(wanted)
        )
        end = start + len(whole) - len(wanted)
        if end <= start or whole[end:] != wanted[start:] or whole[start] not in self._phrase_openers:
            return ()
        if end == len(whole):
            return whole[start:]
        # In "born in 1850 and died in 1920", the phrase after the cut belongs to the verb inside it.
        is_prepositional = whole[end] in self._phrase_openers and self._clause_openers.isdisjoint(
            whole[start:end]
        )
        return whole[start:end] if is_prepositional and whole[start] not in self._range_openers else ()
