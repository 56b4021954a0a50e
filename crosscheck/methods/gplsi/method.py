"""The ranker's best 3n sentences are cut to n by their triplets, and the reader reads those together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.inference.interfaces import Ranker, Reader, Reading, likeliest
from crosscheck.language import ENGLISH
from crosscheck.methods.base import Assessment, Resolve, Stopwatch
from crosscheck.methods.calibration import NOTHING_FOUND, Calibrated, assessment
from crosscheck.methods.extras import SpacyModel
from crosscheck.methods.gplsi.triplets import likeness, triplets
from crosscheck.results import Verdict
from crosscheck.sources.base import Candidates
from crosscheck.sources.shortlist import Match, prerank
from crosscheck.statements import Claim, Passage

WIDENING = 3
# In characters. The reader's input is limited, and the claim must fit in beside the evidence.
MAX_JOINED_LENGTH = 1000
_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)")


@dataclass(frozen=True)
class Chosen:
    claim: str
    matches: Sequence[Match]


@dataclass(frozen=True)
class TripletSelector:
    ranker: Ranker
    model: SpacyModel
    count: int

    def select(self, claim: Claim, candidates: Candidates, timed: Stopwatch) -> Chosen:
        with timed("rank"):
            # The ranker would take half a minute over the 2,000 sentences of the articles.
            shortlist = prerank(claim, candidates, ENGLISH)
            text = shortlist.hypothesis()
            matches = list({each.text: each for each in (*shortlist.likeliest, *shortlist.closest)}.values())
            scores = dict(zip(matches, self.ranker.rank(text, [m.premise for m in matches]), strict=True))
            best = sorted(matches, key=lambda match: -scores[match])[: WIDENING * self.count]
            ours, *theirs = map(triplets, self.model.parse([text, *(_named(each.passage) for each in best)]))
            alike = {match: likeness(ours, own) for match, own in zip(best, theirs, strict=True)}
            return Chosen(text, sorted(best, key=alike.__getitem__, reverse=True)[: self.count])


def _named(passage: Passage) -> str:
    """A lead's brackets, full of pronunciations and foreign names, derail the parser."""
    text = _BRACKETS.sub("", passage.statement.sentence)
    return ENGLISH.with_subject(text, passage.title, passage.context, passage.statement.section)


@dataclass(frozen=True)
class Gplsi(Calibrated):
    selector: TripletSelector
    reader: Reader

    def assess(self, claim: Claim, candidates: Candidates, resolve: Resolve, timed: Stopwatch) -> Assessment:
        chosen = self.selector.select(claim, candidates, timed)
        if not chosen.matches:
            return NOTHING_FOUND
        with timed("read"):
            joined = " ".join(match.premise for match in chosen.matches)[:MAX_JOINED_LENGTH]
            (overall,) = self.reader.read([(joined, chosen.claim)])
            alone = self._until_borne_out(chosen, likeliest(overall))
        return assessment(overall, [(match.passage, alone.get(match)) for match in chosen.matches])

    def _until_borne_out(self, chosen: Chosen, verdict: Verdict) -> dict[Match, Reading]:
        """Finds the sentence to show first. The verdict does not depend on it."""
        readings = {}
        for match in () if verdict is Verdict.NOT_ENOUGH_INFO else chosen.matches:
            (readings[match],) = self.reader.read([(match.premise, chosen.claim)])
            if likeliest(readings[match]) is verdict:
                break
        return readings
