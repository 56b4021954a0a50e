"""Counts the table of word weights that the pre-ranker and the features share."""

import math
from collections import Counter
from collections.abc import Iterable

from crosscheck.language import ENGLISH

# A stem in fewer sentences than this is rare, and left out.
RARE_SHARE = 2e-5


def count_weights(sentences: Iterable[str]) -> str:
    """Lines of stem and weight in hundredths. A stem that is mostly a name is in capitals."""
    seen: Counter[str] = Counter()
    lower_case: Counter[str] = Counter()
    total = 0
    for sentence in sentences:
        words = [word.text for word in ENGLISH.split_words(sentence)]
        seen.update({ENGLISH.stem(word) for word in words})
        lower_case.update({ENGLISH.stem(word) for word in words if word.islower()})
        total += 1
    return "".join(
        f"{root if lower_case[root] > count / 4 or not root.isascii() else root.upper()}\t"
        f"{round(100 * math.log(count / total) / math.log(RARE_SHARE))}\n"
        for root, count in sorted(seen.items())
        if root and count > RARE_SHARE * total
    )
