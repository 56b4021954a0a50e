"""Keeps a claim's own article out of its evidence, however the title was typed."""

import re
import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher

from crosscheck.results import Notice
from crosscheck.sources.base import Candidates, Source
from crosscheck.statements import Claim
from crosscheck.titles import subject_of

# How alike a misspelt title is to the right one, and a claim to the sentence that it was edited from.
MIN_TITLE_LIKENESS = 0.85
MIN_SENTENCE_LIKENESS = 0.75
SIMILAR_TITLES = 5
# These tell sister articles apart, so no slip of the hand is looked for in them.
_NUMERAL = re.compile(r"\d+|\b[ivx]+\b")


def other_articles(source: Source, claim: Claim) -> tuple[Candidates, tuple[Notice, ...]]:
    """The claim's candidates, and what the asker should know about its page."""
    found = source.candidates(claim)
    if claim.page and found.similar_titles is None:
        return found, ()
    holders = [each.title for each in found.passages if each.statement.text == claim.text]
    verbatim = [
        Notice("own_sentence", f'"{title}" has this very sentence, so it may be its own evidence.', title)
        for title in holders[:1]
    ]
    if not claim.page:
        return found, tuple(verbatim)
    spellings = {each.title: each.title for each in found.passages} | dict(found.similar_titles or {})
    spelling = max(spellings, key=lambda each: _likeness(claim.page or "", each), default="")
    likeness, unknown = _likeness(claim.page, spelling), f'There is no article "{claim.page}".'
    if likeness < MIN_TITLE_LIKENESS:
        return found, (Notice("unknown_page", f"{unknown} It is checked as a draft."), *verbatim)
    title = spellings[spelling]
    if likeness == 1 or _has_like_sentence(found, title, claim):
        notice = Notice("page_respelt", f'{unknown} It is taken to be "{title}".', title)
        return source.candidates(replace(claim, page=title)), (notice,)
    # A draft on Iceland is no misspelt Ireland, so that article is only left out.
    notice = Notice(
        "unknown_page", f'{unknown} "{title}" may be meant, so it is not used as evidence.', title
    )
    return replace(found, passages=tuple(each for each in found.passages if each.title != title)), (notice,)


def case_variants(title: str) -> list[str]:
    """The ways in which titles are usually capitalised."""
    return [title.capitalize(), title.title(), title.upper()]


def _likeness(typed: str, title: str) -> float:
    """1 if the two differ only in letter case, accents or punctuation."""
    one, other = _folded(typed), _folded(title)
    if one == _folded(subject_of(title)) != other:
        return MIN_TITLE_LIKENESS  # the qualifier was left off, or a namesake is meant
    if _NUMERAL.findall(one) != _NUMERAL.findall(other):
        return 0
    return SequenceMatcher(None, one, other).ratio() if one and other else 0


def _folded(title: str) -> str:
    letters = (each for each in unicodedata.normalize("NFKD", title) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _has_like_sentence(found: Candidates, title: str, claim: Claim) -> bool:
    words = (claim.replaces or claim.text).split()
    own = (each.statement.sentence.split() for each in found.passages if each.title == title)
    return any(SequenceMatcher(None, words, each).ratio() >= MIN_SENTENCE_LIKENESS for each in own)
