"""Results as CSV."""

import csv
import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from crosscheck.cli.output import use_utf8, without_direction_controls
from crosscheck.display import labelled
from crosscheck.errors import CrosscheckError
from crosscheck.results import Evidence, Result
from crosscheck.sides import SweepFinding
from crosscheck.statements import Claim
from crosscheck.text import tidy

COLUMNS = (
    *("id", "claim", "page", "verdict", "confidence", "conflict_score", "alarm"),
    *("evidence_title", "evidence_section", "evidence_text", "evidence_url", "differences"),
    *("notices", "error"),
)
# Of a result that has `within`.
COLUMNS_WITHIN = (*COLUMNS, "within_section", "within_text", "within_differences")
SIDE_COLUMNS = (
    *("finding", "conflict_score", "subject", "value", "odd", "title", "section", "text"),
    *("cited", "citation", "url", "edit_url"),
)
# Where the decimal mark is a comma, a spreadsheet splits cells at semicolons, so one may begin there too.
_FORMULA = re.compile(r'(^|;)(?="*[-=+@－＝＋＠])')


def print_header(columns: Sequence[str] = COLUMNS) -> None:
    """The file is UTF-8 whatever the locale. Excel believes that only after a byte-order mark."""
    use_utf8()
    with suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode) and not status.st_size:  # a program behind a pipe wants none
            sys.stdout.write("\ufeff")
    csv.writer(sys.stdout).writerow(columns)


def print_row(
    row_id: object, claim: Claim | None, outcome: Result | CrosscheckError, columns: Sequence[str]
) -> None:
    cells: dict[str, object] = {"id": row_id}
    if claim:
        cells |= {"claim": labelled(claim, claim.page), "page": claim.page}
    cells |= (
        _result_cells(outcome) if isinstance(outcome, Result) else {"error": f"{outcome.code}: {outcome}"}
    )
    _print_cells(columns, cells)
    sys.stdout.flush()


def print_findings(findings: Iterable[SweepFinding]) -> None:
    """A row for each side."""
    print_header(SIDE_COLUMNS)
    for number, finding in enumerate(findings, 1):
        shared = {
            "finding": number,
            "conflict_score": round(finding.conflict_score, 4),
            "subject": finding.subject,
        }
        for side in finding.sides:
            own = {name: getattr(side, name) for name in SIDE_COLUMNS if name not in shared}
            _print_cells(SIDE_COLUMNS, shared | own | {"text": labelled(side, side.title)})


def _print_cells(columns: Sequence[str], cells: Mapping[str, object]) -> None:
    csv.DictWriter(sys.stdout, columns).writerow({name: _cell(value) for name, value in cells.items()})


def _result_cells(result: Result) -> dict[str, object]:
    cells: dict[str, object] = {
        "verdict": result.verdict,
        "confidence": round(result.confidence, 4),
        "conflict_score": round(result.conflict_score, 4),
        "alarm": result.alarm,
        "page": result.page,
        "notices": " ".join(each.message for each in result.notices),
    }
    for first in result.evidence[:1]:
        cells |= {
            "evidence_title": f"Wikidata: {first.title}" if first.kind == "wikidata" else first.title,
            "evidence_section": first.section,
            "evidence_text": labelled(first, first.title),
            "evidence_url": first.url,
            "differences": _differences(first),
        }
    for first in (result.within or ())[:1]:
        cells |= {
            "within_section": first.section,
            "within_text": labelled(first, first.title),
            "within_differences": _differences(first),
        }
    return cells


def _differences(evidence: Evidence) -> str:
    return " | ".join(f"{each.claim} ≠ {each.evidence}" for each in evidence.differences)


def _cell(value: object) -> str:
    """An apostrophe makes a spreadsheet take what follows as text."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return _FORMULA.sub(r"\1'", tidy(without_direction_controls(text)))
