"""Items from a dump and from a repository, and their place in a check."""

import bz2
import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
import responses
from click.testing import CliRunner
from support.exports import export, page
from support.wikibase import Repository, dump, item, link, statement, time, write_dump

from crosscheck import Claim, Settings, Verdict
from crosscheck.assembly import open_wikidata
from crosscheck.cli import main
from crosscheck.errors import LocalIndexError, WikiError, WikiUnavailableError
from crosscheck.index.folder import IndexFolder
from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Article
from crosscheck.wiki import api as api_module
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikidata.live import CACHE_SECONDS, LiveItems, live_wikidata
from crosscheck.wikidata.source import Wikidata
from crosscheck.wikidata.store import LocalItems
from crosscheck.wikitext import Dialect, page_claims, read_sentences

WIKI, REPOSITORY = "https://wiki.example/w/api.php", "https://data.example/w/api.php"
TELLBY = item("Tellby", P571=time("1204"))
WRONG = Claim("Tellby was founded in 1240.", "Tellby")
OTHERS = [{"type": "property", "id": "P571"}, item("Kessa", "Q8", site="dewiki", P571=time("1300"))]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def pages(tmp_path):
    (path := tmp_path / "wiki.xml").write_bytes(export([page("Tellby", "Tellby is a town on the Ash.")]))
    return path


def founded(index, title="Tellby"):
    found = LocalItems(IndexFolder(index)).get(title, iter(()))
    return found and found.statements["P571"][0].value.year


ENTITIES = [*OTHERS, TELLBY]
LINES = "".join(json.dumps(each) + "\n" for each in ENTITIES)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("latest-all.json.gz", gzip.compress(dump(ENTITIES).encode())),
        ("latest-all.json.bz2", bz2.compress(dump(ENTITIES).encode())),
        ("entities.jsonl.gz", gzip.compress(LINES.encode())),
        ("ENTITIES.TXT", ("\n" + LINES).replace("\n", "\r\n").encode("utf-8-sig")),
        ("powershell.json", dump(ENTITIES).encode("utf-16")),
        ("array.json", json.dumps(ENTITIES).encode()),
        ("indented.json", json.dumps(ENTITIES, indent=2).encode()),
        ("Q7.json", json.dumps({"entities": {"Q7": TELLBY}}, indent=2).encode()),
    ],
)
def test_a_dump_in_any_form_beside_an_export(tmp_path, pages, name, content):
    (path := tmp_path / name).write_bytes(content)
    files = (pages, path) if name.endswith("gz") else (path, pages)
    counts = json.loads(run("index", *files, "--index", tmp_path / "index", "--json").stdout)
    assert (counts["articles"], counts["wikidata_items"]) == (1, 1)
    assert (founded(tmp_path / "index", "tellby"), founded(tmp_path / "index", "Kessa")) == (1204, None)


def test_updates(tmp_path, pages):
    index, path = tmp_path / "index", tmp_path / "dump.json"

    def update(*entities):
        return run("index", write_dump(path, *OTHERS, *entities), "--index", index).stdout

    assert "no articles yet" in update(TELLBY, item("Ash", "Q9", P571=time("1500")))
    run("index", pages, "--index", index)
    assert "1 Wikidata item in" in update(item("Tellby", revision=102, P571=time("1205")))
    update(item("Tellby", revision=101, P571=time("1206")))
    assert (founded(index), founded(index, "Ash")) == (1205, 1500)
    update(item("Old Tellby", revision=103, P571=time("1205")), item(None, "Q9", revision=101))
    assert [founded(index, each) for each in ("Tellby", "Old Tellby", "Ash")] == [None, 1205, None]


def test_items_go_by_the_titles_of_the_exports_own_wiki(tmp_path):
    (pages := tmp_path / "wiki.xml").write_bytes(
        export([page("Tellby", "Tellby is a town.")], base="https://simple.wikipedia.org/wiki/Main_Page")
    )
    path = write_dump(
        tmp_path / "dump.json", item("Tellby", "Q9", site="simplewiki", P571=time("1300")), TELLBY
    )
    run("index", pages, "--index", tmp_path / "index")
    run("index", path, "--index", tmp_path / "index")
    assert founded(tmp_path / "index") == 1300


