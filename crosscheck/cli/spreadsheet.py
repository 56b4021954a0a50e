"""Results as CSV."""

import csv
import json
import os
import re
import stat
import sys
from contextlib import suppress

from crosscheck.cli.output import without_direction_controls
from crosscheck.display import labelled
from crosscheck.errors import CrosscheckError
from crosscheck.results import Result
from crosscheck.statements import Claim
from crosscheck.text import tidy

COLUMNS = (
    *("id", "claim", "page", "verdict", "confidence", "conflict_score", "alarm"),
    *("evidence_title", "evidence_section", "evidence_text", "evidence_url", "differences"),
    *("notices", "error"),
)
# Where the decimal mark is a comma, a spreadsheet splits cells at semicolons, so one may begin there too.
_FORMULA = re.compile(r'(^|;)(?="*[-=+@－＝＋＠])')


def print_header() -> None:
    """The file is UTF-8 whatever the locale. Excel believes that only after a byte-order mark."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")
    with suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode) and not status.st_size:  # a program behind a pipe wants none
            sys.stdout.write("\ufeff")
    csv.writer(sys.stdout).writerow(COLUMNS)


def print_row(row_id: object, claim: Claim | None, outcome: Result | CrosscheckError) -> None:
    cells: dict[str, object] = {"id": row_id}
    if claim:
        cells |= {"claim": labelled(claim, claim.page), "page": claim.page}
    cells |= (
        _result_cells(outcome) if isinstance(outcome, Result) else {"error": f"{outcome.code}: {outcome}"}
    )
    csv.DictWriter(sys.stdout, COLUMNS).writerow({name: _cell(value) for name, value in cells.items()})
    sys.stdout.flush()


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
            "evidence_title": first.title,
            "evidence_section": first.section,
            "evidence_text": labelled(first, first.title),
            "evidence_url": first.url,
            "differences": " | ".join(f"{each.claim} ≠ {each.evidence}" for each in first.differences),
        }
    return cells


def _cell(value: object) -> str:
    """An apostrophe makes a spreadsheet take what follows as text."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return _FORMULA.sub(r"\1'", tidy(without_direction_controls(text)))
