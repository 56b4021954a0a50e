"""Reverts, marks and replies, one story each, on a wiki in memory."""

import pytest
from memory_wiki import ARCHIVE, WORKLIST, MemoryBot
from support.findings import finding, store

from crosscheck.findings import open_findings
from crosscheck.findings.tables import Origin
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.table import DamagedTableError
from crosscheck_bot.state import DAY, HOUR

PAGE, OTHER, TALK = "Kessa Bridge", "Tellby", "Talk:Kessa Bridge"
FACTS = "The Kessa Bridge opened in 1931.<ref>A book.</ref> The Kessa Bridge is 640 m long."


@pytest.fixture
def bot(tmp_path):
    bot = MemoryBot(f"sqlite:///{tmp_path}/bot.sqlite")
    bot.wiki.edit(PAGE, FACTS)
    bot.wiki.edit(OTHER, FACTS)
    return bot


@pytest.fixture
def wiki(bot):
    return bot.wiki


def wrong_year(bot, **columns):
    return bot.find(bot.wiki.replace(PAGE, "1931", "1913"), "1913", OTHER, "1931", **columns)


def both_wrong(bot):
    revision = bot.wiki.edit(PAGE, FACTS.replace("1931", "1913").replace("640", "460"))
    bot.find(revision, "1913", OTHER, "1931")
    bot.find(revision, "460 m", OTHER, "640 m")


def test_a_report_waits_out_an_edit_war_and_the_service_does_not(bot, wiki):
    wrong_year(bot)
    bot.report()
    for is_open in (False, True, False):
        wiki.undo(PAGE)
        wiki.now += HOUR / 2
        assert bot.report(settle=DAY) == []
        assert bool(open_findings(bot.database).findings) == is_open
    # The war goes on between two runs, which both see the year put right.
    wiki.now += HOUR / 2
    wiki.undo(PAGE)
    wiki.undo(PAGE)
    assert bot.report(settle=DAY) == []
    wiki.now += HOUR / 2
    wiki.replace(PAGE, "long.", "long. It is white.")
    wiki.now += HOUR / 2 + 9
    assert bot.report(settle=DAY) == ["resolved"]
    assert wiki.edits_by_bot(TALK) == 2


def test_each_finding_of_a_section_has_its_own_status_and_words(bot, wiki):
    both_wrong(bot)
    bot.report()
    assert "1913 or 1931? (and 1 more) ==" in wiki.text(TALK)
    wiki.replace(TALK, "Status: open", "Status: asking the archive")
    wiki.edit(PAGE, FACTS.replace("640", "470"))
    assert bot.report() == ["updated"]
    text = wiki.text(TALK)
    assert bot.statuses() == ["resolved", "open"]
    assert text.index("Status: resolved") < text.index("asking the archive") < text.index("Status: open")
    assert ("470 m or 640 m long? ==" in text, "460" in text, "1913" in text) == (True, False, False)


def test_new_words_are_quoted_only_once_they_have_settled(bot, wiki):
    wrong_year(bot, found_at=0)
    bot.report()
    wiki.replace(PAGE, "1913", "1914, scandalously")
    wiki.now += 2 * HOUR
    assert bot.report(settle=DAY) == ["updated"]
    assert not [word for word in ("1913", "1914", "scandalously") if word in wiki.text(TALK)]
    wiki.now += DAY
    assert bot.report(settle=DAY) == ["updated"]
    assert "'''1914''', scandalously" in wiki.text(TALK)


@pytest.mark.parametrize("markup", ["{{Unheard-of template|for ages}}", "{{a|" * 200 + "}}" * 200])
def test_markup_that_the_bot_cannot_read_resolves_nothing(bot, wiki, markup):
    wrong_year(bot)
    bot.report()
    wiki.replace(PAGE, "Bridge opened", f"Bridge {markup} opened")
    bot.report()
    assert (bot.statuses(), "'''1913'''" in wiki.text(TALK)) == (["open"], True)
    wiki.edit(PAGE, FACTS)
    assert bot.report() == ["resolved"]


