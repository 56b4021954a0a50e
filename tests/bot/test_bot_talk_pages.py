"""`crosscheck-bot report --post talk`, and its dry run, against a real wiki."""

import time

import pytest
from bot_rig import ABBEY, BOT, DOWN, MILL, SWITCH, TOWER, WORKLIST, api_error, change, edited, found, is_edit
from sqlalchemy import update
from support.findings import finding, store

from crosscheck.findings.tables import Post, TalkEdit
from crosscheck_bot.state import DAY, HOUR


def test_the_default_prints_what_it_would_post_and_needs_no_account(bot, wiki, admin, proxy):
    bot.environment |= {"CROSSCHECK_BOT_USER": None, "CROSSCHECK_BOT_PASSWORD": None}
    assert "no telling" in bot("report").stdout
    found(bot, admin, TOWER, MILL)
    change(bot, MILL, is_strong=False)
    output = bot("report", "--settle", 0).stdout
    assert f"Would add to {TOWER.talk}" in output
    assert "'''1888'''" in output
    assert "Would list on User:BOT/Worklist" in output
    forecast = bot.json("report", "--settle", 0)[-1]
    assert forecast["findings_a_day"] == pytest.approx(2 * forecast["posts_a_day"], rel=0.01)
    assert forecast["posts_a_day"] > 0
    assert {request["action"] for request in proxy.requests} == {"query"}


def test_an_edit_settles_for_an_hour_and_for_a_day_before_a_talk_page(bot, wiki, admin):
    found(bot, admin, TOWER)
    for age, expected in ((0, []), (2 * HOUR, [WORKLIST]), (DAY + HOUR, [WORKLIST, TOWER.talk])):
        change(bot, TOWER, edited_at=time.time() - age, worded_at=time.time() - age)
        bot("report", "--post", "talk")
        bot("report", "--post", "userspace")
        assert list(dict.fromkeys(edited(wiki))) == expected


def test_a_finding_follows_rewordings_and_moves_and_is_then_resolved(bot, wiki, admin):
    found(bot, admin, TOWER)
    admin.replace(
        TOWER.page, "The Velmora Tower was built in 1888 by Hesper Caddock", "Caddock raised it in 1888"
    )
    admin.replace(TOWER.other, TOWER.sentence, "Since 1871 a tower has stood at Velmora.")
    admin.do("move", **{"from": TOWER.page}, to="Velmora tower")
    admin.edit("Talk:Velmora tower", "== Earlier ==\nA question.")
    assert bot.report("talk") == ["posted"]
    text = admin.text("Talk:Velmora tower")
    assert "Caddock raised it in '''1888'''." in text
    assert "Since '''1871''' a tower" in text
    assert "resolved" not in text.lower()

    admin.do(
        "edit", title="Talk:Velmora tower", appendtext="\n:Looking into it.\n== Later ==\n* Status: open"
    )
    admin.replace(TOWER.other, "1871", "1888")
    assert bot.report("talk") == ["resolved"]
    assert bot.findings("page", "status") == [("Velmora tower", "resolved")]
    resolved = admin.text("Talk:Velmora tower")
    assert resolved.startswith("== Earlier ==\nA question.")
    assert resolved.endswith(":Looking into it.\n== Later ==\n* Status: open")
    assert "'''Resolved.'''" in resolved

    # The bot does not edit-war.
    admin.edit("Talk:Velmora tower", text)
    assert bot.report("talk") == []


def test_a_new_database_takes_over_the_sections_on_the_wiki(bot, new_bot, wiki, admin):
    found(bot, admin, TOWER)
    bot.report("talk")
    successor = new_bot(name="successor")
    successor.walk()
    change(successor, TOWER, is_strong=True)
    assert successor.report("talk") == []
    admin.replace(*TOWER.right)
    assert successor.report("talk") == ["resolved"]


