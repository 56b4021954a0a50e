"""`crosscheck-bot run`, against a real wiki."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from bot_rig import ABBEY, DOWN, FACTS, LONG_AGO, MILL, NO_CLAIM, TOWER, api_error, change, wiki_time
from sqlalchemy import func, select

from crosscheck.findings import open_findings
from crosscheck.findings.tables import Edit, Side
from crosscheck.language import ENGLISH
from crosscheck.statements import Claim
from crosscheck_bot import state
from crosscheck_bot.state import DAY, Key
from crosscheck_bot.walk.edit_claims import changes_fact


def pages(bot):
    return sorted(page for (page,) in bot.findings("page"))


def test_an_edit_and_a_new_page_are_checked(each_bot, admin):
    revision = admin.replace(*TOWER.wrong, minor=True)
    admin.replace(MILL.page, MILL.sentence, "")
    admin.edit("Mills of Marlund", "Marlund has many mills. " + MILL.sentence.replace("1904", "1940"))
    admin.edit("Talk:Quenby", TOWER.sentence.replace("1871", "1817"))
    status = each_bot.walk()
    first = each_bot.json("findings")[0]
    assert (first["page"], first["revision"], first["status"]) == (TOWER.page, revision, "open")
    assert first["claim"] == TOWER.sentence.replace("1871", "1888")
    assert (first["evidence"][0]["title"], first["evidence"][0]["text"]) == (TOWER.other, TOWER.sentence)
    assert (status["edits"]["seen"], status["edits"]["checked"], status["queue"]) == (3, 3, 0)
    assert status["claims"]["checked"] == 3
    assert first == open_findings(each_bot.database, TOWER.page).findings[0]
    assert TOWER.sentence in each_bot("findings").stdout


def test_bots_reverts_redirects_and_hidden_revisions_are_skipped(bot, admin, proxy):
    admin.replace(*TOWER.wrong, bot=True)
    correction = admin.replace(*TOWER.right, bot=True)
    admin.do("edit", title=TOWER.page, undo=correction)
    admin.edit("Mill", f"#REDIRECT [[{MILL.page}]]\n" + MILL.sentence.replace("1904", "1940"))
    hidden = admin.replace(*ABBEY.wrong)
    admin.do("edit", title=ABBEY.page, appendtext=NO_CLAIM)
    admin.do("revisiondelete", type="revision", ids=hidden, hide="content")
    status = bot.walk()
    assert status["edits"]["skipped"] == {"bot": 2, "revert": 1, "redirect": 1, "hidden": 2}
    assert pages(bot) == []
    assert not proxy.sent("login")


@pytest.fixture
def far_west():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("far_west")
def test_since_counts_only_while_no_cursor_is_stored(bot, new_bot, wiki, admin):
    admin.replace(*TOWER.wrong)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ?", wiki_time(minutes=10))
    bot("run", "--once")
    admin.replace(*MILL.wrong)
    bot.walk()
    assert pages(bot) == [MILL.page]

    elsewhere = new_bot(name="elsewhere")
    since = (datetime.now(UTC) - timedelta(minutes=11)).replace(tzinfo=None).isoformat()
    elsewhere("run", "--once", "--since", since)
    assert pages(elsewhere) == [MILL.page, TOWER.page]


def test_equal_timestamps_and_late_rows_are_each_taken_once(each_bot, wiki, admin):
    admin.replace(*TOWER.wrong)
    admin.do("edit", title="Skerrow", appendtext=NO_CLAIM, bot=True)
    # More rows in one second than one reply holds.
    columns = ", ".join(row[1] for row in wiki.sql("PRAGMA table_info(recentchanges)") if row[1] != "rc_id")
    for _ in range(10):
        wiki.sql(f"INSERT INTO recentchanges ({columns}) SELECT {columns} FROM recentchanges WHERE rc_bot")
    admin.replace(*MILL.wrong)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ?", wiki_time(seconds=30))
    assert each_bot.walk()["edits"]["seen"] == 1026

    late = admin.replace(*ABBEY.wrong)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ? WHERE rc_this_oldid = ?", wiki_time(minutes=40), late)
    edits = each_bot.walk()["edits"]
    assert (edits["seen"], edits["checked"]) == (1027, 3)
    assert pages(each_bot) == sorted(fact.page for fact in FACTS)


def test_the_cursor_does_not_move_without_the_rows(each_bot, admin, monkeypatch):
    admin.replace(*TOWER.wrong)
    with monkeypatch.context() as patch:
        real = state.put

        def fail_last(session, key, value):
            real(session, key, value)
            if key == Key.READ_UP_TO:
                raise OSError("No space left on device")

        patch.setattr(state, "put", fail_last)
        each_bot("run", "--once", "--since", LONG_AGO, status=1)
    status = each_bot.status()
    assert (status["cursor"], status["queue"], status["edits"]["seen"]) == (LONG_AGO, 0, 0)
    assert each_bot.walk()["claims"]["alarms"] == 1


def test_the_walk_keeps_to_a_category_or_a_list(new_bot, admin, tmp_path):
    admin.edit(TOWER.talk, "[[Category:WikiProject Towers]]")
    admin.do("edit", title=MILL.page, appendtext="\n[[Category:Mills]]")
    admin.edit("Project:Abbeys", "* [[Thurnell Priory]]")
    admin.edit("Thurnell Priory", f"#REDIRECT [[{ABBEY.page}]]")
    (tmp_path / "titles.txt").write_text("velmora_Tower\n\nTalk:Ostrander Mill\n")
    for fact in FACTS:
        admin.replace(*fact.wrong)

    by_category, by_page, by_file = (new_bot(name=name) for name in "abc")
    by_category.environment["CROSSCHECK_CATEGORY"] = "WikiProject Towers|Category:Mills"
    assert by_category.walk()["edits"]["skipped"] == {"out_of_scope": 1, "redirect": 1}
    by_page.walk("--list", "Project:Abbeys")
    by_file.walk("--list", tmp_path / "titles.txt")
    assert pages(by_category) == pages(by_file) == [MILL.page, TOWER.page]
    assert pages(by_page) == [ABBEY.page]


@pytest.mark.parametrize("option", ["--category", "--list"])
def test_a_misspelt_scope_stops_the_walk_before_it_passes_anything_by(bot, admin, option):
    admin.replace(*TOWER.wrong)
    assert option in bot("run", "--once", "--since", LONG_AGO, option, "Towres", status=1).stderr
    assert bot.status()["cursor"] is None


@pytest.mark.parametrize(
    ("text", "advice"),
    [("\n", "no article"), ("Quenby\n* [[Pellick]]", "Line 2"), ("id,title\n7,Quenby", "none of the titles")],
)
def test_a_list_that_would_match_nothing_is_refused(bot, tmp_path, text, advice):
    (tmp_path / "titles.txt").write_text(text)
    assert advice in bot("run", "--once", "--list", tmp_path / "titles.txt", status=1).stderr


def test_an_article_that_is_never_evidence_is_left_out_under_any_name(bot, admin):
    admin.edit("Quenby village", f"#REDIRECT [[{TOWER.other}]]")
    admin.replace(*TOWER.wrong)
    admin.replace(*MILL.wrong)
    bot.walk("--never-evidence", "Quenby_village")
    assert pages(bot) == [MILL.page]


def test_past_the_maximum_lag_only_changed_facts_are_checked(bot, wiki, admin):
    addition = "\n\nThe tower is made of granite. Its clock came from Corrin."
    admin.edit(TOWER.page, admin.text(TOWER.page).replace("1871", "1888") + addition)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ?", wiki_time(hours=5))
    admin.do("edit", title="Skerrow", prependtext="Skerrow has a harbour for fishing boats.\n\n")
    status = bot.walk("--max-lag", 120)
    assert status["claims"] == {"checked": 2, "skipped_for_lag": 2, "skipped_for_size": 0, "alarms": 1}


@pytest.mark.parametrize(("limit", "checked"), [(("--max-claims", 2), 2), (("--max-seconds", 0), 1)])
def test_of_a_large_edit_the_changed_values_are_checked_and_the_rest_counted(bot, admin, limit, checked):
    paste = "".join(f"The guild of hall {n} met on {n + 2} days.\n\n" for n in range(300))
    admin.edit(TOWER.page, paste + admin.text(TOWER.page).replace("1871", "1888"))
    claims = bot.walk(*limit)["claims"]
    assert (claims["checked"], claims["skipped_for_size"], pages(bot)) == (
        checked,
        301 - checked,
        [TOWER.page],
    )
    assert f"{301 - checked} skipped for size" in bot("status").stdout


def test_a_revert_is_checked_if_it_restores_an_edit_that_never_was(bot, wiki, admin):
    wrong = admin.replace(*TOWER.wrong)
    undone = admin.do("edit", title=TOWER.page, undo=wrong)["newrevid"]
    wiki.maintenance("runJobs.php", "--type", "revertedTagUpdate")
    restored = admin.do("edit", title=TOWER.page, undo=undone)["newrevid"]
    assert bot.walk()["edits"]["skipped"] == {"reverted": 1, "revert": 1}
    assert bot.findings("revision") == [(restored,)]


@pytest.mark.parametrize("failing", ["list", "revids", "srsearch"])
def test_an_outage_is_an_error_and_costs_no_edit(bot, admin, proxy, failing):
    admin.replace(*TOWER.wrong)
    proxy.before = lambda request: DOWN if failing in request else None
    for _ in range(2):
        assert "is unavailable" in bot("run", "--once", "--since", LONG_AGO, status=1).stderr
    edits = bot.status()["edits"]
    assert (edits["checked"], edits["failed"]) == (0, 0)

    # This one passes while the walk waits.
    ends = len(proxy.requests) + 14
    proxy.before = lambda request: DOWN if failing in request and len(proxy.requests) < ends else None
    assert bot.walk()["edits"]["checked"] == 1
    assert pages(bot) == [TOWER.page]


def test_an_edit_that_keeps_failing_is_set_aside_and_the_rest_go_on(each_bot, admin, proxy):
    bad = admin.replace(*TOWER.wrong)
    admin.replace(*MILL.wrong)
    failure = api_error("internal_api_error_Exception")
    proxy.before = lambda request: failure if str(bad) in request.get("revids", "").split("|") else None
    status = each_bot.walk()
    assert (status["edits"]["failed"], status["queue"]) == (1, 0)
    assert [each["revision"] for each in status["set_aside"]] == [bad]
    assert f"revision {bad} of {TOWER.page}" in each_bot("status").stdout
    assert pages(each_bot) == [MILL.page]


def test_finished_rows_are_pruned_and_still_counted(each_bot, wiki, admin):
    admin.replace(*TOWER.wrong)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ?", wiki_time(days=3))
    admin.replace(*MILL.wrong)
    each_bot.walk()
    with each_bot.database.writing() as session:
        assert session.scalars(select(Edit.page)).all() == [MILL.page]
    change(each_bot, TOWER, found_at=time.time() - 31 * DAY)
    assert each_bot.walk()["edits"]["checked"] == 2
    assert each_bot.findings("page", "status") == [(TOWER.page, "expired"), (MILL.page, "open")]
    change(each_bot, TOWER, closed_at=time.time() - 31 * DAY)
    each_bot.walk()
    with each_bot.database.reading() as session:
        assert session.scalar(select(func.count(Side.title))) == 2


def test_a_stalled_walker_fails_the_health_check(bot):
    bot.walk()
    bot("status", "--check")
    state.note(bot.database, Key.HEARTBEAT, time.time() - 16 * 60)
    assert "no progress" in bot("status", "--check", status=1).stderr
    assert not bot.status()["healthy"]


def test_a_database_serves_one_wiki(bot):
    state.note(bot.database, Key.WIKI, "otherwiki")
    for command in (["run", "--once"], ["report"]):
        assert "otherwiki" in bot(*command, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "advice"),
    [
        (["run"], {"CROSSCHECK_WIKI": None}, 1, "--wiki"),
        (["run", "--since", "yesterday"], {}, 2, "ISO 8601"),
        (["run", "--since", "2999-01-01"], {}, 1, "future"),
        (["run", "--max-lag", "nan"], {}, 2, "not a number"),
        (["run", "--category", "a|b"], {}, 2, "not a title"),
        (["run", "--index", "no-such-index"], {}, 1, "no index"),
        (["run"], {"CROSSCHECK_BROKER": "amqp://127.0.0.1"}, 1, "Redis"),
        (["run"], {"TOOL_DATA_DIR": "/data/project/tool"}, 1, "SQLite"),
        (["worker"], {}, 2, "--broker"),
        (["report", "--settle", "-1"], {}, 2, "--settle"),
        (["report", "--post", "talk"], {"CROSSCHECK_BOT_USER": None}, 1, "--bot-user"),
        (["report", "--post", "talk"], {"CROSSCHECK_BOT_PASSWORD": None}, 1, "CROSSCHECK_BOT_PASSWORD"),
        (["report", "--post", "talk", "--bot-user", "CheckBot"], {}, 1, "Name@app"),
        (["report", "--post", "talk", "--bot-user", "A]]b@c"], {}, 1, "no user name"),
        (["report", "--post", "talk"], {"CROSSCHECK_OAUTH_ACCESS_KEY": "k"}, 1, "ACCESS_SECRET"),
    ],
)
def test_a_bad_setting_gets_advice(bot, arguments, variables, status, advice):
    bot.environment |= variables
    assert advice in bot(*arguments, status=status).stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("replaces", "is_changed"),
    [
        ("The Kessa Bridge opened in 1931.", True),
        ("The Orvane Bridge opened in 1913.", True),
        ("The Kessa Bridge never opened in 1913.", True),
        ("In 1913 the Kessa Bridge was opened.", False),
        (None, False),
    ],
)
def test_a_changed_fact(replaces, is_changed):
    assert changes_fact(Claim("The Kessa Bridge opened in 1913.", replaces=replaces), ENGLISH) == is_changed
