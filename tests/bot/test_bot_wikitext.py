"""Reading back what editors write: marks, opt-outs, and reports in a stored format."""

import pytest

from crosscheck_bot.report import section
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.markup import FORMAT
from crosscheck_bot.report.statuses import read_status
from crosscheck_bot.report.table import DamagedTableError, Table
from crosscheck_bot.report.user_pages import is_switched_on, user_pages
from crosscheck_bot.wiki.account import Account

ACCOUNT = Account("Check Bot")


@pytest.mark.parametrize(
    ("wikitext", "is_excluded"),
    [
        ("{{nobots}}", True),
        ("{{ Template:Nobots }}", True),
        ("{{bots|deny=all}}", True),
        ("{{Bots|deny = Other, check_Bot }}", True),
        ("{{bots|allow=none}}", True),
        ("{{bots|allow=Other}}", True),
        ("{{bots|optout=all}}", True),
        ("{{bots|optout=afd|deny=Check Bot}}", True),
        ("{{bots|allow=all}} {{Banners|1={{nobots}}}}", True),
        ("{{bots}}", False),
        ("{{bots|deny=none}}", False),
        ("{{bots|deny=Check Bot 2}}", False),
        ("{{bots|allow=Other,Check Bot}}", False),
        ("{{bots|optout=afd}}", False),
        ("<nowiki>{{nobots}}</nowiki> <!-- {{nobots}} --> {{tl|nobots}} {{Robots}}", False),
    ],
)
def test_opting_out(wikitext, is_excluded):
    assert excludes(wikitext, ACCOUNT.name) == is_excluded


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ('"fixed"', "fixed"),
        ("“False alarm”.", "false alarm"),
        ("'''False-positive''': two bridges", "false alarm"),
        ("{{done}} [[User:Ada|Ada]]", "fixed"),
        (" Open ", "open"),
        ("not fixed", ""),
        ("Fixed? I doubt it.", ""),
        ("Fixed the one; the other still needs a source", ""),
        ("Done some digging, and the bot is right", ""),
        ("False alarm or not, someone should check this", ""),
        ("Fixed-wing aircraft are another matter.", ""),
    ],
)
def test_only_a_plain_word_is_a_status(typed, status):
    assert read_status(typed) == status


@pytest.mark.parametrize("number", [1, FORMAT])
@pytest.mark.parametrize(
    "line",
    [
        "* Status: fixed <!-- crosscheck:{} finding=aa -->",
        '* Status: "fixed"',
        "*status : Fixed.",
        "* '''Status:''' fixed",
        "* Status: open <!-- crosscheck:{} finding=aa --> fixed",
        "* fixed <!-- crosscheck:{} finding=aa -->",
    ],
)
def test_a_typed_status_speaks_for_its_own_finding_alone(line, number):
    page = f"""* <q class="crosscheck-aa">One</q>
:A reply.
{line.format(number)}
* <q class="crosscheck-bb">Two</q>
* Status: false alarm <!-- crosscheck:{number} finding=bb -->
* <q class="crosscheck-cc">Three</q>
== Another matter ==
* Status: fixed"""
    assert section.statuses(page) == {"aa": ["fixed"], "bb": ["false alarm"]}


def test_a_report_in_a_later_format_is_neither_read_nor_changed():
    later = "<!-- crosscheck:99 edit=413 -->\n* Status: fixed <!-- crosscheck:99 finding=aa -->"
    assert (section.Section.find(later, 413), section.statuses(later)) == (None, {})
    assert section.mentions(later, 413)
    assert not section.mentions(later, 41)
    with pytest.raises(DamagedTableError, match="Upgrade"):
        Table.worklist(f"{{|\n|}}<!-- crosscheck:{FORMAT + 1} end -->", ACCOUNT)


def test_a_worklist_is_written_back_as_it_was_read():
    row = '|- id="crosscheck-aa" style="vertical-align: top"\n| Ours\n| fixed\n| A note\non two lines.\n'
    text = f"Any introduction.\n{{|\n{row}|}}<!-- crosscheck:{FORMAT} end archive=3 -->\nAny ending."
    for typed in (text, text.replace("fixed\n| A note", "fixed || A note")):
        table = Table.worklist(typed, ACCOUNT)
        assert (table.statuses(), table.archive, str(table)) == ({"aa": ["fixed"]}, 3, text)


def test_the_run_page_may_hold_instructions_and_any_other_word_stops_the_bot():
    text = dict(user_pages("Check Bot", "Ada"))["User:Check Bot/Run"]
    assert is_switched_on(text)
    assert is_switched_on("True\n")
    assert not any(
        map(is_switched_on, ["", text.replace("true", "false", 1), f"{text}\nStop!", f"Stop! {text}"])
    )
