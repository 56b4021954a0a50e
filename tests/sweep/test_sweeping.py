"""What `crosscheck sweep` finds, and what work it spares itself."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fleet import CLASS, CORRECTED, PAGES, RIGHT, SECOND_WRONG, WRONG, index_pages, run, subjects, swept
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.index import subjects as by_subject
from crosscheck.join.selection import worth_joining
from crosscheck.language import ENGLISH
from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Passage, Statement
from crosscheck.sweep import run as stages
from crosscheck.sweep.joining import Joining, Scored, SidePlace
from crosscheck.sweep.merging import Merged
from crosscheck.sweep.state import open_state

ALL = ["Ada Voss", "MV Aurelia", "Skerrow Light"]


@pytest.fixture
def joined(monkeypatch):
    """The titles of the subjects that are joined."""
    titles, join = [], Joining.__call__
    monkeypatch.setattr(
        Joining,
        "__call__",
        lambda self, batch: titles.extend(each.title for each in batch) or join(self, batch),
    )
    return titles


def test_it_finds_each_fact_once_the_surest_first(fleet):
    findings = swept(fleet)
    assert subjects(findings) == ALL
    scores = [each["conflict_score"] for each in findings]
    assert scores == sorted(scores, reverse=True)
    assert swept(fleet, "--limit", 2) == findings[:2]


def test_a_finding_has_every_side_and_marks_the_odd_one(fleet):
    (finding,) = swept(fleet, "--category", "Ferries")
    sides = {each["title"]: each for each in finding["sides"]}
    assert {title: (each["value"], each["odd"]) for title, each in sides.items()} == {
        CLASS: (WRONG, True),
        "MV Aurelia": (RIGHT, False),
        "Dunmere Yard": ("June 17, 1922", False),  # through a redirect
        "Tellby Quay": ("June 17, 1922", False),
    }
    assert len({each["group"] for each in sides.values()}) == 2
    yard, cell = sides["Dunmere Yard"], sides[CLASS]
    assert (yard["cited"], yard["citation"]) == (True, "Yard book, p. 9.")
    assert yard["url"] == "https://wiki.example/w/index.php?oldid=1#Work"
    assert yard["edit_url"] == "https://wiki.example/w/index.php?title=Dunmere_Yard&action=edit&section=1"
    assert yard["differences"] == [{"claim": WRONG, "evidence": "June 17, 1922"}]
    assert (cell["kind"], cell["field"], cell["categories"]) == ("table", "Launched", ["Ship classes"])
    assert [each["label"] for each in cell["context"]["parts"]] == [
        "Ship",
        "Laid down",
        "Launched",
        "Completed",
    ]
    assert "wording" not in cell


def test_in_a_tie_no_side_is_odd_and_a_living_person_is_known(fleet):
    (finding,) = swept(fleet, "--titles", "-", input="Ada Voss")
    assert [(each["odd"], each["living"]) for each in finding["sides"]] == [(False, True)] * 2


def test_a_category_reaches_as_deep_as_it_is_told(fleet):
    assert (
        "Try a greater --depth"
        in run("sweep", "--index", fleet, "--category", "Transport", "--depth", 1).stderr
    )
    for name, depth in (("category:transport", 2), ("[[:Category:Ships]]", 99)):
        assert subjects(swept(fleet, "--category", name, "--depth", depth)) == ["MV Aurelia"]


@pytest.mark.parametrize(
    "text",
    [
        "Skerrow\nTellby Quay",
        "\ufeff\r\nskerrow \r\n\r\nTellby_Quay\r\n",
        "* [[Skerrow]]\n#[[Tellby Quay|the quay]]",
        'Skerrow\t12\n"Tellby Quay",\n,',
        "https://wiki.example/wiki/Skerrow\n- Tellby Quay",
    ],
)
def test_titles_give_what_a_whole_sweep_finds_in_them(fleet, tmp_path, text):
    (tmp_path / "titles.txt").write_bytes(text.encode())
    whole = [each for each in swept(fleet) if each["subject"] != "Ada Voss"]
    assert swept(fleet, "--titles", tmp_path / "titles.txt", "--state", tmp_path / "new") == whole


def test_an_unknown_title_is_named(fleet):
    result = run("sweep", "--index", fleet, "--titles", "-", input="Skerrow\nAtlantis")
    assert (result.exit_code, "no article for 1 title: 'Atlantis'" in result.stderr) == (0, True)


def test_it_goes_on_where_it_was_stopped(fleet, joined, monkeypatch):
    monkeypatch.setattr(stages, "BATCH_SIZE", 1)
    join = Joining.__call__

    def stopping(self, batch):
        if len(joined) == 5:
            raise KeyboardInterrupt
        return join(self, batch)

    with monkeypatch.context() as patch:
        patch.setattr(Joining, "__call__", stopping)
        assert run("sweep", "--index", fleet).exit_code == 1
    assert subjects(swept(fleet)) == ALL
    assert len(joined) == len(set(joined)) > 5


def test_after_an_update_only_what_changed_is_redone(own_fleet, joined, tmp_path):
    swept(own_fleet)
    joined.clear()
    swept(own_fleet)
    assert joined == []
    index_pages(own_fleet, SECOND_WRONG, revision=2)
    assert subjects(swept(own_fleet)) == sorted([*ALL, "MV Borealis"])
    assert sorted(joined) == [CLASS, "Dunmere Yard", "MV Borealis"]
    index_pages(own_fleet, CORRECTED | {"Marlund coast": "The coast is rocky."}, revision=3)
    findings = swept(own_fleet)
    assert subjects(findings) == ["Ada Voss", "MV Borealis"]
    assert findings == swept(own_fleet, "--state", tmp_path / "new")


def test_another_rate_is_not_answered_from_saved_work(fleet, joined):
    swept(fleet)
    count = len(joined)
    swept(fleet, "--false-alarm-rate", "2%")
    assert len(joined) == 2 * count


def test_processes_find_the_same(fleet, tmp_path, monkeypatch):
    alone = swept(fleet, "--threads", 1)
    monkeypatch.setattr(stages, "MIN_SIZE_FOR_WORKERS", 0)
    monkeypatch.setattr(stages, "BATCH_SIZE", 5)
    assert swept(fleet, "--threads", 2, "--state", tmp_path / "new") == alone


def test_a_hub_is_heard_of_only_from_articles_that_it_links_to(fleet, monkeypatch):
    def speakers():
        return {each.title for each in LocalIndex(fleet).passages_about("Aurelia (ferry)")}

    assert speakers() == {"MV Aurelia", CLASS, "Dunmere Yard", "Tellby Quay"}
    monkeypatch.setattr(by_subject, "MAX_SPOKEN_OF", 4)
    assert speakers() == {"MV Aurelia", CLASS, "Dunmere Yard"}


@pytest.mark.parametrize(
    ("title", "texts", "kept"),
    [
        ("Skerrow Light", [f"Quill built its granite tower {n} m tall." for n in (8, 9)] + ["It is red."], 2),
        ("Skerrow Light", ["The Skerrow Light is 9 m tall.", "It guided 8 ships."], 0),
        ("Skerrow Light", ["The Skerrow Light is 9 m tall.", "It is red."], 0),
        ("Gun (ship)", [f"Quill built her bronze gun {n} m long amidships." for n in (8, 9)], 0),
        ("Siege of Tellby", ["The siege of Tellby ended on 4 May 1801.", "It was lifted on May 5, 1801."], 2),
        ("0", ["It is 9 m tall.", "It is blue."], 1),
    ],
)
def test_a_link_alone_joins_only_figures_and_only_under_a_name(title, texts, kept):
    passages = [
        Passage(str(n), 1, "", 0, Statement(text, links=(title,)), "") for n, text in enumerate(texts)
    ]
    assert len(worth_joining(title, passages, ENGLISH)) == kept


def test_an_index_is_read_in_pages(fleet, monkeypatch):
    monkeypatch.setattr(by_subject, "PAGES_AT_ONCE", 3)
    with LocalIndex(fleet).by_subject() as index:
        titles = [page.title for page, _ in index.articles()]
    assert sorted(titles) == sorted(title for title, text in PAGES.items() if "#REDIRECT" not in text)


def test_an_index_of_format_1_is_swept_as_far_as_it_can_be(tmp_path):
    index = shutil.copytree(Path(__file__).parent.parent / "released" / "index-1", tmp_path / "index")
    result = run("sweep", "--index", index)
    assert (result.exit_code, "run crosscheck index on the export again" in result.stderr) == (0, True)


def test_the_sample_wiki_has_something_to_find():
    result = run("sweep")
    assert re.search(r"Found [1-9]\d* disagreement", result.stderr)
    assert result.stdout.startswith("1. ")


def test_a_state_is_never_another_sweeps_or_another_file(fleet, tmp_path):
    def refusal(path):
        result = run("sweep", "--index", fleet, "--state", path)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        return result.stderr

    with open_state(tmp_path / "busy"):
        assert "Another sweep" in refusal(tmp_path / "busy")
    (tmp_path / "notes").write_text("Notes\n" * 100)
    assert "give --state a new path" in refusal(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "Notes\n" * 100
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE conflicts (x)")
    assert "some other database" in refusal(tmp_path / "other")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--json", "--csv"], 2, "only one of"),
        (["--category", "A", "--titles", "-"], 2, "not both"),
        (["--depth", "1"], 2, "needs --category"),
        (["--method", "gplsi"], 2, "cannot sweep"),
        (["--category", "Nowhere"], 1, 'no category "Nowhere"'),
        (["--titles", "-"], 1, "no article with any of the titles"),
        (["--html", "nowhere/report.html"], 1, "no such folder"),
        (["--db", "findings"], 1, "not a URL"),
        (["--broker", "amqp://127.0.0.1"], 1, "must be Redis"),
    ],
)
def test_a_mistake_is_named_before_any_work(fleet, joined, arguments, status, message):
    result = run("sweep", "--index", fleet, *arguments, input="")
    assert (result.exit_code, result.stdout, joined) == (status, "", [])
    assert message in result.stderr


_SIDES = st.lists(
    st.builds(SidePlace, st.sampled_from("ABC"), st.integers(0, 3), st.just("1")),
    min_size=2,
    max_size=4,
    unique=True,
)


@given(st.lists(_SIDES, max_size=8))
def test_merging_loses_no_side_and_repeats_none(conflicts):
    scored = [Scored(1 - number / 10, "A", sides) for number, sides in enumerate(conflicts)]
    with closing(sqlite3.connect(":memory:")) as state:
        merged = list(Merged(state, scored, lambda _title: True))
    assert sorted(side for each in merged for side in each.sides) == sorted(
        {s for each in conflicts for s in each}
    )
    pairs = {each.score: each.sides[:2] for each in scored}
    assert all(each.sides[:2] == pairs[each.score] for each in merged)