def test_a_cap_holds_back_a_closing_but_never_a_reopening(bot, wiki):
    wrong_year(bot)
    bot.report()
    wiki.undo(PAGE)
    assert bot.report(caps=Caps(total=1)) == []
    assert bot.report(caps=Caps(total=2)) == ["resolved"]
    wiki.undo(PAGE)
    assert bot.report(caps=Caps(total=2)) == ["reopened"]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_marks_between_runs_the_later_wins(bot, wiki, order):
    wrong_year(bot)
    bot.report()
    marks = {
        "false_alarm": lambda: wiki.follow(wiki.text(TALK), "Report a false alarm"),
        "fixed": lambda: wiki.replace(TALK, "Status: open", "Status: fixed"),
    }
    for mark in list(marks)[::order]:
        marks[mark]()
    wiki.edit(TALK, wiki.text(TALK) + "\n:A later reply.")
    bot.report()
    assert [each.mark for each in bot.findings().values()] == [mark]


def test_undoing_a_mark_takes_it_back_and_undoing_the_bot_starts_no_war(bot, wiki):
    token = wrong_year(bot)
    bot.report()
    wiki.follow(wiki.text(TALK), "Report a false alarm")
    assert bot.report() == ["updated"]
    wiki.edit(f"User talk:CheckBot/Marks/{token}", "")
    assert bot.report() == ["reopened"]
    wiki.undo(PAGE)
    assert bot.report() == ["resolved"]
    wiki.undo(TALK)
    assert bot.report() == []


def test_a_disagreement_is_never_posted_twice(bot, wiki):
    wrong_year(bot)
    bot.report()
    wiki.replace(OTHER, "1931", "1913")
    bot.find(wiki.replace(OTHER, "1913", "1931"), "1931", PAGE, "1913")
    assert (bot.report(), bot.statuses()) == ([], ["open", "duplicate"])
    wiki.edit(TALK, "Archived.")
    assert bot.report() == []
    assert open_findings(bot.database).findings[0]["talk_url"] is None

    # With its section archived, it can reopen only in the worklist.
    wiki.undo(PAGE)
    bot.report()
    wiki.undo(PAGE)
    assert bot.report() == ["listed"]
    assert (wiki.text(WORKLIST).count("|- id"), wiki.edits_by_bot(TALK)) == (1, 1)


def test_a_finding_from_no_edit_goes_only_to_the_worklist(bot, wiki):
    wrong_year(bot, revision=None, diff_url=None, edited_at=None)
    assert bot.report() == ["listed"]
    assert "'''1913'''" in wiki.text(WORKLIST)


def test_a_row_keeps_its_notes_into_the_archive_and_back_and_when_it_is_posted(bot, wiki):
    wrong_year(bot)
    bot.report("userspace")
    wiki.replace(WORKLIST, "| open\n|", "| false alarm\n| Two bridges.")
    bot.report("userspace")
    assert ("1913" in wiki.text(ARCHIVE), PAGE in wiki.text(WORKLIST)) == (False, False)
    wiki.follow(wiki.text(ARCHIVE), "Take the mark back")
    bot.report("userspace")
    assert ("| open\n| Two bridges." in wiki.text(WORKLIST), PAGE in wiki.text(ARCHIVE)) == (True, False)
    assert bot.report() == ["posted", "listed"]
    assert "| on a talk page\n| Two bridges." in wiki.text(ARCHIVE)
    assert PAGE not in wiki.text(WORKLIST)


def test_the_worklist_and_its_archives_are_bounded(bot, wiki, monkeypatch):
    monkeypatch.setattr("crosscheck_bot.report.worklist.MAX_ROWS", 1)
    monkeypatch.setattr("crosscheck_bot.report.worklist.MAX_ARCHIVED_ROWS", 1)
    both_wrong(bot)
    for wrong, right in (("1913", "1931"), ("460", "640")):
        bot.report("userspace")
        assert (wiki.text(WORKLIST).count("|- id"), f"'''{wrong}" in wiki.text(WORKLIST)) == (1, True)
        wiki.replace(PAGE, wrong, right)
    bot.report("userspace")
    archives = [f"{WORKLIST}/Archive {n}" for n in (1, 2, 3)]
    assert [wiki.text(each).count("|- id") for each in archives] == [1, 1, 0]
    wiki.replace(archives[0], "| resolved", "| false alarm")
    bot.report("userspace")
    assert bot.statuses() == ["false_alarm", "resolved"]


