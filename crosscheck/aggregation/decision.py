"""The verdict, and the evidence to show for it."""

from collections.abc import Sequence
from typing import NamedTuple

from crosscheck.aggregation.bundle import Aggregation
from crosscheck.aggregation.judging import MAX_HEARD, Conflict, strongest
from crosscheck.aggregation.ranking import Ranked
from crosscheck.aggregation.survey import Survey
from crosscheck.inference.runtime import softmax
from crosscheck.inference.stages import Reader, Reading, likeliest
from crosscheck.results import Evidence, Verdict
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE
from crosscheck.sources.prerank import Match, Shortlist
from crosscheck.titles import section_url

MAX_EVIDENCE = 5
# In logits below the gate. Down to here a suspect's sentence is shown, and its words marked if it refutes.
# Dates and numbers are always marked in a sentence that refutes.
SHOWN_BELOW_GATE = 1.5
MARKED_BELOW_GATE = 4.0


class Decision(NamedTuple):
    verdict: Verdict
    confidence: float
    conflict_score: float
    alarm: bool


def decide(
    survey: Survey | None, conflicts: Sequence[Conflict], threshold: float, aggregation: Aggregation
) -> Decision:
    """An alarm is a score that reaches `threshold`, and overrules the verdict's trees."""
    if survey:
        features = survey.features | {"conflict": strongest(conflicts)}
        shares = softmax(aggregation.verdict.logits([features])[0]).tolist()
    else:
        shares = [0, 0, aggregation.record.unrelated]
    score = conflicts[0].score if conflicts else 0.0
    doubt = _doubt(score, aggregation.record.thresholds[DEFAULT_FALSE_ALARM_RATE])
    odds = {verdict: share * (1 - doubt) for verdict, share in zip(Verdict, shares, strict=True)}
    odds[Verdict.REFUTES] += doubt
    alarm = score >= threshold
    verdict = Verdict.REFUTES if alarm else max(odds, key=odds.__getitem__)
    return Decision(verdict, odds[verdict], score, alarm)


def _doubt(score: float, even_at: float) -> float:
    """The score as a chance that is even at the default threshold, and falls away quickly below it.

    The verdict's trees read only the ranker's choice, which may lack the sentence that conflicts.
    """
    pro, con = (score * (1 - even_at)) ** 2, (even_at * (1 - score)) ** 2
    return pro / (pro + con) if pro else 0.0


def show_evidence(
    decision: Decision,
    conflicts: Sequence[Conflict],
    shortlist: Shortlist,
    ranked: Sequence[Ranked],
    survey: Survey | None,
    reader: Reader,
    gate: float,
) -> tuple[Evidence, ...]:
    """The decisive sentence first. More are read only while none bears the verdict out."""

    def read(match: Match) -> Reading:
        return reader.read([(match.premise, shortlist.hypothesis())])[0]

    known = {each.suspect.match: each.reading for each in conflicts if each.reading}
    known |= survey.readings if survey else {}
    matches = _worth_showing(decision, conflicts, shortlist, ranked, gate)
    marked = [c for c in conflicts if c.logit >= gate - MARKED_BELOW_GATE or c.suspect.features["is_figure"]]
    if decision.alarm:
        matches = _distinct([first := conflicts[0].suspect.match, *matches])[:MAX_EVIDENCE]
        known[first] = _at_least(known.get(first) or read(first), decision.confidence)
    elif decision.verdict is not Verdict.NOT_ENOUGH_INFO:
        for match in matches:
            if any(likeliest(known[each]) is decision.verdict for each in matches if each in known):
                break
            known[match] = known.get(match) or read(match)
        side = list(Verdict).index(decision.verdict)
        surest = sorted((match for match in matches if match in known), key=lambda match: -known[match][side])
        # A sentence whose differing words can be marked makes the point best.
        pointed = [c.suspect.match for c in marked if c.suspect.match in surest]
        refuting = [
            match for match in pointed if likeliest(known[match]) is decision.verdict is Verdict.REFUTES
        ]
        matches = _distinct([[*refuting, *surest][0], *matches])
    return tuple(_evidence(match, known.get(match), marked) for match in matches)


def _worth_showing(
    decision: Decision,
    conflicts: Sequence[Conflict],
    shortlist: Shortlist,
    ranked: Sequence[Ranked],
    gate: float,
) -> list[Match]:
    related = [each.match for each in ranked] or shortlist.closest
    likely = sorted((c for c in conflicts if c.logit >= gate - SHOWN_BELOW_GATE), key=lambda c: -c.logit)
    suspected = _distinct([c.suspect.match for c in likely])[:MAX_HEARD]
    if decision.alarm:
        order = [*suspected, *related]
    elif decision.verdict is Verdict.NOT_ENOUGH_INFO and shortlist.claim.page:
        # The ranker's choice settles nothing, and an editor is better served by sentences like their own.
        order = [*related[:1], *suspected, *shortlist.closest[:2], *related]
    else:
        order = [*related[:3], *suspected, *related[3:]]
    # The ranker favours leads, so the last place goes to the closest wording, wherever it stands.
    return _distinct([*_distinct(order)[: MAX_EVIDENCE - 1], *shortlist.closest[:2], *order])[:MAX_EVIDENCE]


def _distinct(matches: Sequence[Match]) -> list[Match]:
    first: dict[str, Match] = {}
    for match in matches:
        first.setdefault(match.text, match)
    return list(first.values())


def _at_least(reading: Reading, refutes: float) -> Reading:
    """The reader overlooks one wrong figure in a long sentence, and the judge does not."""
    refutes = max(refutes, 0.5)
    if reading.refutes > refutes:
        return reading
    rest = 0.999 * (1 - refutes) / (reading.supports + reading.neutral)
    return Reading(reading.supports * rest, 1 - 0.999 * (1 - refutes), reading.neutral * rest)


def _evidence(match: Match, reading: Reading | None, conflicts: Sequence[Conflict]) -> Evidence:
    passage, section = match.passage, match.passage.sentence.section
    label = likeliest(reading) if reading else None
    differences = [each.suspect.difference for each in conflicts if each.suspect.match == match]
    return Evidence(
        title=passage.title,
        section=section,
        revision=passage.revision,
        url=section_url(passage.revision_url, section),
        text=match.text,
        label=label,
        probabilities=dict(zip(Verdict, reading, strict=True)) if reading else None,
        differences=tuple(differences[:1]) if label is Verdict.REFUTES else (),
    )
