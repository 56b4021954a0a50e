"""`crosscheck-bot report --post userspace`, against a real wiki."""

from bot_rig import ABBEY, FACTS, MILL, TOWER, WORKLIST, edited, found, is_edit


def test_the_worklist_keeps_what_editors_write_and_archives_closed_rows(new_bot, mariadb, wiki, admin):
    bot = new_bot(mariadb.new_database())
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


def test_a_mark_made_while_the_worklist_is_being_saved_is_kept(bot, admin, proxy):
    found(bot, admin, TOWER)
    bot.report("userspace")
    found(bot, admin, MILL)

    def mark_first(request):
        if is_edit(request) and len(proxy.sent("edit")) == 2:
            admin.replace(WORKLIST, "| open\n|", "| false alarm\n| Thanks.")

    proxy.before = mark_first
    bot.report("userspace")
    bot.report("userspace")
    assert "| false alarm\n| Thanks." in admin.text(f"{WORKLIST}/Archive 1")
    assert MILL.page in admin.text(WORKLIST)
