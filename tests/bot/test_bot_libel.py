"""What must never be quoted in public, against a real wiki."""

import json
import time

import pytest
from bot_rig import ABBEY, MILL, TOWER, WORKLIST, change, edited, found, is_edit, wiki_time

from crosscheck.findings import open_findings

LIVING = "\n[[Category:Living people]]"


@pytest.mark.parametrize("how", ["page", "other", "template", "removed by the edit", "named"])
def test_a_living_person_is_never_quoted(bot, wiki, admin, how):
    admin.edit("Template:Alive", f"<includeonly>{LIVING}</includeonly>")
    title = TOWER.other if how == "other" else TOWER.page
    if how == "named":
        admin.edit("Hesper Caddock", "#REDIRECT [[H. Caddock]]")
        title = "H. Caddock"
    admin.do("edit", title=title, appendtext="\n{{Alive}}" if how == "template" else LIVING)
    text = admin.text(TOWER.page).replace("1871", "1888")
    revision = admin.edit(TOWER.page, text.replace(LIVING, "") if how == "removed by the edit" else text)
    bot.walk()
    change(bot, TOWER, is_strong=True)
    public = json.dumps(open_findings(bot.database).findings) + bot("report", "--settle", 0).stdout
    assert bot.report("talk") == ["listed"]
    assert f"diff={revision}" in admin.text(WORKLIST)
    assert f"diff={revision}" in public
    assert "Caddock" not in public + admin.text(WORKLIST)


def test_quotations_are_taken_down_and_the_operator_is_told(each_bot, wiki, admin):
    bot = each_bot
    revision = found(bot, admin, TOWER, MILL)
    bot.report("userspace")
    bot.report("talk")
    admin.replace(*TOWER.right)
    admin.do("revisiondelete", type="revision", ids=revision, hide="content")
    admin.do("edit", title=MILL.other, appendtext=LIVING)

    events = bot.json("report", "--post", "talk", "--max-total", 0)
    told = {(each["place"], each["page"], each["reason"]) for each in events if each["action"] == "exposed"}
    assert told == {
        (place, fact.page, reason)
        for fact, reason in ((TOWER, "hidden"), (MILL, "living"))
        for place in (fact.talk, WORKLIST)
    }
    assert bot("status").stdout.count("Ask an administrator") == 4
    assert bot.findings("status", "living") == [("hidden", False), ("open", True)]
    everything = "".join(map(admin.text, set(edited(wiki)))) + json.dumps(
        open_findings(bot.database).findings
    )
    assert "Caddock" not in everything
    assert "lightning" not in everything


def test_words_are_not_quoted_before_they_have_settled(bot, wiki, admin):
    admin.replace(*TOWER.wrong)
    admin.replace(*MILL.wrong)
    wiki.sql("UPDATE recentchanges SET rc_timestamp = ?", wiki_time(days=2))
    admin.replace(MILL.other, "strike.", "strike, scandalously.", bot=True)
    bot.walk()
    bot("report", "--post", "userspace")
    assert "Caddock" in admin.text(WORKLIST)
    assert MILL.page not in admin.text(WORKLIST)

    change(bot, TOWER, found_at=time.time() - 60)
    admin.replace(TOWER.page, "Caddock.", "Caddock, scandalously.")
    bot("report", "--post", "userspace")
    assert TOWER.page in admin.text(WORKLIST)
    assert "scandalously" not in admin.text(WORKLIST)


def test_a_revision_hidden_during_a_run_is_not_quoted(bot, wiki, admin, proxy):
    revision = found(bot, admin, MILL, ABBEY) + 1
    admin.do("edit", title=ABBEY.page, appendtext="\n[[Category:Abbeys]]")

    def hide(request):
        if is_edit(request):
            admin.do("revisiondelete", type="revision", ids=revision, hide="content")

    proxy.after = hide
    assert bot.report("talk") == ["posted"]
    assert edited(wiki) == [MILL.talk]


@pytest.mark.parametrize("how", ["hidden", "suppressed", "deleted"])
def test_the_walk_purges_what_is_hidden_later(bot, admin, how):
    revision = admin.replace(TOWER.page, "1871 by Hesper Caddock", "1888 by Hesper Caddock, scandalously")
    bot.walk()
    assert "scandalously" in bot.json("findings")[0]["claim"]
    admin.edit(TOWER.page, "Blanked.")
    if how == "deleted":
        admin.do("delete", title=TOWER.page)
    else:
        suppress = "yes" if how == "suppressed" else "no"
        admin.do("revisiondelete", type="revision", ids=revision, hide="content", suppress=suppress)
    bot.walk()
    assert bot.findings("status", "claim") == [("hidden", None)]
    assert "1888" not in json.dumps([each["evidence"] for each in bot.json("findings")])
    assert not [file for file in bot.folder.glob("bot.sqlite*") if b"scandalously" in file.read_bytes()]


def test_a_reply_that_leaves_a_revision_out_purges_nothing(bot, admin, proxy):
    admin.replace(*TOWER.wrong)
    bot.walk()
    empty = (200, {}, b'{"batchcomplete": true, "query": {"pages": []}}')
    proxy.before = lambda request: empty if "revids" in request else None
    bot("run", "--once", status=1)
    assert bot.findings("status") == [("open",)]
