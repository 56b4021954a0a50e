"""Which of the statements that name a subject are worth joining. Parsing them is most of a sweep's time."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from crosscheck.join.pairs import MAX_PLACES
from crosscheck.language import Language
from crosscheck.statements import Passage
from crosscheck.titles import subject_of

# Statements are worded alike if they share so many words of at least this weight.
MIN_SHARED, MIN_WEIGHT = 4, 0.3
_DIGIT = re.compile(r"\d")


def worth_joining(title: str, passages: Sequence[Passage], language: Language) -> list[Passage]:
    """Fields, and sentences with a digit. A subject without an article keeps only those that are alike."""
    kept = [each for each in passages if each.statement.field or _DIGIT.search(each.statement.text)]
    speakers = {each.title for each in kept}
    if title in speakers:
        return kept
    # The name of a row, such as "Males", is one subject in two articles only if it is a link's target.
    is_shared = len(speakers) > 1 and any(title in each.statement.links for each in passages)
    return [*_alike(title, kept, language)] if is_shared and not _is_common_noun(title, passages) else []


def _is_common_noun(title: str, passages: Sequence[Passage]) -> bool:
    """Two sentences that link "barbette" speak of two ships' barbettes."""
    name = subject_of(title)
    sentences = [each.statement.text[1:] for each in passages if not each.statement.field]
    return sum(name.lower() in each for each in sentences) > sum(name in each for each in sentences)


def _alike(title: str, passages: Sequence[Passage], language: Language) -> Iterator[Passage]:
    """Those about the subject, and those with words or most of a date in common with another article."""
    keys = [_keys(each.statement.text, title, language) for each in passages]
    places = defaultdict(list)
    for index, own in enumerate(keys):
        for key in own:
            places[key].append(index)
    for passage, own in zip(passages, keys, strict=True):
        shared: Counter[int] = Counter()
        for key, count in own.items():
            if len(places[key]) <= MAX_PLACES:
                shared.update(dict.fromkeys(places[key], count))
        others = (count for index, count in shared.items() if passages[index].title != passage.title)
        if passage.statement.subject == title or max(others, default=0) >= MIN_SHARED:
            yield passage


def _keys(text: str, title: str, language: Language) -> dict[Hashable, int]:
    """Each word, and each two parts of a date, with how many words it counts for."""
    words = (
        each for each in language.stems(text) - language.stems(title) if language.weight(each) >= MIN_WEIGHT
    )
    dates = [*language.day_first.findall(text), *language.month_first.findall(text)]
    parts = (frozenset(two) for date in dates for two in combinations(date, 2))
    return {**dict.fromkeys(words, 1), **dict.fromkeys(parts, MIN_SHARED)}
