"""`crosscheck-bot report --post userspace`, against a real wiki."""

from bot_rig import ABBEY, DOWN, FACTS, MILL, TOWER, WORKLIST, edited, found, is_edit
from sqlalchemy import delete

from crosscheck.findings.tables import Finding


def test_the_worklist_keeps_what_editors_write_and_archives_closed_rows(each_bot, wiki, admin):
    bot = each_bot
    found(bot, admin, *FACTS)
    assert bot.report("userspace") == ["listed"]
    assert bot.report("userspace") == []
    assert 'class="wikitable sortable"' in admin.parse(page=WORKLIST)["text"]

    admin.replace(WORKLIST, "| open\n|", "| false alarm\n| Two towers, see [[Quenby|here]].")
    admin.replace(WORKLIST, "| open\n|", "| asking\n| I have written to the source.")
    admin.do("edit", title=WORKLIST, prependtext="Read this first.\n", appendtext="\n[[Category:Lists]]")
    admin.replace(*ABBEY.right)
    assert bot.report("userspace") == ["listed"]
    worklist, archive = admin.text(WORKLIST), admin.text(f"{WORKLIST}/Archive 1")
    assert [fact.page in worklist for fact in FACTS] == [False, True, False]
    assert [fact.page in archive for fact in FACTS] == [True, False, True]
    for kept in ("Read this first.", "| asking\n| I have written to the source.", "[[Category:Lists]]"):
        assert kept in worklist
    assert "| false alarm\n| Two towers, see [[Quenby|here]]." in archive
    assert "| resolved" in archive
    assert bot.findings("status") == [("false_alarm",), ("open",), ("resolved",)]
    assert bot.report("userspace") == []
    assert all(title.startswith(WORKLIST) for title in edited(wiki))


def test_the_worklist_and_its_archives_are_bounded(bot, admin, proxy, monkeypatch):
    monkeypatch.setattr("crosscheck_bot.report.userspace.MAX_ROWS", 1)
    monkeypatch.setattr("crosscheck_bot.report.userspace.MAX_ARCHIVED_ROWS", 1)
    found(bot, admin, *FACTS)
    for fact in FACTS[:2]:
        bot.report("userspace")
        assert [each for each in FACTS if each.page in admin.text(WORKLIST)] == [fact]
        admin.replace(*fact.right)

    # The archive is saved and the worklist is not.
    proxy.before = lambda request: DOWN if request.get("title") == WORKLIST else None
    bot("report", "--post", "userspace", "--settle", 0, status=1)
    proxy.before = lambda _: None
    bot.report("userspace")
    assert ABBEY.page in admin.text(WORKLIST)
    assert [admin.text(f"{WORKLIST}/Archive {n}").count("|- id") for n in (1, 2, 3)] == [1, 1, 0]


def test_a_mark_made_while_the_worklist_is_being_saved_is_kept(bot, admin, proxy):
    found(bot, admin, TOWER)
    bot.report("userspace")
    found(bot, admin, MILL)

    def mark_first(request):
        if is_edit(request) and len(proxy.sent("edit")) == 2:
            admin.replace(WORKLIST, "| open\n|", "| fixed\n| Thanks.")

    proxy.before = mark_first
    bot.report("userspace")
    bot.report("userspace")
    assert "| fixed\n| Thanks." in admin.text(f"{WORKLIST}/Archive 1")
    assert MILL.page in admin.text(WORKLIST)


def test_a_broken_worklist_is_not_overwritten(bot, admin):
    found(bot, admin, TOWER)
    bot.report("userspace")
    admin.replace(WORKLIST, "|}<!-- crosscheck:1 end", "Notes <!--")
    broken = admin.text(WORKLIST)
    found(bot, admin, MILL)
    assert "Revert" in bot("report", "--post", "userspace", "--settle", 0, status=1).stderr
    assert admin.text(WORKLIST) == broken


def test_rows_that_the_database_does_not_know_lose_their_quotations(bot, admin):
    found(bot, admin, TOWER)
    bot.report("userspace")
    with bot.database.writing() as session:
        session.execute(delete(Finding))
    bot.report("userspace")
    archive = admin.text(f"{WORKLIST}/Archive 1")
    assert TOWER.page in archive
    assert "Caddock" not in archive + admin.text(WORKLIST)
