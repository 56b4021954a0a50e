"""`crosscheck-bot report` and `crosscheck-bot pages`."""

from pathlib import Path

import click

from crosscheck.cli.common import json_option, print_json, setting, templates_option
from crosscheck.cli.database import db_option
from crosscheck.cli.options import method_option
from crosscheck.errors import SettingsError
from crosscheck.findings import Database
from crosscheck.settings import Settings
from crosscheck_bot.cli.types import Number, bot_user_option
from crosscheck_bot.methods import require_postable
from crosscheck_bot.report.events import Event
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.user_pages import user_pages
from crosscheck_bot.state import DAY, HOUR, MINUTE
from crosscheck_bot.wiki.account import Account, Secrets

_CAPS = Caps()
_COUNT = {"type": click.IntRange(0), "show_default": True, "metavar": "N"}


@click.command()
@setting(
    "post",
    "Where to publish. With none, print what would be posted.",
    type=click.Choice(["none", "userspace", "talk"]),
    default="none",
    show_default=True,
)
@setting(
    "settle",
    "How old an edit must be.  [default: 60, and 1440 for talk]",
    type=Number(0),
    metavar="MINUTES",
)
@setting("max-per-page", "Sections on one talk page in 30 days.", default=_CAPS.page, **_COUNT)
@setting("max-per-day", "Edits to talk pages in 24 hours.", default=_CAPS.day, **_COUNT)
@setting("max-total", "Edits to talk pages in all, as in a trial.", default=_CAPS.total, **_COUNT)
@setting("from-sweep", "Findings of sweeps to keep in the worklist, the surest first.", default=0, **_COUNT)
@setting(
    "min-precision",
    "Pause talk pages while editors confirm less than this share of reports.",
    type=Number(0, 1),
    default=0.5,
    show_default=True,
    metavar="SHARE",
)
@setting(
    "throttle",
    "The time between edits.",
    type=Number(0, HOUR),
    default=10,
    show_default=True,
    metavar="SECONDS",
)
@bot_user_option
@db_option
@setting("wiki", "The wiki's api.php.", metavar="URL")
@setting("contact", "Your e-mail address or user page, sent to the wiki.")
@templates_option
@method_option
@json_option
def report(
    post: str,
    settle: float | None,
    max_per_page: int,
    max_per_day: int,
    max_total: int,
    from_sweep: int,
    min_precision: float,
    throttle: float,
    bot_user: str | None,
    db: str | None,
    wiki: str | None,
    contact: str | None,
    templates: Path | None,
    method: str,
    as_json: bool,
) -> None:
    """Read each settled finding's articles again, and publish those that stand."""
    from crosscheck_bot.report import reporter
    from crosscheck_bot.wiki.connection import open_wiki
    from crosscheck_bot.wiki.editor import Editor

    database = Database(db)
    opened = open_wiki(Settings(wiki=wiki, contact=contact, templates=templates), database)
    account = Account.parse(bot_user) if bot_user else None
    editor = None
    if post != "none":
        require_postable(database, method)
        if not account:
            raise SettingsError("Posting needs an account. Set --bot-user or CROSSCHECK_BOT_USER.")
        editor = Editor(database, opened, account, Secrets.from_environment(account), throttle)
    seconds = (DAY if post == "talk" else HOUR) if settle is None else settle * MINUTE
    caps = Caps(max_per_page, max_per_day, max_total)
    policy = reporter.Policy(post, seconds, caps, min_precision, from_sweep)
    is_quiet = True

    def tell(event: Event) -> None:
        nonlocal is_quiet
        is_quiet = False
        if as_json:
            print_json({"action": event.action, "message": event.message, **event.details})
        else:
            click.echo(event.message)

    reporter.report(database, opened, policy, account, editor, tell)
    if is_quiet:
        click.echo("Nothing to post or change.", err=True)


@click.command()
@setting("bot-user", "The bot's account.", metavar="NAME", required=True)
@click.option("--operator", required=True, metavar="NAME", help="Your own user name.")
def pages(bot_user: str, operator: str) -> None:
    """Print the wikitext of the bot's user page, talk page and Run page, for you to create."""
    for title, text in user_pages(Account.parse(bot_user).name, operator.removeprefix("User:")):
        click.echo(f"----- {title}\n{text}\n")
