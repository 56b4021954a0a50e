"""Values, names and word lists of one language, read without a model."""

from crosscheck.language.dates import Date
from crosscheck.language.language import ENGLISH, Language, language_for
from crosscheck.language.names import Name
from crosscheck.language.parsing import MAX_WORDS, Parsed, Slot
from crosscheck.language.quantities import Quantity
from crosscheck.language.wording import Words
from crosscheck.language.words import Word

__all__ = [
    "ENGLISH",
    "MAX_WORDS",
    "Date",
    "Language",
    "Name",
    "Parsed",
    "Quantity",
    "Slot",
    "Word",
    "Words",
    "language_for",
]