@pytest.mark.parametrize("has_talk_page", [False, True])
def test_a_lost_reply_does_not_double_a_section(bot, wiki, admin, proxy, has_talk_page):
    if has_talk_page:
        admin.edit(TOWER.talk, "A banner.")
    found(bot, admin, TOWER)
    proxy.after = lambda request: DOWN if is_edit(request) and len(proxy.sent("edit")) == 1 else None
    bot.report("talk")
    bot.report("talk")
    assert len(proxy.sent("edit")) == 2
    assert edited(wiki) == [TOWER.talk]
    assert admin.text(TOWER.talk).count("Status:") == 1


def test_a_comment_saved_at_the_same_moment_is_kept(bot, admin, proxy):
    admin.edit(TOWER.talk, "A banner.")
    found(bot, admin, TOWER)

    def comment_first(request):
        if is_edit(request) and len(proxy.sent("edit")) == 1:
            admin.do("edit", title=TOWER.talk, section="new", sectiontitle="Height", text="How high?")

    proxy.before = comment_first
    assert bot.report("talk") == ["posted"]
    assert len(admin.parse(page=TOWER.talk, prop="sections")["sections"]) == 2
    assert bot.status()["talk"]["edits"] == 1


def test_nothing_is_posted_while_the_wiki_lags(bot, wiki, admin, proxy):
    found(bot, admin, TOWER)
    proxy.before = lambda request: api_error("maxlag", info="Lagged", lag=0.01) if is_edit(request) else None
    assert "lagged" in bot("report", "--post", "talk", "--settle", 0, status=1).stderr
    proxy.before = lambda _: None
    assert bot.report("talk") == ["posted"]
    assert (edited(wiki), bot.status()["talk"]["edits"]) == ([TOWER.talk], 1)


def test_an_expired_login_is_renewed_and_no_edit_is_anonymous(bot, wiki, admin, proxy):
    found(bot, admin, TOWER, MILL)

    def expire(request):
        if is_edit(request) and len(proxy.sent("edit")) == 2:
            wiki.sql("UPDATE bot_passwords SET bp_token = ?", "f" * 32)

    proxy.before = expire
    assert bot.report("talk") == ["posted", "posted"]
    assert edited(wiki) == [TOWER.talk, MILL.talk]
    assert len(proxy.sent("login")) == 2


def test_a_blocked_bot_says_so_and_loses_nothing(bot, wiki, admin):
    found(bot, admin, TOWER)
    admin.do("block", user=BOT)
    assert "blocked" in bot("report", "--post", "talk", "--settle", 0, status=1).stderr
    admin.do("unblock", user=BOT)
    assert bot.report("talk") == ["posted"]


def test_a_block_from_one_talk_page_stops_no_other_report(bot, wiki, admin):
    admin.edit(TOWER.talk, "A banner.")
    admin.do("block", user=BOT, partial=True, pagerestrictions=TOWER.talk, allowusertalk=True)
    found(bot, admin, TOWER, MILL)
    assert bot.report("talk") == ["skipped", "posted", "listed"]
    assert bot.report("talk") == []
    assert TOWER.page in admin.text(WORKLIST)


@pytest.mark.parametrize("bars", [("article", "talk"), ("protected", "salted"), ("redirect", "filter")])
def test_a_barred_talk_page_is_left_alone_and_the_next_is_not(bot, wiki, admin, proxy, bars):
    texts = {"talk": "{{nobots}}", "protected": "Quiet.", "redirect": "#REDIRECT [[Talk:Quenby]]"}
    for bar, fact in zip(bars, (TOWER, ABBEY), strict=True):
        if bar == "article":
            admin.do("edit", title=fact.page, prependtext=f"{{{{bots|optout=afd|deny=Other, {BOT}}}}}\n")
        if text := (texts | {"filter": "forbiddenword"}).get(bar):
            admin.edit(fact.talk, text)
        if protection := {"protected": "edit=autoconfirmed", "salted": "create=sysop"}.get(bar):
            admin.do("protect", title=fact.talk, protections=protection)
    found(bot, admin, TOWER, ABBEY, MILL)
    bot.report("talk")
    tried = len(proxy.sent("edit"))
    bot.report("talk")
    assert edited(wiki) == [MILL.talk, WORKLIST]
    assert len(proxy.sent("edit")) == tried
    assert admin.text(WORKLIST).count("|- id") == 2


