"""The evidence to show for a decision: which sentences, and which of them first."""

from collections.abc import Callable, Sequence

from crosscheck.inference.interfaces import Reader, Reading, likeliest
from crosscheck.quoting import as_evidence
from crosscheck.results import Evidence, Verdict
from crosscheck.scoring.cascade import MAX_HEARD, Conflict
from crosscheck.scoring.decision import Decision
from crosscheck.scoring.relevance import Ranked
from crosscheck.scoring.verdict import Survey
from crosscheck.sources.shortlist import Match, Shortlist

MAX_EVIDENCE = 5
# In logits below the gate. Down to here a mismatch's sentence is shown, and its words marked if it refutes.
# Dates and numbers are always marked in a sentence that refutes.
SHOWN_BELOW_GATE = 1.5
MARKED_BELOW_GATE = 4.0

Readings = dict[Match, Reading]


def show_evidence(
    decision: Decision,
    conflicts: Sequence[Conflict],
    shortlist: Shortlist,
    ranked: Sequence[Ranked],
    survey: Survey | None,
    reader: Reader,
    gate: float,
) -> tuple[Evidence, ...]:
    """The decisive sentence first."""

    def read(match: Match) -> Reading:
        return reader.read([(match.premise, shortlist.hypothesis())])[0]

    known = {each.mismatch.match: each.reading for each in conflicts if each.reading}
    known |= survey.readings if survey else {}
    matches = _worth_showing(decision, conflicts, shortlist, ranked, gate)
    marked = [c for c in conflicts if c.logit >= gate - MARKED_BELOW_GATE or c.mismatch.features["is_figure"]]
    if decision.alarm:
        matches = _distinct([first := conflicts[0].mismatch.match, *matches])[:MAX_EVIDENCE]
        known[first] = _at_least(known.get(first) or read(first), decision.confidence)
    elif decision.verdict is not Verdict.NOT_ENOUGH_INFO:
        known = _read_until_borne_out(decision.verdict, matches, known, read)
        matches = _distinct([_most_telling(decision.verdict, matches, known, marked), *matches])
    differences = {each.mismatch.match: [each.mismatch.difference] for each in reversed(marked)}
    return tuple(as_evidence(each.passage, known.get(each), differences.get(each, ())) for each in matches)


def _worth_showing(
    decision: Decision,
    conflicts: Sequence[Conflict],
    shortlist: Shortlist,
    ranked: Sequence[Ranked],
    gate: float,
) -> list[Match]:
    related = [each.match for each in ranked] or shortlist.closest
    likely = sorted((c for c in conflicts if c.logit >= gate - SHOWN_BELOW_GATE), key=lambda c: -c.logit)
    suspected = _distinct([c.mismatch.match for c in likely])[:MAX_HEARD]
    if decision.alarm:
        order = [*suspected, *related]
    elif decision.verdict is Verdict.NOT_ENOUGH_INFO and shortlist.claim.page:
        # The ranker's choice settles nothing, and an editor is better served by sentences like their own.
        order = [*related[:1], *suspected, *shortlist.closest[:2], *related]
    else:
        order = [*related[:3], *suspected, *related[3:]]
    # The ranker favours leads, so the last place goes to the closest wording, wherever it stands.
    return _distinct([*_distinct(order)[: MAX_EVIDENCE - 1], *shortlist.closest[:2], *order])[:MAX_EVIDENCE]


def _read_until_borne_out(
    verdict: Verdict, matches: Sequence[Match], known: Readings, read: Callable[[Match], Reading]
) -> Readings:
    readings = dict(known)
    for match in matches:
        if any(likeliest(readings[each]) is verdict for each in matches if each in readings):
            break
        readings[match] = readings.get(match) or read(match)
    return readings


def _most_telling(
    verdict: Verdict, matches: Sequence[Match], known: Readings, marked: Sequence[Conflict]
) -> Match:
    """A sentence whose differing words can be marked makes the point best, and else the surest."""
    side = list(Verdict).index(verdict)
    surest = sorted((match for match in matches if match in known), key=lambda match: -known[match][side])
    pointed = [each.mismatch.match for each in marked if each.mismatch.match in surest]
    return next((m for m in pointed if likeliest(known[m]) is verdict is Verdict.REFUTES), surest[0])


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