NEWER = dump([*OTHERS, item("Tellby", revision=101, P571=time("1300"))])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("dump.json", NEWER.removesuffix("]\n").encode(), "truncated"),
        ("dump.json", NEWER[:-40].encode(), "truncated"),
        ("dump.json.gz", gzip.compress(NEWER.encode())[:-20], "truncated"),
        ("dump.json", json.dumps(ENTITIES, indent=1)[:-9].encode(), "one entity on each line"),
        ("dump.json", b'{"claim": "Tellby is a town."}\n', "line 1 is no entity"),
        ("dump.json", dump([TELLBY | {"claims": {"P571": [7]}}]).encode(), "not in Wikibase's JSON"),
        ("more.xml", export([page("Ash", "It is a river.")])[:-30], "truncated"),
    ],
)
def test_a_bad_file_changes_nothing(tmp_path, pages, name, content, cause):
    index, newer = tmp_path / "index", tmp_path / "newer.json"
    (bad := tmp_path / name).write_bytes(content)
    newer.write_text(NEWER)
    assert cause in run("index", pages, newer, bad, "--index", index).stderr
    assert not index.exists()
    run("index", pages, write_dump(tmp_path / "first.json", TELLBY), "--index", index)
    assert run("index", newer, bad, "--index", index).exit_code == 1
    assert founded(index) == 1204


