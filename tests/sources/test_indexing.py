import bz2
import gzip
import io
import json
import lzma
import signal
import subprocess
import sys
import tracemalloc
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support.exports import export, history, page, revision

from crosscheck.cli import main
from crosscheck.errors import CrosscheckError, InputError, LocalIndexError
from crosscheck.index import queries
from crosscheck.index.build import IndexSummary, index_dumps
from crosscheck.sources.local import MAX_PASSAGES, LocalIndex
from crosscheck.sources.sample import sample_source
from crosscheck.statements import Claim
from crosscheck.wiki.exports import Export, script_url
from crosscheck.wikitext import Dialect

OLD = export([page("Tower", "The café tower is old.\n\nIt leans to the east.")])
NEW = export(
    [page("Tower", "The tower is new.", 2), *(page(f"P{n}", f"Filler {n} here.") for n in range(300))]
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "wiki.index"


SUFFIXES = {b"BZ": ".bz2", b"\x1f\x8b": ".GZ", b"\xfd7": ".xz", b"PK": ".zip", b"7z": ".7z"}


def zipped(*members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return file.getvalue()


def index(path, *dumps, on_progress=None):
    files = [path.with_name(f"dump{n}.XML{SUFFIXES.get(each[:2], '')}") for n, each in enumerate(dumps)]
    for file, dump in zip(files, dumps, strict=True):
        file.write_bytes(dump)
    return index_dumps(files, path, Dialect(), on_progress)


def said(path, title="Tower"):
    return " ".join(sentence.text for sentence in LocalIndex(path).article(title).statements)


@pytest.mark.parametrize(
    "dump",
    [
        bz2.compress(OLD),
        bz2.compress(OLD[:200]) + bz2.compress(OLD[200:]),
        gzip.compress(OLD),
        lzma.compress(OLD),
        zipped(("wiki.xml", OLD), ("__MACOSX/._wiki.xml", b"")),
        OLD.replace(b'lang="en"', b'lang="en-GB"').replace(b"</page>", b"<upload /></page>"),
        b"\xef\xbb\xbf" + OLD.replace(b"\n", b"\r\n"),
        OLD.decode().encode("utf-16"),
        b'<?xml version="1.0" encoding="ISO-8859-1"?>' + OLD.decode().encode("latin-1"),
    ],
    ids=["bz2", "multistream", "gz", "xz", "zip", "variant", "bom-crlf", "utf-16", "latin-1"],
)
def test_a_dump_is_read_however_it_was_saved(path, dump):
    index(path, dump)
    assert said(path) == "The café tower is old. It leans to the east."


def test_the_summary_counts_every_page(path):
    pages = [
        page("Tower", "It is tall. It is old.", 5),
        page("Tower", "It is a plan.", 4),
        page("Spire", "#REDIRECT [[Tower]]"),
        page("Turm", "#WEITERLEITUNG [[Tower]]").replace("</id>", '</id><redirect title="Tower" />', 1),
        page("Towers", "Towers may refer to several things. {{disambiguation}}"),
        page("Talk:Tower", "Is it tall?", namespace=1),
        history("Data", revision('{"a": "It is JSON."}', model="json")),
        page("Nested", "{{a|" * 5000 + "}}" * 5000),
        page("Blank", ""),
    ]
    assert index(path, export(pages)) == IndexSummary(
        articles=2, sentences=2, redirects=2, disambiguations=1, unreadable=2, outdated=1, other_namespaces=1
    )
    assert LocalIndex(path).titles() == ["Blank", "Tower"]
    assert LocalIndex(path).resolve(["Turm"]) == {"Turm": "Tower"}


def test_progress_runs_through_all_the_bytes(path):
    seen = []
    index(path, NEW, gzip.compress(OLD), on_progress=lambda *step: seen.append(step))
    total = len(NEW) + len(gzip.compress(OLD))
    assert seen == sorted(seen)
    assert seen[0][0] < len(NEW)
    assert seen[-1] == (total, total)


@settings(max_examples=8)
@given(order=st.permutations(range(1, 6)), cut=st.integers(1, 4), together=st.booleans())
def test_the_latest_revision_wins_in_any_order(tmp_path_factory, order, cut, together):
    path = tmp_path_factory.mktemp("order") / "index"
    revisions = [revision(f"The tower has {n} bells.", n) for n in order]
    dumps = [export([history("Tower", *part)]) for part in (revisions[:cut], revisions[cut:])]
    for run in [dumps] if together else [dumps[:1], dumps[1:]]:
        index(path, *run)
    assert said(path) == "The tower has 5 bells."


def test_imported_history_and_hidden_text_are_not_the_latest(path):
    hidden = revision("", 8).replace('<text xml:space="preserve">', '<text deleted="deleted">')
    revisions = revision("It is current.", 7), revision("It was imported.", 99, minute=1), hidden
    index(path, export([history("Tower", *revisions)]))
    assert said(path) == "It is current."


def test_the_same_revision_again_replaces_it(path):
    index(path, OLD, OLD)
    index(path, export([page("Tower", "The tower was read again.")]))
    assert said(path) == "The tower was read again."
    assert LocalIndex(path).titles() == ["Tower"]


def test_an_older_dump_does_not_bring_an_article_back(path):
    index(path, export([page("Tower", "#REDIRECT [[Spire]]", 2)]))
    assert index(path, OLD).outdated == 1
    assert LocalIndex(path).candidates(Claim("The tower is old.")).passages == ()


DAMAGED = {
    "cut xml": (NEW[:-500], "truncated"),
    "no closing tag": (NEW.removesuffix(b"</mediawiki>\n"), "truncated"),
    "cut bz2": (bz2.compress(NEW)[:-20], "truncated"),
    "cut gz": (gzip.compress(NEW)[:-500], "truncated"),
    "gz without checksum": (gzip.compress(NEW)[:-4], "truncated"),
    "two exports joined": (NEW + NEW, "junk after"),
    "empty": (b"", "not XML"),
    "7z": (b"7z\xbc\xaf\x27\x1c" + bytes(600), r"is a \.7z archive. Unpack it"),
    "two in a zip": (zipped(("a.xml", NEW), ("b.xml", NEW)), r"holds 2 \.xml files"),
    "cut xz": (lzma.compress(NEW)[:-20], "truncated"),
    "html": (b"<html><body>Not found</body></html>", "not a MediaWiki export"),
    "stub": (export([page("Tower", "", 2)]).replace(b'xml:space="preserve"', b'bytes="17"'), "stub dump"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_bad_dump_changes_nothing(path, name):
    dump, cause = DAMAGED[name]
    with pytest.raises(InputError, match=cause) as failure:
        index(path, dump)
    assert "\n" not in str(failure.value)
    assert not path.exists()

    index(path, OLD)
    with pytest.raises(InputError, match=cause):
        index(path, NEW, dump)
    assert LocalIndex(path).titles() == ["Tower"]
    assert "is old" in said(path)


def test_an_incomplete_page_is_named_and_the_rest_indexed(path, tmp_path):
    index(path, OLD)
    pages = [
        page("Tower", "", 2).replace('xml:space="preserve"', 'bytes="17"'),
        page("Spire", "It is thin.", 3).replace("<id>3</id>", ""),
        page("Gate", "It is wide.", 4).replace("<id>4</id>", "<id />"),
        page("", "It has no name.", 5),
        page("Mill", "It turns.", 6).replace("<id>1</id>", ""),
    ]
    dump = write(tmp_path / "partial.xml", export(pages))
    result = CliRunner().invoke(main, ["index", str(dump), "--index", str(path), "--json"])
    assert (result.exit_code, json.loads(result.stdout)["incomplete"]) == (0, 4)
    assert "Skipped Tower: the export has no text" in result.stderr
    assert "Skipped Spire: the export has no revision id" in result.stderr
    assert (said(path, "Mill"), said(path)) == ("It turns.", "The café tower is old. It leans to the east.")


def test_another_language_is_refused_by_name(path):
    with pytest.raises(CrosscheckError, match="German"):
        index(path, OLD, NEW.replace(b'lang="en"', b'lang="de"'))
    assert not path.exists()


def test_a_packed_export_under_a_plain_name_is_explained(path, tmp_path):
    with pytest.raises(InputError, match="whose name says how it is packed"):
        index_dumps([write(tmp_path / "wiki.xml", bz2.compress(OLD))], path, Dialect())


def test_a_missing_dump_or_a_folder_is_named(path, tmp_path):
    with pytest.raises(InputError, match=r"absent\.xml: No such file"):
        index_dumps([tmp_path / "absent.xml"], path, Dialect())
    with pytest.raises(InputError, match="is not a file"):
        index_dumps([tmp_path], path, Dialect())


def test_an_interrupted_run_can_be_repeated(path):
    def interrupt(read, total):
        raise KeyboardInterrupt

    index(path, OLD)
    with pytest.raises(KeyboardInterrupt):
        index(path, NEW, on_progress=interrupt)
    assert "is old" in said(path)
    index(path, NEW)
    assert "is new" in said(path)


def test_a_killed_run_leaves_the_index_as_it_was(path, tmp_path):
    (tmp_path / "new.xml").write_bytes(NEW)
    script = (
        "import os, pathlib, sys; from crosscheck.index.build import Dialect, index_dumps; "
        "dump, path = map(pathlib.Path, sys.argv[1:]); "
        "index_dumps([dump], path, Dialect(), lambda read, total: read == total and os.kill(os.getpid(), 9))"
    )
    command = [sys.executable, "-c", script, tmp_path / "new.xml", path]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    with pytest.raises(LocalIndexError, match="There is no index"):
        LocalIndex(path)
    index(path, OLD)
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert "is old" in said(path)


def test_one_writer_at_a_time_while_readers_go_on(path, tmp_path):
    index(path, OLD)
    (tmp_path / "other.xml").write_bytes(OLD)
    reader, seen = LocalIndex(path), []

    def meanwhile(read, total):
        if not seen:
            seen.append(reader.article("Tower").revision)
            with pytest.raises(LocalIndexError, match="Another process is writing"):
                index_dumps([tmp_path / "other.xml"], path, Dialect())

    index(path, NEW, on_progress=meanwhile)
    assert [*seen, reader.article("Tower").revision] == [1, 2]


def test_other_files_are_left_alone(path):
    path.mkdir()
    (path / "notes.txt").write_text("mine")
    for target in (path, path / "notes.txt"):
        with pytest.raises(LocalIndexError, match="is not an index"):
            index_dumps([write(path.with_name("old.xml"), OLD)], target, Dialect())
    assert [(each.name, each.read_text()) for each in path.iterdir()] == [("notes.txt", "mine")]


@pytest.mark.parametrize("content", ['{"theme": "dark"}', '{"format": 3}', "[]"])
def test_another_programs_file_of_our_name_is_no_index(path, content):
    path.mkdir()
    (path / "crosscheck.json").write_text(content)
    for use, message in (
        (lambda: LocalIndex(path), "There is no index"),
        (lambda: index(path, OLD), "not an index"),
    ):
        with pytest.raises(LocalIndexError, match=message) as failure:
            use()
        assert "delete" not in str(failure.value).lower()
    assert [(each.name, each.read_text()) for each in path.iterdir()] == [("crosscheck.json", content)]


def write(file, content):
    file.write_bytes(content)
    return file


def test_another_format_is_refused(path):
    index(path, OLD)
    (path / "crosscheck.json").write_text(json.dumps({"format": 0}))
    for use in (lambda: LocalIndex(path), lambda: index(path, NEW)):
        with pytest.raises(LocalIndexError, match=r"has format 0.*run crosscheck index again"):
            use()


@pytest.mark.parametrize("pattern", ["crosscheck.json", "meta.json", "*.store", "*.term", "*.idx"])
def test_a_damaged_index_says_so(path, pattern):
    index(path, OLD)
    for file in path.rglob(pattern):
        file.write_bytes(file.read_bytes()[:9])
    with pytest.raises(LocalIndexError, match="Cannot read the index"):
        LocalIndex(path).candidates(Claim("The tower is old."))


def test_a_case_sensitive_wiki_keeps_titles_apart(path):
    pages = [page("march", "To march is to walk in step."), page("March", "March is a month to walk in.")]
    index(path, export(pages, case="case-sensitive"))
    found = LocalIndex(path).candidates(Claim("To march is to walk.", page="march"))
    assert (found.page, {passage.title for passage in found.passages}) == ("march", {"March"})
    with pytest.raises(InputError, match="its own index"):
        index(path, OLD)


def test_search_ignores_endings_and_accents_and_reads_the_title(path):
    index(path, OLD)
    for text in ("cafes abound", "towers abound", "leaning eastward"):
        assert {each.title for each in LocalIndex(path).candidates(Claim(text)).passages} == {"Tower"}


def test_what_an_edit_replaced_is_searched_too(path):
    index(path, OLD)
    assert LocalIndex(path).candidates(Claim("It points west.")).passages == ()
    (passage, *_) = LocalIndex(path).candidates(Claim("It points west.", replaces="It points east.")).passages
    assert passage.statement.text == "It leans to the east."


def test_a_large_index_scores_only_sentences_with_a_rare_word(path, monkeypatch):
    texts = [*["The old town is here."] * 30, "A viaduct is here.", "The old town has a viaduct.", "Vell."]
    index(path, export(page(f"P{n}", text) for n, text in enumerate(texts)))
    claim = Claim("the old town has a viaduct, vell.")
    everything = [each.title for each in LocalIndex(path).candidates(claim).passages]
    monkeypatch.setattr(queries, "SEARCHED_IN_FULL", 10)
    monkeypatch.setattr(queries, "SCORED_A_ROOT", 1)
    assert len(everything) == len(texts)
    assert [each.title for each in LocalIndex(path).candidates(claim).passages] == everything[:3]
    assert set(everything[:3]) == {"P30", "P31", "P32"}


@pytest.fixture(scope="module")
def sample():
    return sample_source(Dialect())


@given(st.text(max_size=80), st.text(max_size=20))
def test_any_claim_has_bounded_candidates_off_its_own_page(sample, text, link):
    found = sample.candidates(Claim(f"Tellby, Marlund {text}", page="tellby", links=(link,)))
    assert 0 < len(found.passages) <= MAX_PASSAGES
    assert "Tellby" not in {passage.title for passage in found.passages}


@pytest.mark.parametrize(
    "pages",
    [
        lambda count: [history("Tower", *(revision("word " * 4000, n) for n in range(count // 40)))],
        lambda count: [page(f"Talk:{n}", "", namespace=1) for n in range(count)],
    ],
    ids=["revisions", "pages"],
)
def test_memory_does_not_grow_with_the_dump(tmp_path, pages):
    def peak(count):
        with write(tmp_path / "dump.xml", export(pages(count))).open("rb") as file:
            tracemalloc.start()
            for _ in Export(file).pages():
                pass
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    assert peak(4000) < peak(400) + 100_000


@pytest.mark.parametrize(
    ("base", "script"),
    [
        ("https://wiki.example/wiki/Main_Page", "https://wiki.example/w/index.php"),
        ("http://wiki.example:8080/index.php/Main_Page", "http://wiki.example:8080/index.php"),
        ("https://wiki.example/mw/index.php?title=Main_Page", "https://wiki.example/mw/index.php"),
        ("https://wiki.example/view/Main_Page", "https://wiki.example/view/Main_Page"),
        ("javascript:alert(1)", "index.php"),
        ("", "index.php"),
    ],
)
def test_links_follow_the_dumps_base(base, script):
    assert script_url(base) == script


def test_streams_that_are_unpacked_side_by_side_keep_their_order_and_show_progress(tmp_path):
    whole = export(page(f"Page {n}", f"It is number {n}. " * 1500, n) for n in range(1, 200))
    streams = (bz2.compress(whole[start : start + 200_000]) for start in range(0, len(whole), 200_000))
    (path := tmp_path / "many.xml.bz2").write_bytes(b"".join(streams))
    with path.open("rb") as file, closing(Export(file, threads=3)) as dump:
        read = [(each.title, dump.bytes_read()) for each in dump.pages()]
    assert [title for title, _ in read] == [f"Page {n}" for n in range(1, 200)]
    assert 0 < read[50][1] < read[150][1] <= path.stat().st_size
