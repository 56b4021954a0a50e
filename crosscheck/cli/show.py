"""Printing a result: for people, as JSON or as CSV."""

import re
from collections.abc import Iterable
from typing import Literal

import click
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from crosscheck.batch import Row
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import console, print_json
from crosscheck.display import labelled
from crosscheck.errors import CrosscheckError
from crosscheck.results import Evidence, Result, Verdict
from crosscheck.statements import Claim
from crosscheck.text import tidy

COLOURS = {Verdict.SUPPORTS: "green", Verdict.REFUTES: "red", Verdict.NOT_ENOUGH_INFO: "yellow"}
_CITED = {True: " (cited)", False: " (no citation)", None: ""}

Form = Literal["text", "json", "csv"]


def print_row(row: Row, outcome: Result | CrosscheckError, form: Form, *, most: int = 1) -> None:
    claim = row.claim if isinstance(row.claim, Claim) else None
    if form == "csv":
        spreadsheet.print_row(row.id, claim, outcome)
    elif isinstance(outcome, CrosscheckError):
        if form == "json":
            print_json({"id": row.id, "error": {"code": outcome.code, "message": str(outcome)}})
        else:
            click.echo(f"Error in row {row.id!r}: {outcome}", err=True)
    elif form == "json":
        print_json({"id": row.id, **outcome.to_dict()})
    elif claim:
        _show_result(console(), claim, outcome, most=most)


def _show_result(out: Console, claim: Claim, result: Result, *, most: int) -> None:
    """The verdict, then the decisive sentence and those that take a side, up to `most`."""
    differences = result.evidence[0].differences if result.evidence else ()
    shown = _marked(labelled(claim, claim.page), (difference.claim for difference in differences), "bold")
    out.print(shown + Text(_CITED[claim.cited], "not bold dim"))
    out.print(
        Text.assemble(
            (result.verdict, f"bold {COLOURS[result.verdict]}"),
            f" ({result.confidence:.0%}): ",
            _meaning(result),
        )
    )
    telling = [
        each
        for place, each in enumerate(result.evidence)
        if not place or (each.label is result.verdict and not _is_own(result, each))
    ]
    for evidence in telling[: 1 if result.verdict is Verdict.NOT_ENOUGH_INFO else most]:
        _show_evidence(out, evidence, result.verdict)
    for notice in result.notices:
        advice = f' Give --page "{notice.title}" to leave it out.' if notice.code == "own_sentence" else ""
        out.print(f"  Note: {notice.message}{advice}", style="yellow")
    out.print()


def _is_own(result: Result, evidence: Evidence) -> bool:
    """Whether it is from the article that holds the claim word for word, and so from no other article."""
    return any((each.code, each.title) == ("own_sentence", evidence.title) for each in result.notices)


def _meaning(result: Result) -> Text:
    if result.alarm:
        return Text.assemble(
            ("alarm", "bold reverse red"), ". Another article disagrees; either may be wrong."
        )
    if result.verdict is Verdict.SUPPORTS and any(_is_own(result, each) for each in result.evidence[:1]):
        return Text("an article has this very sentence, which settles nothing.")
    return Text(
        {
            Verdict.SUPPORTS: "another article agrees, which is no citation.",
            Verdict.REFUTES: "another article may disagree.",
            Verdict.NOT_ENOUGH_INFO: "no other article settles it.",
        }[result.verdict]
    )


def _show_evidence(out: Console, evidence: Evidence, verdict: Verdict) -> None:
    place = tidy(f"{evidence.title} § {evidence.section}" if evidence.section else evidence.title)
    nearest = "Nearest: " if verdict is Verdict.NOT_ENOUGH_INFO else ""
    out.print(Text.assemble("  ", nearest, (place, "cyan"), (_CITED[evidence.cited], "dim")))
    words = (difference.evidence for difference in evidence.differences)
    quotation = _marked(labelled(evidence, evidence.title), words, "")
    if out.is_terminal:
        out.print(Padding.indent(quotation, 4), soft_wrap=False)
    else:
        out.print(Text("    ") + quotation)
    for difference in evidence.differences:
        out.print(f'    The claim has "{difference.claim}" where this has "{difference.evidence}".')
    out.print(Text(f"    {tidy(evidence.url)}", "dim"))


def _marked(sentence: str, words: Iterable[str], style: str) -> Text:
    text = Text(sentence, style)
    for phrase in filter(None, words):
        text.highlight_regex(rf"(?<!\w){re.escape(phrase)}(?!\w)", "bold underline red")
    return text
