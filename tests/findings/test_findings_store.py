import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from support.findings import finding, store
from support.servers import free_port

from crosscheck.errors import InputError, SettingsError
from crosscheck.findings import Database, DatabaseError, DatabaseUnavailableError, open_findings
from crosscheck.findings.errors import LockedError
from crosscheck.findings.migrations import VERSION_TABLE
from crosscheck.findings.tables import Base, Status


def pages(database, page=None):
    return [each["page"] for each in open_findings(database, page).findings]


def test_the_migrations_give_the_tables_that_the_code_expects(database):
    database.migrate()
    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, Base.metadata) == []


def test_reading_creates_nothing(database, tmp_path):
    assert open_findings(database).findings == []
    assert not database.exists()
    assert list(tmp_path.iterdir()) == []


def test_a_finding_in_public(database):
    store(database, finding(edited_at=1_700_000_000, evidence_cited=True))
    assert open_findings(database).findings == [
        {
            "id": 1,
            "page": "Kessa Bridge",
            "claim": "The Kessa Bridge opened in 1913.",
            "kind": "prose",
            "field": None,
            "subject": None,
            "cited": None,
            "talk_url": None,
            "revision": 413,
            "url": "https://wiki.example/w/index.php?diff=413&oldid=400",
            "edited_at": "2023-11-14T22:13:20Z",
            "status": "open",
            "conflict_score": 0.94,
            "living": False,
            "evidence": [
                {
                    "title": "Orvane",
                    "section": "Crossings",
                    "revision": 412,
                    "url": "https://wiki.example/w/index.php?oldid=412#Crossings",
                    "text": "The Kessa Bridge has spanned the river since it opened in 1931.",
                    "kind": "prose",
                    "field": None,
                    "subject": None,
                    "cited": True,
                    "differences": [{"claim": "1913", "evidence": "1931"}],
                }
            ],
            "within": [],
        }
    ]


def test_a_living_person_gets_links_and_no_words(database):
    store(database, finding(is_living=True, edited_at=0, kind="table", field="Fate", subject="Ada Voss"))
    shown = json.dumps(open_findings(database).findings)
    assert "diff=413" in shown
    assert "oldid=412" in shown
    assert not [word for word in ("opened", "1913", "1931", "Crossings", "Fate", "Voss") if word in shown]


def test_a_finding_needs_no_edit(database):
    store(database, finding(revision=None, diff_url=None, edited_at=None, found_at=0))
    [shown] = open_findings(database).findings
    assert (shown["revision"], shown["edited_at"]) == (413, "1970-01-01T00:00:00Z")
    assert shown["url"].endswith("?oldid=413")


def test_a_redirect_gives_the_findings_of_its_article(database, checker):
    store(database, finding(page="Ada R. Voss"))
    [shown] = open_findings(database, "Ada_Voss", resolve=checker.source.resolve).findings
    assert shown["page"] == "Ada R. Voss"


def test_only_open_findings_are_public(database):
    store(database, *(finding(status=status, page=status) for status in Status))
    assert pages(database) == ["open"]


def test_paging_neither_repeats_nor_misses_while_findings_arrive(database):
    store(database, *(finding() for _ in range(6)))
    seen, after = [], None
    for _ in range(3):
        page = open_findings(database, limit=2, after=after)
        seen += [each["id"] for each in page.findings]
        after = page.next
        store(database, finding())
    assert (seen, after) == ([6, 5, 4, 3, 2, 1], None)


def test_titles_that_differ_by_case_or_accent_stay_distinct(database):
    titles = ["Red Meat", "Red meat", "Réd meat", "iron", "Iron", "𝔘 100%", "𝔙 100%"]
    store(database, *(finding(page=title) for title in titles))
    assert [pages(database, title) for title in titles] == [[title] for title in titles]
    assert pages(database, "red_meat") == ["Red meat"]
    assert pages(database, "' OR 1=1 -- \ud800\x00") == []


@pytest.mark.parametrize("arguments", [{"limit": 0}, {"limit": 501}, {"after": -1}, {"after": 2**63}])
def test_bad_paging_is_refused(arguments, tmp_path):
    with pytest.raises(InputError):
        open_findings(Database(f"sqlite:///{tmp_path}/a"), **arguments)


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(DatabaseError):
        store(database, finding(), finding(token="same"), finding(token="same"))
    assert pages(database) == []


def test_a_later_format_is_refused(database, db_url):
    with database.writing() as session:
        session.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    with pytest.raises(DatabaseError, match="Upgrade Crosscheck"):
        open_findings(Database(db_url))


def test_a_migration_that_was_cut_short_runs_again(database, db_url):
    with database.writing() as session:
        session.execute(text(f"DELETE FROM {VERSION_TABLE}"))
        session.execute(text("DROP TABLE decisions"))
        session.execute(text("DROP TABLE sides"))
        session.execute(text("DROP TABLE findings"))
    store(Database(db_url), finding())
    assert pages(database) == ["Kessa Bridge"]


def test_many_may_start_on_an_empty_database_at_once(database, db_url):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: store(Database(db_url), finding()), range(4)))
    assert len(pages(database)) == 4


def test_a_lock_shuts_others_out_until_its_holder_is_killed(database, db_url):
    database.migrate()
    script = (
        "import sys; from crosscheck.findings import Database\n"
        "with Database(sys.argv[1]).lock('report', wait=0): print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, db_url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(LockedError), database.lock("report", wait=0):
            pass
        holder.kill()
    with database.lock("report", wait=60):
        assert holder.returncode == -9


def test_dropped_connections_are_survived(mariadb):
    database = Database(mariadb.new_database())
    store(database, finding())
    with database.lock("report", wait=0):
        mariadb.drop_connections()
    assert pages(database) == ["Kessa Bridge"]


def test_a_database_that_is_down_is_an_error_without_the_password():
    with pytest.raises(DatabaseUnavailableError) as raised:
        open_findings(Database(f"mysql://tool:hunter2@127.0.0.1:{free_port()}/a"))
    assert "hunter2" not in str(raised.value)


def test_another_kind_of_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    with pytest.raises(DatabaseError, match="not a database"):
        Database(f"sqlite:///{tmp_path}/notes").migrate()
    assert (tmp_path / "notes").read_text() == "Not a database. " * 100


@pytest.mark.parametrize(
    "url",
    [
        "bot.sqlite",
        "sqlite://",
        "sqlite:///:memory:",
        "postgresql://a:hunter2@127.0.0.1/c",
        "mysql://a:hunter2@127.0.0.1",
        "mysql://a:hunter2@127.0.0.1:x/c",
        "mysql://a:b@hunter2@127.0.0.1/c",
    ],
)
def test_a_bad_url_is_refused_without_the_password(url):
    with pytest.raises(SettingsError) as raised:
        Database(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("url", [None, "sqlite:///bot.sqlite"])
def test_toolforge_refuses_sqlite(url, monkeypatch):
    monkeypatch.setenv("TOOL_TOOLSDB_USER", "s1")
    with pytest.raises(SettingsError, match="ToolsDB"):
        Database(url)
