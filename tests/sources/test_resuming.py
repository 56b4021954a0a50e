"""Indexing in several processes, and going on after a kill."""

import signal
import subprocess
import sys

import pytest
from support.exports import export, page

from crosscheck.errors import InputError, LocalIndexError
from crosscheck.index import build
from crosscheck.index.build import IndexSummary, index_dumps
from crosscheck.index.entries import update_index
from crosscheck.sources.local import LocalIndex
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import Dialect

COUNT = 450
PAGES = [page(f"P{n}", f"Page {n} is here. It is short.", 2) for n in range(COUNT)]
# The last page is older than the first, and comes some checkpoints after it.
DUMP = export([*PAGES, page("P0", "It is outdated.", 1)])
WHOLE = IndexSummary(articles=COUNT, sentences=2 * COUNT, outdated=1)

KILLED = """
import os, pathlib, sys
from crosscheck.index import build

build.STEPS_A_CHECKPOINT, build.MIN_BYTES_FOR_WORKERS = 2, 0
dump, path = map(pathlib.Path, sys.argv[1:])
kill = lambda read, total: read > total / 2 and os.kill(os.getpid(), 9)
build.index_dumps([dump], path, build.Dialect(), kill, processes=2)
"""


@pytest.fixture
def dump(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "STEPS_A_CHECKPOINT", 2)
    (tmp_path / "dump.xml").write_bytes(DUMP)
    return tmp_path / "dump.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "index"


@pytest.fixture
def existing(path, tmp_path):
    (tmp_path / "old.xml").write_bytes(export([page("P1", "It is old."), page("Kept", "It stays.")]))
    index_dumps([tmp_path / "old.xml"], path, Dialect())


def steps_of_a_run(dump, path):
    steps = []
    assert index_dumps([dump], path, Dialect(), lambda *step: steps.append(step)) == WHOLE
    index = LocalIndex(path)
    for n in (0, 1, COUNT // 2, COUNT - 1):
        assert [each.text for each in index.article(f"P{n}").statements] == [
            f"Page {n} is here.",
            "It is short.",
        ]
    assert not (path / "crosscheck.draft").exists()
    return len(steps)


def interrupt(dump, path):
    def press(read, total):
        if read > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index_dumps([dump], path, Dialect(), press)


def test_a_killed_run_takes_its_workers_along_and_goes_on_from_its_checkpoint(dump, path):
    # The output is read to its end, which comes only when the workers have gone too.
    done = subprocess.run([sys.executable, "-c", KILLED, dump, path], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGKILL, done.stderr
    with pytest.raises(LocalIndexError, match="There is no index"):
        LocalIndex(path)
    assert steps_of_a_run(dump, path) == 3
    assert len(LocalIndex(path).titles()) == COUNT


def test_checkpoints_show_nothing_until_the_run_ends(dump, path, existing):
    reader = LocalIndex(path)
    interrupt(dump, path)
    assert (reader.titles(), reader.article("P1").revision) == (["Kept", "P1"], 1)
    assert steps_of_a_run(dump, path) == 3
    assert len(reader.titles()) == COUNT + 1


@pytest.mark.parametrize("change", ["dump", "index", "draft"])
def test_a_run_starts_again_after_a_change(dump, path, existing, change):
    interrupt(dump, path)
    if change == "dump":
        dump.write_bytes(DUMP + b"\n")
    elif change == "index":
        update_index(path, [Page(1, "Kept", 0, 9, text="It was edited.", saved_at=2e9)], "", Dialect())
    else:
        for file in (path / "crosscheck.draft").glob("*.term"):
            file.unlink()
    assert steps_of_a_run(dump, path) == 5
    assert LocalIndex(path).article("Kept").revision == (9 if change == "index" else 1)


def test_a_dump_that_breaks_after_a_checkpoint_leaves_nothing(dump, path):
    dump.write_bytes(DUMP[:-50])
    with pytest.raises(InputError, match="truncated"):
        index_dumps([dump], path, Dialect())
    assert not path.exists()


def test_a_replaced_segment_leaves_the_disk(dump, path):
    counts = []
    for _ in range(2):
        index_dumps([dump], path, Dialect())
        counts.append(len(list(path.rglob("*.store"))))
    assert counts == [3, 3]
