"""All that a stage may ask of the language."""

from crosscheck.language import opposites, parsing, subject, words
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

    def share(self, part: frozenset[str], within: frozenset[str]) -> float:
        """How much of `part`, by weight, is also `within`. -1 if it weighs nothing."""
        whole = self.total_weight(part)
        return self.total_weight(part & within) / whole if whole else -1.0


ENGLISH = Language()