def test_a_damaged_or_later_file_of_items_is_an_error(tmp_path, pages):
    index = tmp_path / "index"
    run("index", pages, write_dump(tmp_path / "dump.json", TELLBY), "--index", index)
    with closing(sqlite3.connect(IndexFolder(index).items)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(LocalIndexError, match="Upgrade"):
        founded(index)
    IndexFolder(index).items.write_text("This is not a database, though it is long enough for one." * 9)
    with pytest.raises(LocalIndexError, match="index the Wikidata dump again"):
        founded(index)


def test_a_disagreement_is_an_alarm_of_the_default_method(tmp_path, pages, checker):
    index = tmp_path / "index"
    run("index", pages, write_dump(tmp_path / "dump.json", TELLBY), "--index", index)
    arguments = ("check", WRONG.text, "--page", "tellby", "--index", index, "--json")
    result = json.loads(run(*arguments).stdout)
    assert (result["verdict"], result["alarm"], result["evidence"][0]["text"]) == (
        "REFUTES",
        True,
        "Inception: 1204",
    )
    assert not json.loads(run(*arguments, "--no-wikidata").stdout)["alarm"]
    source = LocalIndex(index)
    assert open_wikidata(source, Settings(index=index, method="gplsi")) is None

    strict = replace(
        checker, source=source, wikidata=open_wikidata(source, Settings(index=index)), false_alarm_rate=0.001
    )
    assert strict.alarm(WRONG) is None
    assert strict.alarm(replace(WRONG, replaces="Tellby was founded in 1204.")).verdict is Verdict.REFUTES


def test_an_article_that_alarms_stays_first(checker, repository):
    repository.entities = [item("Kessa Bridge", P1619=time("1931"))]
    claim = Claim("The Kessa Bridge opened in 1913.", "Kessa Bridge")
    first, second, *_ = replace(checker, wikidata=live_wikidata(wiki())).check(claim).evidence
    assert (first, second.kind) == (checker.check(claim).evidence[0], "wikidata")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(api_module, "SECONDS_BETWEEN_REQUESTS", 0)
    monkeypatch.setattr(api_module, "FIRST_BACKOFF_SECONDS", 0)
    with responses.RequestsMock(assert_all_requests_are_fired=False) as server:
        yield server


def name_repository(server, base):
    extensions = [{"name": "WikibaseClient"}] if base else []
    url = {"base": base, "scriptpath": "/w", "articlepath": "/wiki/$1"}
    info = {"general": {"server": "//wiki.example", "script": "/w/index.php"}, "extensions": extensions}
    replies = {"siteinfo": info, "wikibase": {"wikibase": {"repo": {"url": url}, "siteid": "enwiki"}}}
    server.add_callback(
        "GET", WIKI, lambda request: (200, {}, json.dumps({"query": replies[request.params["meta"]]}))
    )


@pytest.fixture
def repository(server):
    name_repository(server, "//data.example")
    server.add_callback("GET", REPOSITORY, repository := Repository(TELLBY))
    return repository


def wiki():
    return Wiki(ActionApi(WIKI, "operator@wiki.example"), Dialect())


def towns(count):
    text = " ".join(f"[[Town {n}a]] was founded in 1240." for n in range(count))
    return Article("Towns", 1, "", tuple(read_sentences(text, "Towns")))


def test_a_page_costs_one_request_for_50_subjects(repository, checker):
    repository.entities = [item(f"Town {n}a", f"Q{n}", P571=time("1204")) for n in range(1, 60)]
    checker, revision = replace(checker, wikidata=live_wikidata(wiki())), towns(60)
    claims = page_claims(revision.statements, "Towns")
    results = [checker.alarm(claims[n], revision) for n in (0, 1, 49, 55, 59, 0)]
    assert [bool(each) for each in results] == [False, True, True, True, True, False]
    assert results[1].evidence[0].url.startswith("https://data.example/wiki/Q1#Q$")
    assert [len(each["titles"].split("|")) for each in repository.requests] == [50, 10]
    assert "maxlag" not in repository.requests[0]


def test_a_reply_that_was_cut_is_asked_for_in_parts(repository):
    repository.entities, repository.most = (
        [item(f"Town {n}a", f"Q{n}", P571=time("1204")) for n in range(8)],
        4,
    )
    wikidata, claims = live_wikidata(wiki()), page_claims(towns(8).statements, "Towns")
    wikidata.prefetch(claims)
    assert all(map(wikidata.disagreements, claims))
    assert len(repository.requests) == 3


def test_the_cache_expires_and_a_recheck_goes_past_it(repository):
    now = [0]
    wikidata = Wikidata(LiveItems(wiki(), lambda: now[0]))
    assert not wikidata.disagreements(Claim("Tellby has 3 bridges.", "Tellby"))
    assert not repository.requests
    ((evidence, _),) = wikidata.disagreements(WRONG)
    repository.entities = [item("Tellby", P571=statement(time("1240"), reference={"P248": link("Q9")}))]
    assert wikidata.disagreements(WRONG)
    assert wikidata.recheck("Tellby", evidence.url, WRONG.text, "1240") is None
    repository.entities, now[0] = [TELLBY], CACHE_SECONDS + 1
    assert wikidata.disagreements(WRONG)


def test_a_wiki_without_a_repository_is_asked_no_more(server):
    name_repository(server, None)
    assert live_wikidata(wiki()).disagreements(WRONG) == []
    assert len(server.calls) == 1


def test_a_secure_wiki_may_not_name_an_insecure_repository(server):
    name_repository(server, "http://data.example")
    with pytest.raises(WikiError, match="insecure address"):
        live_wikidata(wiki()).disagreements(WRONG)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ({"status": 503}, WikiUnavailableError),
        ({"json": {"error": {"code": "badvalue"}}}, WikiError),
        ({"json": {"success": 1}}, WikiError),
    ],
)
def test_an_outage_is_an_error_and_is_not_remembered(server, checker, reply, kind):
    name_repository(server, "https://data.example")
    server.get(REPOSITORY, **reply)
    checker = replace(checker, wikidata=live_wikidata(wiki()))
    with pytest.raises(kind, match=r"^Wikidata cannot be read.*data\.example.*--no-wikidata"):
        checker.check(WRONG)
    server.remove("GET", REPOSITORY)
    server.add_callback("GET", REPOSITORY, Repository(TELLBY))
    assert checker.check(WRONG).alarm
