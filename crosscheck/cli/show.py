"""Printing a result: for people, as JSON or as CSV."""

import re
from collections.abc import Container, Iterable
from typing import Literal

import click
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from crosscheck.batch import Row
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import console, print_json
from crosscheck.display import labelled, place
from crosscheck.errors import CrosscheckError
from crosscheck.results import Evidence, Result, Verdict
from crosscheck.statements import Claim
from crosscheck.text import tidy

COLOURS = {Verdict.SUPPORTS: "green", Verdict.REFUTES: "red", Verdict.NOT_ENOUGH_INFO: "yellow"}
_CITED = {True: " (cited)", False: " (no citation)", None: ""}
_REFERENCED = {True: " (has a reference)", False: " (has no reference of its own)", None: ""}

Form = Literal["text", "json", "csv"]


def print_row(
    row: Row,
    outcome: Result | CrosscheckError,
    form: Form,
    *,
    most: int = 1,
    before: Container[str] = (),
    columns: tuple[str, ...] = spreadsheet.COLUMNS,
) -> None:
    """`before` has the texts of the statements that the claim's page had before an edit."""
    claim = row.claim if isinstance(row.claim, Claim) else None
    if form == "csv":
        spreadsheet.print_row(row.id, claim, outcome, columns)
    elif isinstance(outcome, CrosscheckError):
        if form == "json":
            print_json({"id": row.id, "error": {"code": outcome.code, "message": str(outcome)}})
        else:
            click.echo(f"Error in row {row.id!r}: {outcome}", err=True)
    elif form == "json":
        print_json({"id": row.id, **outcome.to_dict()})
    elif claim:
        _show_result(console(), claim, outcome, most, before)


def _show_result(out: Console, claim: Claim, result: Result, most: int, before: Container[str]) -> None:
    """Its own article's word, the verdict, then the decisive sentence and up to `most` that take a side."""
    differences = [
        each for said in (*result.evidence[:1], *(result.within or ())) for each in said.differences
    ]
    shown = _marked(labelled(claim, claim.page), (difference.claim for difference in differences), "bold")
    out.print(shown + Text(_CITED[claim.cited], "not bold dim"))
    for statement in result.within or ():
        _show_within(out, statement, still=statement.text in before)
    out.print(
        Text.assemble(
            (result.verdict, f"bold {COLOURS[result.verdict]}"),
            f" ({result.confidence:.0%}): ",
            _meaning(result),
        )
    )
    telling = [
        each
        for number, each in enumerate(result.evidence)
        if not number or (each.label is result.verdict and not _is_own(result, each))
    ]
    telling = telling[: 1 if result.verdict is Verdict.NOT_ENOUGH_INFO else most]
    telling += [
        each
        for each in result.evidence
        if (_is_wikidata(each) or (_agrees_in_part(each) and most > 1)) and each not in telling
    ]
    for evidence in telling:
        _show_evidence(out, evidence, result.verdict)
    for notice in result.notices:
        advice = f' Give --page "{notice.title}" to leave it out.' if notice.code == "own_sentence" else ""
        out.print(f"  Note: {notice.message}{advice}", style="yellow")
    out.print()


def _is_own(result: Result, evidence: Evidence) -> bool:
    """Whether it is from the article that holds the claim word for word, and so from no other article."""
    return any((each.code, each.title) == ("own_sentence", evidence.title) for each in result.notices)


def _meaning(result: Result) -> Text:
    other = "Wikidata" if any(map(_is_wikidata, result.evidence[:1])) else "another article"
    if result.alarm:
        return Text.assemble(
            ("alarm", "bold reverse red"), f". {other.capitalize()} disagrees; either may be wrong."
        )
    if result.verdict is Verdict.SUPPORTS and any(_is_own(result, each) for each in result.evidence[:1]):
        return Text("an article has this very sentence, which settles nothing.")
    return Text(
        {
            Verdict.SUPPORTS: f"{other} agrees, which is no citation.",
            Verdict.REFUTES: f"{other} may disagree.",
            Verdict.NOT_ENOUGH_INFO: "no other article settles it.",
        }[result.verdict]
    )


def _is_wikidata(evidence: Evidence) -> bool:
    return evidence.kind == "wikidata"


def _agrees_in_part(evidence: Evidence) -> bool:
    return bool(evidence.part) and evidence.label is Verdict.SUPPORTS


def _show_within(out: Console, statement: Evidence, *, still: bool) -> None:
    for difference in statement.differences:
        says = f"{place(statement)} {'still ' * still}says {difference.evidence}"
        out.print(f"This edit says {difference.claim}; {says}.", style="bold red")
    show_quotation(out, statement, (each.evidence for each in statement.differences))


def _show_evidence(out: Console, evidence: Evidence, verdict: Verdict) -> None:
    show_quotation(
        out,
        evidence,
        (each.evidence for each in evidence.differences),
        lead="Nearest: " * (verdict is Verdict.NOT_ENOUGH_INFO),
        notes=[
            *(f'The claim has "{d.claim}" where this has "{d.evidence}".' for d in evidence.differences),
            *[f'This agrees with "{evidence.part}".'] * _agrees_in_part(evidence),
        ],
    )


def show_quotation(
    out: Console,
    evidence: Evidence,
    words: Iterable[str],
    *,
    indent: int = 2,
    lead: str = "",
    citation: str = "",
    notes: Iterable[str] = (),
) -> None:
    """Where a statement stands, its text with `words` marked, and its address."""
    if _is_wikidata(evidence):
        source = f"Wikidata says of {evidence.subject}" if evidence.subject else "Wikidata says"
        cited, text = _REFERENCED[evidence.cited], evidence.text
    else:
        source = f"{evidence.title} § {evidence.section}" if evidence.section else evidence.title
        cited, text = _CITED[evidence.cited], labelled(evidence, evidence.title)
    out.print(Text.assemble(" " * indent, lead, (tidy(source), "cyan"), (cited, "dim")))
    lines = [_marked(text, words, ""), *map(Text, notes)]
    for line in [*lines, Text(f"Source: {citation}", "dim")] if citation else lines:
        if out.is_terminal:
            out.print(Padding.indent(line, indent + 2), soft_wrap=False)
        else:
            out.print(Text(" " * (indent + 2)) + line)
    if evidence.revision or _is_wikidata(evidence):  # a draft has no address
        out.print(Text(f"{' ' * (indent + 2)}{tidy(evidence.url)}", "dim"))


def _marked(sentence: str, words: Iterable[str], style: str) -> Text:
    text = Text(sentence, style)
    for phrase in filter(None, words):
        text.highlight_regex(rf"(?<!\w){re.escape(phrase)}(?!\w)", "bold underline red")
    return text
