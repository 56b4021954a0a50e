"""All that a stage may ask of the language."""

from crosscheck.errors import SettingsError
from crosscheck.language import (
    dates,
    grammar,
    numerals,
    opposites,
    parsing,
    sentences,
    subject,
    wording,
    words,
)
from crosscheck.language.stopwords import STOPWORDS


class Language:
    code = "en"
    stopwords = STOPWORDS
    stem = staticmethod(words.stem)
    stems = staticmethod(words.stems)
    weight = staticmethod(words.weight)
    total_weight = staticmethod(words.total_weight)
    is_common_word = staticmethod(words.is_common_word)
    split_words = staticmethod(words.split_words)
    parse = staticmethod(parsing.parse)
    opposites_of = staticmethod(opposites.opposites_of)
    refers_back = staticmethod(subject.refers_back)
    with_subject = staticmethod(subject.with_subject)
    months = dates.MONTHS
    day_first = dates.DAY_FIRST
    month_first = dates.MONTH_FIRST
    cardinals = numerals.CARDINALS
    ordinals = numerals.ORDINALS
    ordinal = staticmethod(numerals.ordinal)
    split_sentences = staticmethod(sentences.split_sentences)
    sentence_spans = staticmethod(sentences.sentence_spans)
    opens_sentence = staticmethod(sentences.opens_sentence)
    is_fragment = staticmethod(grammar.is_fragment)
    quotes_opinion = staticmethod(grammar.quotes_opinion)
    outside_quotations = staticmethod(grammar.outside_quotations)
    words_of = staticmethod(wording.words_of)
    spelt_word = staticmethod(wording.spelt_word)
    lettering = staticmethod(wording.lettering)
    is_reordered = staticmethod(wording.is_reordered)
    is_shortened = staticmethod(wording.is_shortened)
    function_words = sentences.word_set(
        "a an and are as at by for from had has he in is it its of on she the to was were with"
    )
    exclusive_words = sentences.word_set("only solely exclusively always entirely strictly")
    shape = staticmethod(words.shape)
    before_subject = ("", "The ")
    articles = ("the ", " a ", " an ")
    prepositions = ("in ", "on ", "at ", "by ", "from ")
    conjunctions = (" and ", " or ")
    range_joiners = ("–", "-", " to ")
    as_of_phrases = ("as of ", "census", "estimate", "current")

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def share(self, part: frozenset[str], within: frozenset[str]) -> float:
        """How much of `part`, by weight, is also `within`. -1 if it weighs nothing."""
        whole = self.total_weight(part)
        return self.total_weight(part & within) / whole if whole else -1.0


ENGLISH = Language()
_NAMES = {
    "ar": "Arabic",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ja": "Japanese",
}


def language_for(code: str) -> Language:
    """The language of a wiki or an export, from its code. Another language's rules would misread numbers."""
    primary = code.strip().lower().replace("_", "-").partition("-")[0]
    if primary in ("en", "simple"):
        return ENGLISH
    name = f"{_NAMES[primary]} ({primary})" if primary in _NAMES else f"the language {code[:40]!r}"
    raise SettingsError(f"This wiki is in {name}. Crosscheck reads only English.")
