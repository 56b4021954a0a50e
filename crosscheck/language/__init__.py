"""Values, names and word lists of one language, read without a model."""

from crosscheck.language.language import ENGLISH, Language

__all__ = ["ENGLISH", "Language"]
