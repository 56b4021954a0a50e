"""What the two sets of trees are told. Trained trees depend on the order and meaning of these columns."""

from collections.abc import Sequence

import numpy as np

from crosscheck.inference.runtime import Floats
from crosscheck.language import ENGLISH
from crosscheck.statements import Passage
from crosscheck.titles import subject_of

SENTENCE = (
    *("supports", "refutes", "neutral", "cosine", "below_best_cosine"),
    *("words_shared", "words_covered", "below_best_covered", "length"),
    *("position", "in_lead", "article_place", "title_in_claim", "title_words"),
)
JUDGED = 10
_OF_EACH = ("supports", "refutes", "neutral", "cosine", "words_covered")
VERDICT = (
    *(f"{name}_{place}" for place in range(JUDGED) for name in (*_OF_EACH, "relevance")),
    *(f"{summary}_{name}" for summary in ("most", "least", "weighted") for name in _OF_EACH),
)


def sentence_features(claim: str, passages: Sequence[Passage], scores: Floats) -> Floats:
    """A row of `SENTENCE` for each passage. `scores` are the reader's."""
    wanted = ENGLISH.stems(claim)
    whole = ENGLISH.total_weight(wanted) or 1.0
    # A stem is looked for inside the text: stemming thousands of sentences would take far longer.
    shares = [(stem.rstrip("ie") or stem, ENGLISH.weight(stem) / whole) for stem in sorted(wanted)]
    articles = {}
    for place, title in enumerate(dict.fromkeys(passage.title for passage in passages)):
        named = ENGLISH.stems(subject_of(title))
        rest = [(part, share) for part, share in shares if part not in title.lower()]
        articles[title] = (rest, place, len(named & wanted) / max(len(named), 1), len(named))

    def row(passage: Passage) -> tuple[float, ...]:
        text, (rest, *article) = passage.statement.sentence.lower(), articles[passage.title]
        shared = sum(share for part, share in shares if part in text)
        covered = 1 - sum(share for part, share in rest if part not in text)
        return shared, covered, len(text), passage.position, not passage.statement.section, *article

    own = np.array([row(passage) for passage in passages], dtype=np.float32)
    cosines, covered = scores[:, 3], own[:, 1]
    columns = [scores, cosines.max() - cosines, own[:, :2], covered.max() - covered, own[:, 2:]]
    return np.column_stack(columns).astype(np.float32)


def best_places(relevance: Floats) -> list[int]:
    return [int(place) for place in np.argsort(-relevance, kind="stable")[:JUDGED]]


def verdict_features(sentences: Floats, relevance: Floats) -> Floats:
    """The row of `VERDICT` for the sentences that the ranker put first. With too few, the last repeats."""
    places = best_places(relevance)
    places += places[-1:] * (JUDGED - len(places))
    best = sentences[places][:, [SENTENCE.index(name) for name in _OF_EACH]]
    weighted = np.average(best, axis=0, weights=np.exp(relevance[places] - relevance.max()))
    each = np.column_stack([best, relevance[places]]).ravel()
    return np.concatenate([each, best.max(axis=0), best.min(axis=0), weighted]).astype(np.float32)