def test_a_broken_worklist_is_not_overwritten(bot, wiki):
    wrong_year(bot)
    bot.report("userspace")
    wiki.replace(WORKLIST, "|}<!-- crosscheck:", "Notes <!--")
    wiki.undo(PAGE)
    with pytest.raises(DamagedTableError, match="Revert"):
        bot.report("userspace")
    wiki.undo(WORKLIST)
    assert bot.report("userspace") == ["listed"]


def test_rows_that_the_database_does_not_know_lose_their_quotations(bot, wiki):
    token = wrong_year(bot)
    bot.report("userspace")
    with bot.database.writing() as session:
        session.delete(session.merge(bot.findings()[token]))
    bot.report("userspace")
    assert PAGE in wiki.text(ARCHIVE)
    assert "1913" not in wiki.text(ARCHIVE) + wiki.text(WORKLIST)


@pytest.mark.parametrize(
    ("text", "is_living"),
    [
        ("[[Petra Okland|The mayor]] opened the bridge in 1913.", True),
        ("[[Mayor Okland|The mayor]] opened the bridge in 1913.", True),
        ("Petra Okland opened the bridge in 1913.", True),
        ("[[Petra Okland]] was mayor. The river rose. Okland opened the bridge in 1913.", True),
        ("[[Petra Okland]] was mayor. She had a plan. She opened the bridge in 1913.", True),
        ("[[Petra Okland]] was mayor. The bridge opened in 1913.", False),
    ],
)
def test_a_statement_about_a_living_person_is_quoted_from_no_article(bot, wiki, text, is_living):
    wiki.edit("Petra Okland", "She is a politician.\n[[Category:Living people]]")
    wiki.edit("Mayor Okland", "#REDIRECT [[Petra Okland]]")
    bot.find(wiki.edit(PAGE, text), "1913", OTHER, "1931")
    assert open_findings(bot.database).findings[0]["living"] == is_living
    assert bot.report() == ["listed" if is_living else "posted"]
    assert "1913" not in wiki.text(WORKLIST)


def test_quotations_come_down_when_a_linked_article_turns_out_to_be_a_living_persons(bot, wiki):
    wiki.replace(OTHER, "opened in 1931", "was opened by [[Petra Okland|the mayor]] in 1931")
    wrong_year(bot)
    bot.report()
    wiki.edit("Petra Okland", "[[Category:Living people]]")
    assert bot.report(caps=Caps(total=0)) == ["exposed", "redacted"]
    assert not [word for word in ("1913", "mayor") if word in wiki.text(TALK)]


def test_a_sweep_s_finding_is_listed_only_on_request_and_stands_while_any_side_differs(bot, wiki):
    years = {PAGE: "1913", OTHER: "1931", "Orvane": "1931"}
    swept = finding(origin=Origin.SWEEP, is_watched=False, is_strong=False, diff_url=None, worded_at=0)
    swept.revision, swept.sides = None, [*swept.sides, finding().sides.pop()]
    for position, (side, (title, year)) in enumerate(zip(swept.sides, years.items(), strict=True)):
        side.position, side.title, side.page_id, side.section = position, title, None, ""
        side.text, side.words, side.value_group = f"The Kessa Bridge opened in {year}.", [year], int(year)
        side.revision = wiki.edit(title, side.text)
    store(bot.database, swept)
    assert (bot.report(), open_findings(bot.database).findings) == ([], [])
    assert bot.report(from_sweep=5) == ["listed"]
    assert "The fact is in 1 more article." in wiki.text(WORKLIST)
    wiki.edit(OTHER, "Tellby is a city.")
    assert (bot.report(), bot.statuses(), wiki.text(TALK)) == (["listed"], ["open"], "")
    assert "[[:Orvane]]" in wiki.text(WORKLIST)
