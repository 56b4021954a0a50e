"""The pages that reports link to."""

from collections.abc import Iterator

_USER_PAGE = """\
This account is a bot, run by [[User:{operator}|{operator}]]. After an edit it compares the new statements \
with the rest of the article, with other articles and with Wikidata, and reports where they disagree. It \
never edits an article, and never says which side is right.

* Reports are on articles' talk pages and in the [[User:{bot}/Worklist|worklist]].
* To mark a report as fixed or as a false alarm, follow the link under its status, and publish.
* To keep the bot off a talk page, add <code><nowiki>{{{{bots|deny={bot}}}}}</nowiki></code> to it.
* Anyone may [[User:{bot}/Run|stop the bot]].
* For anything else, [[User talk:{bot}|write to its operator]]."""
_TALK_PAGE = """\
[[User:{operator}|{operator}]] runs this bot, and reads this page. The bot does not: to mark a report as a \
false alarm, follow the link in that report. If the bot is doing harm, [[User:{bot}/Run|stop it]]."""
_RUN_PAGE = """\
true<noinclude>

'''To stop the bot''', [[Special:EditPage/User:{bot}/Run|edit this page]], change the word at its top to \
<code>false</code>, and publish. Anyone may. The bot reads this page before each of its edits, and posts \
only while that word is unchanged.

Please then tell its operator why, at [[User talk:{bot}]]. One wrong report needs no stop: follow the link \
"Report a false alarm" in it.</noinclude>"""
_MARK_NOTICE = (
    "'''Publish this edit to mark the report.''' It is already written. You may add a reason at its end."
)
_MARK_FORM = """\
<noinclude>The links in the reports of [[User:{bot}|{bot}]] fill in their edits from this page. The bot \
undoes any change to it.</noinclude><includeonly>* Status: $1
This marks [[$2|a report]], which the bot will update at its next run. \
~~<noinclude></noinclude>~~</includeonly>"""


def form_pages(bot: str) -> Iterator[tuple[str, str]]:
    """The bot writes these itself: the text that a report's link fills in, and what stands above it."""
    yield f"User:{bot}/Mark", _MARK_FORM.format(bot=bot)
    yield f"User:{bot}/Mark/Notice", _MARK_NOTICE


def user_pages(bot: str, operator: str) -> Iterator[tuple[str, str]]:
    """The title and wikitext of each page that the operator creates."""
    for title, text in (("User:{}", _USER_PAGE), ("User talk:{}", _TALK_PAGE), ("User:{}/Run", _RUN_PAGE)):
        yield title.format(bot), text.format(bot=bot, operator=operator)


def is_switched_on(run_page: str) -> bool:
    """Any other word outside the instructions stops the bot, since whoever wrote it probably meant that."""
    before, _, rest = run_page.partition("<noinclude>")
    return (before + rest.rpartition("</noinclude>")[2]).strip().lower() == "true"
