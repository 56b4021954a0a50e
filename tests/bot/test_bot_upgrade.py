"""What release 2d1b89e stored opens whole.

That release wrote format-1/ from invented articles: its database on SQLite and on MariaDB, what its
`findings --json` printed, and every revision of the wiki, with its sections and worklist.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from memory_wiki import ARCHIVE, BOT, WORKLIST, MemoryBot, Saved, Stored
from sqlalchemy import Engine, event

from crosscheck.findings import Database
from crosscheck.findings.migrations import VERSION_TABLE
from crosscheck.findings.public import describe
from crosscheck.findings.tables import Base

FOLDER = Path(__file__).parent / "format-1"
STATUSES = ["open", "resolved", "open", "open", "false_alarm", "hidden"]
TOWER, MILL, VIADUCT = "Talk:Velmora Tower", "Talk:Ostrander Mill", "Talk:Harlow Viaduct"


def lines(name):
    return list(map(json.loads, (FOLDER / name).read_text().splitlines()))


def released(url):
    database = Database(url)
    if url.startswith("sqlite"):
        Path(database.url.database).parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(database.url.database)) as connection:
            connection.executescript((FOLDER / "sqlite.sql").read_text())
    else:
        with database.engine.begin() as connection:
            for statement in (FOLDER / "mariadb.sql").read_text().split(";\n")[:-1]:
                connection.exec_driver_sql(statement.replace("%", "%%"))
    bot = MemoryBot(url)
    bot.wiki.pages.clear()
    for each in lines("revisions.jsonl"):
        page = bot.wiki.pages.setdefault(each["title"], Stored(each["page_id"], each["title"]))
        parent, user = page.revisions[-1].id if page.revisions else 0, BOT if each["by_bot"] else "Editor"
        page.revisions.append(Saved(each["id"], parent, each["text"], user, 1e9))
    bot.wiki.now = max(bot.wiki.now, 1.8e9)
    return bot


@pytest.fixture
def bot(tmp_path):
    return released(f"sqlite:///{tmp_path}/bot.sqlite")


def test_a_database_is_migrated_with_nothing_lost(db_url):
    bot = released(db_url)
    now = [describe(each, quote=True) for each in bot.findings().values()]
    for old, new in zip(lines("findings.jsonl"), now, strict=True):
        [old_evidence], [new_evidence] = old.pop("evidence"), new["evidence"]
        del old["edited_at"]  # the two databases were written one after the other
        assert {name: new[name] for name in old} == old
        assert {name: new_evidence[name] for name in old_evidence} == old_evidence
    assert [(each["kind"], each["field"]) for each in now[:3]] == [("prose", None)] * 2 + [("infobox", None)]
    assert now[0]["talk_url"].endswith("?title=Talk:Velmora_Tower")
    with bot.database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, Base.metadata) == []
    bot.report()
    assert bot.statuses() == STATUSES


@pytest.mark.parametrize(
    "statement", ["INSERT INTO sides", "DROP COLUMN page_id", "UPDATE crosscheck_format"]
)
def test_a_migration_that_is_killed_half_way_runs_again(mariadb, statement):
    bot = released(mariadb.new_database())

    def kill(_connection, _cursor, sql, *_):
        if statement in sql:
            raise SystemExit

    event.listen(Engine, "before_cursor_execute", kill)
    try:
        with pytest.raises(SystemExit):
            bot.database.migrate()
    finally:
        event.remove(Engine, "before_cursor_execute", kill)
    found = [[side.text for side in each.sides] for each in bot.findings().values()]
    assert found == [[each["claim"], each["evidence"][0]["text"]] for each in lines("findings.jsonl")]


def test_open_reports_get_todays_links_and_keep_what_editors_wrote(bot):
    wiki, closed = bot.wiki, bot.wiki.text(MILL)
    assert [each for each in bot.report() if each != "exposed"] == ["updated", "updated", "listed"]
    assert wiki.text(MILL) == closed
    for title in (TOWER, VIADUCT, WORKLIST):
        assert not [
            old for old in ("crosscheck:1", "(revision 5", "change its status") if old in wiki.text(title)
        ]
    assert ":I will look for a source." in wiki.text(TOWER)
    assert "Infobox, Length: '''460" in wiki.text(VIADUCT)
    assert "length of Harlow" not in wiki.text(VIADUCT)
    assert "| asking\n| I have written to the abbey." in wiki.text(WORKLIST)
    assert set(bot.report()) <= {"exposed"}
    wiki.follow(wiki.text(TOWER), "Report a false alarm")
    bot.report()
    assert bot.statuses()[0] == "false_alarm"


def test_old_reports_are_read_followed_and_reopened(bot):
    wiki = bot.wiki
    wiki.edit(
        TOWER,
        wiki.text(TOWER).replace("open <!-- crosscheck:1 finding=9ac1a1b2f7f1974f -->", '"false alarm"'),
    )
    wiki.undo("Ostrander Mill")
    wiki.replace("Harlow Viaduct", "460", "470")
    wiki.replace(ARCHIVE, "| false alarm", "| open")
    bot.report()
    assert bot.statuses() == ["false_alarm", "open", "open", "open", "open", "hidden"]
    assert ("Resolved" in wiki.text(MILL), "Status: open" in wiki.text(MILL)) == (False, True)
    assert "Infobox, Length: '''470" in wiki.text(VIADUCT)
    assert "| open\n| Two dams." in wiki.text(WORKLIST)
    assert ("Fennick" in wiki.text(ARCHIVE), "Lunhaven" in wiki.text(ARCHIVE)) == (False, True)