def test_it_posts_only_while_the_run_page_reads_true(bot, wiki, admin, proxy):
    found(bot, admin, TOWER, MILL)
    admin.do("delete", title=SWITCH)
    assert bot.report("userspace") == ["stopped"]
    admin.edit(SWITCH, "true, but stop")
    assert bot.report("talk") == ["stopped"]
    admin.edit(SWITCH, "true")
    proxy.after = lambda request: is_edit(request) and admin.edit(SWITCH, "false") and None
    assert bot.report("talk") == ["posted", "stopped"]
    assert edited(wiki) == [TOWER.talk]


def test_the_caps_hold_across_runs_and_the_strongest_go_first(new_bot, mariadb, wiki, admin):
    bot = new_bot(mariadb.new_database())
    found(bot, admin, ABBEY, TOWER, MILL)
    assert bot.report("talk", "--max-per-day", 1) == ["posted", "capped"]
    assert bot.report("talk", "--max-per-day", 1) == ["capped"]
    with bot.database.writing() as session:
        session.execute(update(TalkEdit).values(saved_at=time.time() - DAY - 1))
    assert bot.report("talk", "--max-per-day", 5, "--max-total", 2) == ["posted", "capped", "listed"]
    assert edited(wiki) == [ABBEY.talk, TOWER.talk, WORKLIST]

    [page] = admin.query(titles=MILL.page)["pages"]
    earlier = {"page_id": page["pageid"], "talk_page": MILL.talk, "is_confirmed": True}
    store(bot.database, Post(revision=1, posted_at=time.time(), **earlier))
    assert bot.report("talk", "--max-per-page", 1) == ["skipped"]
    assert bot.report("talk", "--max-per-page", 2) == ["posted", "listed"]


def test_the_throttle_holds_across_runs(bot, admin, proxy):
    found(bot, admin, TOWER, MILL)
    moments = []
    proxy.before = lambda request: moments.append(time.time()) if is_edit(request) else None
    bot.report("talk", "--throttle", 2, "--max-per-day", 1)
    bot.report("talk", "--throttle", 2)
    assert moments[1] - moments[0] >= 2


def test_a_report_reopens_after_a_revert_and_after_a_restoration(new_bot, mariadb, wiki, admin):
    bot = new_bot(mariadb.new_database())
    wrong = found(bot, admin, TOWER)
    bot.report("talk")
    undone = admin.do("edit", title=TOWER.page, undo=wrong)["newrevid"]
    assert bot.report("talk") == ["resolved"]
    admin.do("edit", title=TOWER.page, undo=undone)
    assert bot.report("talk") == ["reopened"]
    admin.do("delete", title=TOWER.page)
    assert bot.report("talk") == ["exposed", "redacted"]
    assert "1888" not in admin.text(TOWER.talk)
    admin.do("undelete", title=TOWER.page)
    assert bot.report("talk") == ["reopened"]
    [(status, url)] = bot.findings("status", "talk_url")
    page = admin.parse(page=TOWER.talk, prop="text|sections")
    assert (status, len(page["sections"])) == ("open", 1)
    assert "<b>1888</b>" in page["text"]
    assert f' id="{url.partition("#")[2]}"' in page["text"]


def test_a_low_precision_pauses_talk_pages(new_bot, mariadb, admin):
    bot = new_bot(mariadb.new_database())
    unconfirmed = [finding(mark="fixed", status="expired", page_id=999) for _ in range(20)]
    dismissed = [finding(status="false_alarm", marked_at=time.time(), page_id=999) for _ in range(9)]
    store(bot.database, finding(status="fixed", marked_at=time.time(), page_id=999), *unconfirmed, *dismissed)
    found(bot, admin, ABBEY)
    assert bot.report("talk") == ["paused", "listed"]
    assert (bot.status()["precision"], bot.status()["talk"]["paused"]) == (0.1, True)
    assert "10%" in bot("status").stdout
    assert bot.report("talk", "--min-precision", 0) == ["posted", "listed"]
    assert ABBEY.page not in admin.text(WORKLIST)
