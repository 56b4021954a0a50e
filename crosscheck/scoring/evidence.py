"""The evidence to show for a verdict: which statements, in which order, and with which words marked."""

from collections.abc import Sequence
from dataclasses import replace

from crosscheck.compare.mismatches import Mismatch
from crosscheck.inference.interfaces import Reading, likeliest
from crosscheck.results import Difference, Evidence, Verdict
from crosscheck.scoring.cascade import MAX_READ, Scored, Stage, conflict_score, strongest_logit
from crosscheck.scoring.relevance import POSSIBLE_CONFLICT, Ranked
from crosscheck.scoring.verdict import Answer
from crosscheck.sources.shortlist import Match, Shortlist
from crosscheck.statements import Passage
from crosscheck.titles import section_url

MAX_EVIDENCE = 5
# In logits below the gate. Down to here a mismatch's statement is shown, and its words marked if it refutes.
# Dates and numbers are always marked in a statement that refutes.
SHOWN_BELOW_GATE = 1.5
MARKED_BELOW_GATE = 4.0


def refuting_statement(answer: Answer, scored: Sequence[Scored], gate: float, *, alarm: bool) -> Match:
    """Behind the verdict REFUTES. One whose differing words can be marked makes the point best."""
    if alarm or not answer.refuting or conflict_score(scored) >= 0.5:
        return scored[0].mismatch.match
    pointed = (each.match for each in _markable(answer.marks, gate) if each.match in answer.refuting)
    return next(pointed, max(answer.refuting, key=lambda match: answer.readings[match].refutes))


def worth_showing(
    verdict: Verdict,
    scored: Sequence[Scored],
    shortlist: Shortlist,
    ranked: Sequence[Ranked],
    gate: float,
    decisive: Match | None,
) -> list[Match]:
    related = [each.match for each in ranked] or shortlist.closest
    likely = sorted(
        (each for each in scored if each.logit >= gate - SHOWN_BELOW_GATE), key=lambda e: -e.logit
    )
    differing = _distinct([each.mismatch.match for each in likely])[:MAX_READ]
    if decisive:
        order = [decisive, *differing, *related]
    elif verdict is Verdict.NOT_ENOUGH_INFO and strongest_logit(scored) >= POSSIBLE_CONFLICT:
        order = [scored[0].mismatch.match, *related[:1], *differing, *related]
    elif verdict is Verdict.NOT_ENOUGH_INFO and shortlist.claim.page:
        # The ranker's choice settles nothing, and an editor is better served by sentences like their own.
        order = [*related[:1], *differing, *shortlist.closest[:2], *related]
    else:
        order = [*related[:3], *differing, *related[3:]]
    # The ranker favours leads, so the last place goes to the closest wording, wherever it stands.
    return _distinct([*_distinct(order)[: MAX_EVIDENCE - 1], *shortlist.closest[:2], *order])[:MAX_EVIDENCE]


def as_shown(verdict: Verdict, answer: Answer, shown: Sequence[Match], gate: float) -> tuple[Evidence, ...]:
    """The decisive statement first. If it refutes, its words are marked whatever the reader made of them."""
    readings = answer.readings
    if verdict is Verdict.SUPPORTS:
        shown = _distinct(
            [
                max(
                    (m for m in shown if m in readings),
                    key=lambda m: readings[m].supports - (m in answer.parts),
                ),
                *shown,
            ]
        )
    refuting = [
        match for match in shown if match in readings and likeliest(readings[match]) is Verdict.REFUTES
    ]
    refuting += shown[:1] if verdict is Verdict.REFUTES else []
    differences = {
        m.match: [m.difference] for m in reversed(_markable(answer.marks, gate)) if m.match in refuting
    }
    return tuple(
        replace(as_evidence(m.passage, readings.get(m), differences.get(m, ())), part=answer.parts.get(m))
        for m in shown
    )


def as_evidence(
    passage: Passage, reading: Reading | None, differences: Sequence[Difference] = ()
) -> Evidence:
    statement = passage.statement
    return Evidence(
        title=passage.title,
        section=statement.section,
        revision=passage.revision,
        url=section_url(passage.revision_url, statement.section),
        text=statement.text,
        label=likeliest(reading) if reading else None,
        probabilities=dict(zip(Verdict, reading, strict=True)) if reading else None,
        differences=tuple(differences),
        kind=statement.kind,
        subject=statement.subject,
        field=statement.field,
        cited=statement.cited,
    )


def _markable(scored: Sequence[Scored], gate: float) -> list[Mismatch]:
    return [
        e.mismatch
        for e in scored
        if e.stage is Stage.BY_MEANING
        or e.logit >= gate - MARKED_BELOW_GATE
        or e.mismatch.features["is_figure"]
    ]


def _distinct(matches: Sequence[Match]) -> list[Match]:
    first: dict[str, Match] = {}
    for match in matches:
        first.setdefault(match.text, match)
    return list(first.values())
