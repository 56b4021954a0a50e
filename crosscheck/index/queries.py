"""Queries for a local index: built from terms and never parsed, so nothing in a claim is an operator."""

import math
import re
from collections.abc import Mapping
from itertools import accumulate

from tantivy import Occur, Query, Searcher

from crosscheck.index.schema import ANALYZER, term
from crosscheck.language import Language
from crosscheck.statements import Claim
from crosscheck.titles import subject_of

# The claim's page says who "she" is, and `replaces` has the value that other articles may still give.
PAGE_WEIGHT = 0.5
REPLACED_WEIGHT = 0.7
# Up to this many sentences, scoring every one that has any of the words takes some 10 ms.
SEARCHED_IN_FULL = 2_500_000
# Past that, sentences are scored up to this many times the root of their number: 100,000 of 17 million.
SCORED_A_ROOT = 25
# Looking up a sentence's other words costs about as much as scoring this many.
LOOK_UP_COST = 4


def word_weights(claim: Claim, own_title: str | None, language: Language) -> dict[str, float]:
    return {
        **dict.fromkeys(_content_terms(subject_of(own_title or ""), language), PAGE_WEIGHT),
        **dict.fromkeys(_content_terms(claim.replaces or "", language), REPLACED_WEIGHT),
        **dict.fromkeys(_content_terms(claim.sentence, language) or ANALYZER.analyze(claim.sentence), 1.0),
    }


def any_word(weights: Mapping[str, float]) -> Query:
    return Query.boolean_query([(Occur.Should, _weighted(word, weight)) for word, weight in weights.items()])


def affordable(searcher: Searcher, weights: Mapping[str, float]) -> Query:
    """Scores as `any_word` does, but in a large index only sentences with one of the rarer words.

    Tantivy's Python binding scores every match, so a common word costs time in step with the index.
    """
    if searcher.num_docs <= SEARCHED_IN_FULL:
        return any_word(weights)
    budget = SCORED_A_ROOT * math.sqrt(searcher.num_docs)
    counts = {word: count for word in weights if (count := searcher.doc_freq("words", word))}
    if sum(counts.values()) <= LOOK_UP_COST * budget:
        return any_word(weights)
    words = sorted(counts, key=counts.__getitem__)
    # At least two, since the rarest may be the very word that is wrong.
    rare = max(2, sum(total <= budget for total in accumulate(map(counts.__getitem__, words))))
    query = any_word({word: weights[word] for word in words[:rare]})
    for word in words[rare:]:
        # One at a time: Tantivy skips ahead in a single word's sentences, but reads all of a union's.
        query = Query.boolean_query([(Occur.Must, query), (Occur.Should, _weighted(word, weights[word]))])
    return query


def _weighted(word: str, weight: float) -> Query:
    return Query.boost_query(term("words", word), weight)


def _content_terms(text: str, language: Language) -> list[str]:
    words = re.findall(r"\w+", text)
    return ANALYZER.analyze(" ".join(word for word in words if word.lower() not in language.stopwords))
