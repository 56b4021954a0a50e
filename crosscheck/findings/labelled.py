"""Decisions as the labelled rows that `crosscheck-models train` takes in edits.jsonl."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from crosscheck.findings.database import Database
from crosscheck.findings.decisions import standing_decision
from crosscheck.findings.queue import Kind, Stage, stage_of
from crosscheck.findings.quotes import Quote
from crosscheck.findings.surroundings import Surroundings
from crosscheck.findings.tables import Finding
from crosscheck.findings.values import value_groups
from crosscheck.language import ENGLISH, Date, Language, Name, Quantity
from crosscheck.wiki.client import batches

_ROWS_AT_ONCE = 500
_LABELS = {Stage.FIXED: "CONFLICT", Stage.FALSE_ALARM: "OK"}
_KINDS: dict[type, str] = {Date: "date", Quantity: "quantity", Name: "name"}


def labelled_rows(database: Database, language: Language = ENGLISH) -> Iterator[dict[str, Any]]:
    """One for each mark that stands, wherever it was made. None names a reviewer or quotes on the living."""
    query = select(Finding.id).where(Finding.mark.is_not(None), ~Finding.is_living).order_by(Finding.id)
    with database.reading() as session:
        ids = session.scalars(query).all()
    for batch in batches(ids, _ROWS_AT_ONCE):
        with database.reading() as session:
            findings = session.scalars(
                select(Finding).where(Finding.id.in_(batch)).order_by(Finding.id)
            ).all()
            decisions = [standing_decision(session, each) for each in findings]
        for finding, decision in zip(findings, decisions, strict=True):
            if label := _LABELS.get(stage_of(finding)):
                yield _row(finding, label, language) | {"reason": decision and decision.reason}


def _row(finding: Finding, label: str, language: Language) -> dict[str, Any]:
    (claim, *_), *rivals = value_groups(finding)
    slot = Quote(claim.title, claim.statement, next(iter(claim.words), ""), language).slot
    # Training compares what the models read, which for a field is its wording.
    return {
        "id": f"review-{finding.token}",
        "page": claim.title,
        "section": claim.section,
        "context": Surroundings.from_json(claim.context).before or None if claim.context else None,
        "claim": claim.statement.sentence,
        "subject": claim.subject,
        "cited": claim.cited,
        "replaces": None,
        "label": label,
        "kind": "lookalike" if label == "OK" else _KINDS.get(type(slot and slot.value), "polarity"),
        "evidence": [
            {"title": side.title, "text": side.statement.sentence}
            for group in rivals
            for side in group
            if side.kind != Kind.WIKIDATA
        ],
    }
