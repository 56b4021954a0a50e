"""The ranker's best 3n sentences are cut to n with their triplets, and the reader reads those together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.inference.interfaces import Reader, Reading, likeliest
from crosscheck.methods.articles import standalone
from crosscheck.methods.base import Assessment, Resolve, Stopwatch
from crosscheck.methods.calibration import NOTHING_FOUND, Calibrated, assessment
from crosscheck.methods.extras import SpacyModel
from crosscheck.methods.gplsi.networks import Networks, resolved
from crosscheck.methods.gplsi.triplets import likeness, triplets
from crosscheck.results import Verdict
from crosscheck.sources.base import Candidates
from crosscheck.statements import Claim, Passage

_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)")


@dataclass(frozen=True)
class TripletSelector:
    """With a `widening` of 1, the ranker alone decides which `count` sentences are read."""

    model: SpacyModel
    count: int
    widening: int = 3

    def select(self, text: str, ranked: Sequence[Passage]) -> list[Passage]:
        """By the sum of a sentence's two places: the ranker's, and that of its triplets' likeness."""
        best = ranked[: self.widening * self.count]
        ours, *theirs = map(triplets, self.model.parse([text, *map(_to_parse, best)]))
        alike = [likeness(ours, own) for own in theirs]
        by_triplets = sorted(range(len(best)), key=alike.__getitem__, reverse=True)
        places = sorted(range(len(best)), key=lambda place: place + by_triplets.index(place))
        return [best[place] for place in places[: self.count]]


def _to_parse(passage: Passage) -> str:
    """A lead's brackets, full of pronunciations and foreign names, derail the parser."""
    statement = replace(passage.statement, wording=_BRACKETS.sub("", passage.statement.sentence))
    return resolved(replace(passage, statement=statement))


@dataclass(frozen=True)
class Gplsi(Calibrated):
    selector: TripletSelector
    networks: Networks

    @property
    def reader(self) -> Reader:
        return self.networks.reader

    def assess(self, claim: Claim, candidates: Candidates, resolve: Resolve, timed: Stopwatch) -> Assessment:
        text = standalone(claim, candidates.page)
        with timed("rank"):
            chosen = self.selector.select(text, self.networks.ranked(text, claim, candidates))
        if not chosen:
            return NOTHING_FOUND
        with timed("read"):
            overall = self.networks.read(text, chosen)
            alone = self._until_borne_out(text, chosen, likeliest(overall))
        return assessment(overall, [(each, alone.get(each)) for each in chosen])

    def _until_borne_out(
        self, text: str, chosen: Sequence[Passage], verdict: Verdict
    ) -> dict[Passage, Reading]:
        """Finds the sentence to show first. The verdict does not depend on it."""
        readings = {}
        for passage in () if verdict is Verdict.NOT_ENOUGH_INFO else chosen:
            readings[passage] = self.networks.read(text, [passage])
            if likeliest(readings[passage]) is verdict:
                break
        return readings
