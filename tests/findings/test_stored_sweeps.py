"""A sweep's findings through later sweeps and reviewers' decisions. The articles are invented."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select
from support import exports
from support.disagreements import (
    ARTICLES,
    BIRTH,
    FACTS,
    FIRST_LIT,
    HEIGHT,
    LAUNCH,
    LIGHT,
    LIST,
    PILOT,
    PORT,
    SHIP,
    YARD,
    Export,
)
from support.findings import finding, store
from support.review import copied_database

from crosscheck.errors import InputError
from crosscheck.findings import open_findings
from crosscheck.findings.audit import purge
from crosscheck.findings.decisions import OvertakenError, Reason, decide, set_skipped
from crosscheck.findings.labelled import labelled_rows
from crosscheck.findings.lifecycle import set_mark
from crosscheck.findings.queue import Filters, Kind, Queue, Stage, precision_of, stage_of
from crosscheck.findings.retention import expire
from crosscheck.findings.review import due_for_review
from crosscheck.findings.sweeps import Swept, Tally, store_sweep
from crosscheck.findings.tables import Finding, Status
from crosscheck.index.build import index_dumps
from crosscheck.wikitext import Dialect
from crosscheck_models.training.cases import labelled_case
from crosscheck_models.training.datasets import Data
from crosscheck_models.training.runner import Stages


@pytest.fixture
def export():
    return Export()


@pytest.fixture
def sqlite(tmp_path):
    return copied_database(tmp_path)


def stored(database):
    with database.reading() as session:
        return session.scalars(select(Finding).order_by(Finding.id)).all()


def stages(database):
    return [stage_of(each) for each in stored(database)]


def mark(database, number, status, reason=None, user="Ana"):
    found = stored(database)[number]
    decide(database, found, user, status, reason, marked_at=found.marked_at)


def listed(database, user=None, **filters):
    with database.reading() as session:
        queue = Queue(session, Filters(**filters), user)
        found = queue.findings(0, 99)
        assert [queue.position(each) for each in found] == list(range(len(found)))
        assert queue.counts()[filters.get("stage", Stage.OPEN)] == len(found)
        return [each.conflict_score for each in found]


def test_a_finding_keeps_all_its_sides_and_is_stored_once(database, export):
    assert export.store(database, *FACTS) == Tally(new=4)
    assert export.store(database, *FACTS) == Tally(kept=4)
    launch, *_, birth = stored(database)
    assert [(side.title, side.is_odd) for side in launch.sides] == [
        *((SHIP, True), (YARD, False), (LIST, False), (PORT, False))
    ]
    assert "The Yards of Vessby" in launch.sides[1].context["citation"]
    assert (launch.is_living, birth.is_living) == (False, True)


def test_an_index_without_categories_vouches_for_nobody(sqlite, export):
    found = export.finding(*LAUNCH)
    old = replace(found, sides=tuple(replace(side, section_number=None) for side in found.sides))
    store_sweep(sqlite, [old], Swept(None, export.revisions.get))
    assert stored(sqlite)[0].is_living


def test_the_bot_and_the_gadget_leave_them_alone(sqlite, export, monkeypatch):
    export.store(sqlite, *FACTS)
    monkeypatch.setattr("crosscheck.findings.retention.FINDING_SECONDS", -1)
    expire(sqlite)
    assert (due_for_review(sqlite), open_findings(sqlite).findings) == ([], [])
    assert stages(sqlite) == [Stage.OPEN] * 4


def test_a_finding_closes_itself_and_reopens(database, export):
    export.store(database, LAUNCH, FIRST_LIT)
    old = Export()
    export.replace(PORT, "1868", "1886")
    assert export.store(database, LAUNCH) == Tally(kept=1, closed=1)
    assert stored(database)[0].sides[3].revision == export.revisions[PORT]
    old.store(database, LAUNCH, FIRST_LIT)
    assert stages(database) == [Stage.OPEN, Stage.RESOLVED]
    export.replace(PORT, "1886", "1868")
    export.store(database, LAUNCH, FIRST_LIT)
    assert stages(database) == [Stage.OPEN, Stage.OPEN]


def test_only_a_sweep_that_would_have_found_it_closes_it(sqlite, export):
    export.store(sqlite, FIRST_LIT)
    export.store(sqlite, covers=None)
    export.store(sqlite, covers=lambda title: title == SHIP)
    export.store(sqlite, min_score=0.95)
    Export({PORT: ARTICLES[PORT]}, {PORT: 999}).store(sqlite)

    def killed():
        yield export.finding(*LAUNCH)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store_sweep(sqlite, killed(), Swept(lambda _: True, export.revisions.get))
    assert stages(sqlite) == [Stage.OPEN]
    export.store(sqlite, covers=lambda title: title == PORT)
    assert stages(sqlite) == [Stage.RESOLVED]


def test_a_dismissal_holds_until_the_values_change(database, export):
    export.store(database, LAUNCH)
    mark(database, 0, Status.FALSE_ALARM, Reason.OTHER_TIME)
    export.replace(SHIP, "18 February 1916", "February 18, 1916")
    export.replace(YARD, "was launched", "went down the slip")
    restyled = (SHIP, 0.5, (SHIP, "February 18, 1916", 0), (YARD, "18 February 1915", 1))
    assert export.store(database, restyled) == export.store(database, restyled) == Tally(dismissed=1)
    assert export.store(database) == Tally()
    export.replace(SHIP, "February 18, 1916", "February 18, 1917")
    assert export.store(database, (SHIP, 0.9, (SHIP, "February 18, 1917", 0), *LAUNCH[3:])) == Tally(new=1)
    assert stages(database) == [Stage.FALSE_ALARM, Stage.OPEN]


def test_a_dismissal_follows_a_move_but_not_to_a_third_value(sqlite, export):
    export.store(sqlite, FIRST_LIT, LAUNCH)
    mark(sqlite, 0, Status.FALSE_ALARM, Reason.MISREAD)
    mark(sqlite, 1, Status.FALSE_ALARM, Reason.MISREAD)
    export.articles["Norrhead Light"], export.revisions["Norrhead Light"] = ARTICLES[LIGHT], 200
    export.replace(LIST, "18 February 1915", "18 February 1951")
    moved = ("Norrhead Light", 0.9, FIRST_LIT[2], ("Norrhead Light", "1886", 1))
    assert export.store(sqlite, moved, (*LAUNCH[:4], (LIST, "18 February 1951", 2))) == Tally(
        new=1, dismissed=1
    )


def test_another_fact_with_the_same_values_is_not_dismissed(sqlite):
    export = Export(
        {"A": "It opened in 1915. It closed in [[1915]] too.", "B": "A opened in 1916. A shut in 1916."}
    )
    opened, closed = (
        ("A", 0.8, ("A", "1915", 0), ("B", "1916", 1)),
        ("A", 0.9, ("A", "1915 too", 0), ("B", "shut in 1916", 1)),
    )
    export.store(sqlite, opened)
    mark(sqlite, 0, Status.FALSE_ALARM, Reason.MISREAD)
    assert export.store(sqlite, closed, opened) == Tally(new=1, dismissed=1)
    assert stored(sqlite)[1].claim.text == "It closed in 1915 too."


def test_an_open_finding_follows_its_value_and_its_sides(sqlite, export):
    export.store(sqlite, FIRST_LIT, LAUNCH)
    export.replace(PORT, "1868", "1869")
    assert export.store(sqlite, (LIGHT, 0.9, (PORT, "1869", 0), FIRST_LIT[3]), LAUNCH[:4]) == Tally(kept=2)
    assert [[side.words for side in each.sides] for each in stored(sqlite)] == [
        *([["1869"], ["1886"]], [["18 February 1916"], ["18 February 1915"]])
    ]


def test_a_fix_is_believed_until_newer_text_says_otherwise(database, export):
    export.store(database, LAUNCH, FIRST_LIT)
    mark(database, 0, Status.FIXED)
    mark(database, 1, Status.FIXED)
    export.store(database, LAUNCH, FIRST_LIT)
    assert listed(database, stage=Stage.FIXED) == [0.9, 0.97]
    export.replace(PORT, "1868", "1886")
    export.store(database, LAUNCH)
    assert (listed(database), listed(database, stage=Stage.FIXED)) == ([0.97], [0.9])
    assert [each.status for each in stored(database)] == [Status.OPEN, Status.FIXED]


def test_purged_text_does_not_come_back_from_the_same_export(sqlite, export):
    export.store(sqlite, LAUNCH)
    purge(sqlite, stored(sqlite)[0])
    export.store(sqlite, LAUNCH)
    [hidden] = stored(sqlite)
    assert (hidden.subject, [side.context for side in hidden.sides]) == (None, [None] * 4)
    with open(sqlite.url.database, "rb") as file:  # noqa: PTH123
        assert b"largest vessel" not in file.read()


@pytest.mark.parametrize("status", [Status.OPEN, Status.FALSE_ALARM])
def test_what_an_edit_has_raised_is_not_listed_twice(sqlite, export, status):
    ours, theirs = export.finding(*FIRST_LIT).sides
    sides = {"page": PORT, "claim": ours.text, "evidence_title": LIGHT, "evidence_text": theirs.text}
    store(sqlite, finding(status=status, differences=[["1868", "1886"]], **sides))
    export.store(sqlite, FIRST_LIT)
    assert [each.status for each in stored(sqlite)] == [status, Status.DUPLICATE]


def test_filters(database, export, monkeypatch):
    monkeypatch.setattr("crosscheck.findings.queue.FEW_ARTICLES", 2)
    export.store(database, *FACTS, category="Vessby")
    store(database, finding(), finding(conflict_score=0.6, evidence_kind="wikidata", evidence_title="Q1"))
    assert listed(database) == [0.97, 0.94, 0.9, 0.8, 0.7, 0.6]
    assert {kind: listed(database, kind=kind) for kind in Kind if kind != Kind.PROSE} == {
        Kind.ARTICLES: [0.97, 0.94, 0.9, 0.7],
        Kind.WITHIN: [0.8],
        Kind.WIKIDATA: [0.6],
        Kind.INFOBOX: [0.97, 0.9, 0.8],
        Kind.TABLE: [0.97],
        Kind.EDIT: [0.94, 0.6],
        Kind.SWEEP: [0.97, 0.9, 0.8, 0.7],
    }
    assert listed(database, article=PORT) == listed(database, article="port of") == [0.97, 0.9]
    assert listed(database, category="Invented ships") == listed(database, category="SHIPS") == [0.97]
    assert listed(database, category="Vessby", article=LIGHT, kind=Kind.ARTICLES) == [0.9]
    assert listed(database, article="vessby") == [0.97, 0.9, 0.7]
    assert listed(database, article="%") == listed(database, category="_") == []
    export.replace(PILOT, "Living people", "Sailors")
    export.store(database, *FACTS)
    assert (listed(database, category="Living people"), listed(database, category="Sailors")) == ([], [0.7])
    assert stored(database)[3].is_living


def test_a_reviewer_cannot_overwrite_a_decision_unseen(database, export):
    export.store(database, LAUNCH)
    [seen] = stored(database)
    for _ in range(2):
        decide(database, seen, "Ana", Status.FALSE_ALARM, Reason.MISREAD, marked_at=None)
    with pytest.raises(OvertakenError):
        decide(database, seen, "Ben", Status.FIXED, marked_at=None)
    with pytest.raises(InputError, match="needs a reason"):
        mark(database, 0, Status.FALSE_ALARM)
    [seen] = stored(database)
    set_mark(database, seen.token, Status.FIXED, at=seen.marked_at + 3600)  # on a wiki whose clock is ahead
    mark(database, 0, Status.OPEN, user="Ben")
    assert (stages(database), stored(database)[0].mark) == ([Stage.OPEN], None)


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.sampled_from(["fixed", "false_alarm", "open", "skipped"])), max_size=8
    )
)
def test_the_queue_shows_each_findings_last_decision(tmp_path_factory, steps):
    database, expected = copied_database(tmp_path_factory.mktemp("queue")), ["open"] * 4
    Export().store(database, *FACTS)
    for number, stage in steps:
        if stage != "skipped":
            mark(database, number, Status(stage), Reason.MISREAD if stage == "false_alarm" else None)
        elif expected[number] == "open":
            set_skipped(database, stored(database)[number], "Ana", is_skipped=True)
        else:
            continue
        expected[number] = stage
    for stage in Stage:
        scores = [fact[1] for fact, each in zip(FACTS, expected, strict=True) if each == stage]
        assert sorted(listed(database, "Ana", stage=stage)) == sorted(scores)
    assert len(listed(database, "Ben")) == expected.count("open") + expected.count("skipped")
    with database.reading() as session:
        tally = precision_of(Queue(session, Filters(), None).counts())
    assert (tally.fixed, tally.false_alarms) == (expected.count("fixed"), expected.count("false_alarm"))


def test_decisions_are_rows_that_training_takes(sqlite, export, models, tmp_path):
    export.store(sqlite, LAUNCH, FIRST_LIT, BIRTH, HEIGHT)
    for number in (0, 2, 3):
        mark(sqlite, number, Status.FIXED)
    mark(sqlite, 1, Status.FALSE_ALARM, Reason.OTHER_SUBJECT)
    mark(sqlite, 3, Status.OPEN)
    fixed, dismissed = labelled_rows(sqlite)
    assert (fixed["reason"], dismissed["reason"]) == (None, "other_subject")
    (tmp_path / "edits.jsonl").write_text(f"{json.dumps(fixed)}\n{json.dumps(dismissed)}\n")
    (tmp_path / "fever.jsonl").touch()
    fixed, dismissed = Data(tmp_path).edits
    assert (fixed.page, fixed.conflict, fixed.kind) == (SHIP, True, "date")
    assert fixed.to_claim().text == "SS Halcyon was launched on 18 February 1916."
    assert [each.title for each in fixed.evidence] == [YARD, LIST, PORT]
    assert (dismissed.page, dismissed.conflict, dismissed.kind) == (PORT, False, "lookalike")
    (tmp_path / "wiki.xml").write_bytes(exports.export(exports.page(*each) for each in ARTICLES.items()))
    index_dumps([tmp_path / "wiki.xml"], tmp_path / "index", Dialect())
    stages = Stages(tmp_path / "index", models, tmp_path / "cache")
    assert [max(labelled_case(stages, (row, None)).labels) for row in (fixed, dismissed)] == [1, 0]
