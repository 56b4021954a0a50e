"""The sentences that bear most on a claim, whichever side they take."""

from dataclasses import dataclass

from crosscheck.inference.interfaces import Ranker
from crosscheck.sources.shortlist import Match, Shortlist

# With less of the claim than this in any one sentence, the ranker and the reader have nothing to add.
MIN_COVERAGE, MIN_COVERAGE_IF_SPARING = 0.4, 0.5
MAX_MISSING = 2.5  # rare words, or about five common ones
POSSIBLE_CONFLICT = -2.0
CLOSEST_RANKED = 3
LIKELIEST_RANKED = 10
# In the ranker's logits. It was trained on questions, and does not know that a lead sums up its article.
PROMISE = 10
LEAD = 2
MIN_RELEVANCE_OF_SUPPORT = 3.5


@dataclass(frozen=True, slots=True)
class Ranked:
    match: Match
    relevance: float

    @property
    def worth(self) -> float:
        return self.relevance + PROMISE * self.match.promise + LEAD * self.match.in_lead

    @property
    def may_support(self) -> bool:
        return self.relevance >= MIN_RELEVANCE_OF_SUPPORT


def rank_evidence(
    shortlist: Shortlist, ranker: Ranker, conflict: float, *, sparingly: bool = False
) -> list[Ranked]:
    """Best first. Empty unless a sentence could settle the claim, or the `conflict` logit hints at one."""
    likeliest = shortlist.likeliest[: 0 if sparingly else LIKELIEST_RANKED]
    matches = list(
        {match.text: match for match in (*shortlist.closest[:CLOSEST_RANKED], *likeliest)}.values()
    )
    coverage = max((match.coverage for match in matches), default=0)
    missing = (1 - coverage) * shortlist.language.total_weight(
        shortlist.language.stems(shortlist.hypothesis())
    )
    is_lacking = coverage < (MIN_COVERAGE_IF_SPARING if sparingly else MIN_COVERAGE) or missing > MAX_MISSING
    if is_lacking and conflict < POSSIBLE_CONFLICT:
        return []
    scores = ranker.rank(shortlist.hypothesis(), [match.premise for match in matches])
    return sorted(map(Ranked, matches, scores), key=lambda each: -each.worth)
