"""Findings whose two sides stand in one article. The articles are invented."""

import pytest
from bot_rig import TOWER
from memory_wiki import ARCHIVE, WORKLIST, MemoryBot

from crosscheck.findings import open_findings
from crosscheck_bot.state import DAY, HOUR

PAGE, TALK = "Wren Viaduct", "Talk:Wren Viaduct"
TEXT = """{{Infobox bridge
| opened = 4 May 1931<ref>A plaque.</ref>
}}
The '''Wren Viaduct''' carries a railway. It opened on 4 May 1931.

== History ==
Work took six years."""
LEAD = "opened on 4 May 1931", "opened on 4 May 1913"
INFOBOX = "= 4 May 1931", "= 4 May 1913"


@pytest.fixture
def memory(tmp_path):
    bot = MemoryBot(f"sqlite:///{tmp_path}/bot.sqlite")
    bot.wiki.edit(PAGE, TEXT)
    return bot


def wrong_lead(memory, **columns):
    revision = memory.wiki.replace(PAGE, *LEAD)
    return memory.find(revision, "4 May 1913", PAGE, "4 May 1931", is_changed_fact=True, **columns)


def test_an_edit_that_leaves_the_infobox_behind_is_reported(bot, admin):
    admin.edit(PAGE, TEXT)
    admin.replace(PAGE, *LEAD)
    bot.walk()
    [finding] = bot.json("findings")
    [other] = finding["within"]
    assert (finding["claim"], finding["evidence"]) == ("It opened on 4 May 1913.", [])
    assert (other["title"], other["kind"], other["text"]) == (PAGE, "infobox", "Opened: 4 May 1931")
    assert bot.report("talk") == ["posted"]
    assert "The infobox still says" in admin.text(TALK)

    # The next edit completes it, and the service knows before the next report.
    admin.replace(PAGE, *INFOBOX)
    bot.walk()
    assert bot.findings("status") == [("resolved",)]


def test_changing_every_mention_raises_nothing_in_one_edit_or_in_two(bot, admin):
    admin.edit(PAGE, TEXT)
    admin.edit(PAGE, TEXT.replace("1931", "1932"))
    admin.replace(PAGE, "on 4 May 1932", "on 4 May 1913")
    admin.replace(PAGE, "= 4 May 1932", "= 4 May 1913")
    assert bot.walk()["edits"]["checked"] == 4
    assert bot.findings() == []


def test_an_edit_that_disagrees_with_another_article_too_is_one_finding(bot, admin):
    admin.edit(TOWER.page, f"{{{{Infobox building\n| built = {TOWER.year}\n}}}}\n{admin.text(TOWER.page)}")
    admin.replace(TOWER.page, f"in {TOWER.year}", f"in {TOWER.wrong_year}")
    bot.walk()
    [finding] = bot.json("findings")
    assert [each["title"] for each in finding["evidence"] + finding["within"]] == [TOWER.other, TOWER.page]
    bot.report("userspace")
    assert "<br>The infobox still says (" in admin.text(WORKLIST)
    admin.replace(TOWER.page, f"= {TOWER.year}", f"= {TOWER.wrong_year}")
    bot.report("userspace")
    assert "infobox" not in admin.text(WORKLIST)
    assert [(each["status"], each["within"]) for each in bot.json("findings")] == [("open", [])]


def test_the_section_is_in_words_that_fit_and_closes_and_reopens(memory):
    wiki = memory.wiki
    wrong_lead(memory)
    assert memory.report() == ["posted"]
    text = wiki.text(TALK)
    assert text.startswith("== Possible disagreement within this article: 4 May 1913 or 4 May 1931? ==")
    assert text.index("This edit says (") < text.index("The infobox still says (")
    assert "with a citation): <bdi" in text
    assert not [words for words in ("other", f"[[:{PAGE}", "Infobox,") if words in text]
    wiki.replace(PAGE, *INFOBOX)
    assert memory.report() == ["resolved"]
    assert "The statements no longer disagree" in wiki.text(TALK)
    wiki.undo(PAGE)
    assert memory.report() == ["reopened"]


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("It opened on 4 May 1913.", "", "resolved"),
        ("| opened = 4 May 1931<ref>A plaque.</ref>", "", "resolved"),
        ("It opened on 4 May 1913.", "It opened on 4 May 1913 or 4 May 1931.", "resolved"),
        ("It opened on 4 May 1913.", "It opened on 4 May 1913, though sources differ.", "resolved"),
        ("It opened on 4 May 1913.", "The viaduct was opened to trains on 4 May 1913.", "open"),
        ("4 May 1931", "4 May 1930", "open"),
    ],
)
def test_it_stands_until_the_article_agrees_or_gives_both_on_purpose(memory, old, new, status):
    wrong_lead(memory)
    memory.wiki.replace(PAGE, old, new)
    memory.report()
    assert memory.statuses() == [status]


def test_an_author_who_goes_on_editing_is_given_time_to_finish(memory):
    wiki = memory.wiki
    wiki.replace(PAGE, "six years.", "six years. The viaduct opened on 4 May 1931.")
    wrong_lead(memory)
    wiki.now += DAY - HOUR
    second = wiki.replace(PAGE, *INFOBOX)
    memory.find(second, "4 May 1913", PAGE, "4 May 1931")
    wiki.now += 2 * HOUR
    assert memory.report(settle=DAY) == []
    assert sorted(memory.statuses()) == ["duplicate", "open"]
    wiki.replace(PAGE, *LEAD)
    wiki.now += DAY
    assert (memory.report(settle=DAY), memory.statuses()) == ([], ["resolved"] * 2)


def test_a_living_person_s_is_listed_unquoted_and_follows_a_move(memory):
    wiki = memory.wiki
    wiki.edit(PAGE, f"{TEXT}\n[[Category:Living people]]")
    wrong_lead(memory)
    wiki.move(PAGE, "Wren Bridge")
    assert memory.report() == ["listed"]
    assert "Within [[:Wren Bridge]]:<br>This edit says (" in wiki.text(WORKLIST)
    [finding] = open_findings(memory.database, "Wren Bridge").findings
    assert "May" not in wiki.text(WORKLIST) + str(finding)
    assert [each["kind"] for each in finding["within"]] == ["infobox"]
    wiki.delete("Wren Bridge")
    memory.report()
    assert "withdrawn" in wiki.text(ARCHIVE)
