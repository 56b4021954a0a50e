"""All that a stage may ask of the language."""

import copyreg
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from re import Pattern

from crosscheck.errors import SettingsError
from crosscheck.language.clauses import Clause, Clauses
from crosscheck.language.grammar import Grammar
from crosscheck.language.lexicon import Lexicon
from crosscheck.language.numerals import Numerals
from crosscheck.language.parsing import Parsed, Parser
from crosscheck.language.sentences import Span, Splitter
from crosscheck.language.spelling import Spelling
from crosscheck.language.subject import Subjects
from crosscheck.language.units import Units
from crosscheck.language.wording import Wording, Words
from crosscheck.language.words import Vocabulary

DATA = Path(__file__).parent / "data"


class Language:
    """The folder data/CODE, and the readers that are built from it, each when it is first needed."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._lexicon = cache(lambda name: Lexicon(DATA / code / f"{name}.toml"))
        words = self._lexicon("words")
        self.function_words = words.set("function_words")
        self.exclusive_words = words.set("exclusive_words")
        self.before_subject = ("", *words.words("before_subject"))
        self.articles = words.words("articles")
        self.prepositions = words.words("prepositions")
        self.conjunctions = words.words("conjunctions")
        self.range_joiners = words.words("range_joiners")
        self.span_starts, self.span_ends = words.set("span_starts"), words.set("span_ends")
        self.as_of_phrases = words.words("as_of_phrases")
        # Bound here and not wrapped in methods, because they are called for every word.
        self._vocabulary = vocabulary = Vocabulary(DATA / code, words)
        self.stopwords = vocabulary.stopwords
        self.stem = vocabulary.stem
        self.stems = vocabulary.stems
        self.property_stem = vocabulary.property_stem
        self.weight = vocabulary.weight
        self.total_weight = vocabulary.total_weight
        self.is_common_word = vocabulary.is_common_word
        self.split_words = vocabulary.split_words
        self.opposites_of = vocabulary.opposites_of
        self.listed_opposites = vocabulary.listed_opposites
        self.shape = vocabulary.shape
        self.doubting_stems = frozenset(map(vocabulary.stem, words.words("doubting")))
        self.planning_stems = frozenset(map(vocabulary.stem, words.words("planning")))
        self.dissent = re.compile(words.pattern("dissent"))
        self.part_of = re.compile(words.pattern("part_of"))
        # Room for a few long articles, since an edit is often followed by another of the same page.
        self.parse = lru_cache(maxsize=3072)(self._parse)
        self.with_subject = lru_cache(maxsize=256)(self._with_subject)

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return language_for, (self.code,)

    def share(self, part: frozenset[str], within: frozenset[str]) -> float:
        """How much of `part`, by weight, is also `within`. -1 if it weighs nothing."""
        whole = self.total_weight(part)
        return self.total_weight(part & within) / whole if whole else -1.0

    # Values

    def _parse(self, text: str) -> Parsed:
        return self._parser.parse(text)

    def may_have_figure(self, text: str) -> bool:
        """If not, it has no date and no amount. This is several times as quick as parsing it."""
        return self._parser.may_have_figure(text)

    @property
    def months(self) -> tuple[str, ...]:
        return self._lexicon("dates").words("months")

    @property
    def day_first(self) -> Pattern[str]:
        """The day, month and year of "4 May 1931"."""
        return self._wording.day_first

    @property
    def month_first(self) -> Pattern[str]:
        """The month, day and year of "May 4, 1931"."""
        return self._wording.month_first

    @property
    def cardinals(self) -> dict[str, int]:
        return self._numerals.cardinals

    @property
    def ordinals(self) -> dict[str, int]:
        return self._numerals.ordinals

    def ordinal(self, digits: str) -> str:
        return self._numerals.ordinal(digits)

    def converted(self, amount: float, unit: str, to: str) -> float | None:
        return self._units.converted(amount, unit, to)

    @property
    def spelling(self) -> Spelling:
        return self.parse("").spelling

    # Sentences

    def split_sentences(self, text: str) -> list[str]:
        return self._splitter.split_sentences(text)

    def sentence_spans(self, text: str, unbroken: Sequence[Span] = ()) -> Iterator[Span]:
        return self._splitter.sentence_spans(text, unbroken)

    def opens_sentence(self, text: str) -> bool:
        return self._splitter.opens_sentence(text)

    def clauses(self, text: str) -> tuple[Clause, ...]:
        return self._clauses.of(text)

    def is_fragment(self, text: str, *, in_list: bool = False) -> bool:
        return self._grammar.is_fragment(text, in_list=in_list)

    def quotes_opinion(self, text: str) -> bool:
        return self._grammar.quotes_opinion(text)

    def outside_quotations(self, text: str) -> str:
        return self._grammar.outside_quotations(text)

    def refers_back(self, text: str) -> bool:
        return self._subjects.refers_back(text)

    def _with_subject(
        self, text: str, title: str | None, context: str | None, section: str | None = None
    ) -> str:
        """The sentence with its subject named, as far as the sentence before, section or title tell."""
        return self._subjects.with_subject(text, title, context, section)

    # Edits

    def words_of(self, text: str) -> Words:
        return self._wording.words_of(text)

    def spelt_word(self, words: Words) -> str:
        return self._wording.spelt_word(words)

    def lettering(self, text: str) -> str:
        return self._wording.lettering(text)

    def is_reordered(self, old: str, new: str) -> bool:
        return self._wording.is_reordered(old, new)

    def is_shortened(self, old: str, new: str) -> bool:
        return self._wording.is_shortened(old, new)

    # Readers

    @cached_property
    def _numerals(self) -> Numerals:
        return Numerals(self._lexicon("numbers"))

    @cached_property
    def _units(self) -> Units:
        return Units(self._lexicon("units"))

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self._lexicon, self._vocabulary, self._numerals, self._units)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self._lexicon("sentences"))

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._lexicon("grammar"))

    @cached_property
    def _clauses(self) -> Clauses:
        return Clauses(self._lexicon("grammar"), self._grammar.is_verb)

    @cached_property
    def _subjects(self) -> Subjects:
        return Subjects(self._lexicon("grammar"), self.parse, self._vocabulary, self.before_subject)

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._lexicon("wording"), self._lexicon("dates"), self._numerals, self._grammar)


ENGLISH = Language("en")


@lru_cache(maxsize=16)
def language_for(code: str) -> Language:
    """The language of a wiki or an export, from its code. Another language's rules would misread numbers."""
    primary = code.strip().lower().replace("_", "-").partition("-")[0]
    languages = Lexicon(DATA / ENGLISH.code / "languages.toml")
    if primary in languages.set("own"):
        return ENGLISH
    name = languages.labels("names").get(primary) or f"the language with the code {code[:40]!r}"
    raise SettingsError(f"This wiki is written in {name}, and Crosscheck reads only English.")


# Every name holds the rules of spelling, which another process finds by the language's code.
copyreg.pickle(Spelling, lambda own: (getattr, (language_for(own.code), "spelling")))
