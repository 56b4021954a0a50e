"""When two sentences say the same thing in another format."""

import re

from crosscheck.language.grammar import Grammar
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
    def __init__(self, lexicon: Lexicon, dates: Lexicon, numerals: Numerals, grammar: Grammar) -> None:
        self._is_verb, self._gerund_ending = grammar.is_verb, lexicon.words("gerund_ending")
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
        clauses = []
        for clause in map(self.words_of, _CLAUSE_GAP.split(self.month_first.sub(r"\2 \1 \3", old))):
            is_kept = wanted[position : position + len(clause)] == clause
            if not is_kept and self._qualifiers.intersection(clause):
                return False
            position += len(clause) * is_kept
            clauses.append((clause, is_kept))
        return position == len(wanted) and not self._moves_figure(clauses)

    def _moves_figure(self, clauses: list[tuple[Words, bool]]) -> bool:
        """Whether a figure stays while its verb goes: "married Ada[, who died,] in 1920"."""
        is_verb_cut = is_waiting = has_verb_before = False
        for clause, is_kept in clauses:
            if any(map(self._is_verb, clause)):
                if is_waiting and not is_kept and clause[0] not in self._clause_openers:
                    return True
                is_verb_cut, is_waiting, has_verb_before = not is_kept, False, True
            elif is_kept and any(word[0].isdigit() for word in clause):
                if is_verb_cut:
                    return True
                is_waiting = not has_verb_before  # "In 1850, ..." belongs to the verb to come
        return False

    def _has_verb(self, words: Words) -> bool:
        return any(self._is_verb(word) or word.endswith(self._gerund_ending) for word in words[1:])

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
        cut = whole[start:end]
        is_clause = not self._clause_openers.isdisjoint(cut) or self._has_verb(cut)
        is_phrase = whole[end] in self._phrase_openers and not is_clause
        return cut if is_phrase and whole[start] not in self._range_openers else ()
