"""The values that the bot's options take."""

import math
from datetime import UTC, datetime
from typing import Any

import click

from crosscheck.cli.common import setting
from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck.titles import normalize_title
from crosscheck_bot.wiki import NO_TITLE_HAS

bot_user_option = setting(
    "bot-user",
    "The bot's account: Name@app with CROSSCHECK_BOT_PASSWORD, or Name with OAuth.",
    metavar="NAME",
)


class Number(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):  # "nan" is inside every range
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


class Title(click.types.StringParamType):
    name = "title"
    envvar_list_splitter = "|"  # a title can hold spaces and commas, but not this

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        title = normalize_title(str(value), first_letter=False)
        if not title or len(title) > MAX_TITLE_LENGTH or NO_TITLE_HAS & set(title):
            self.fail(f"{value!r} is not a title.", param, ctx)
        return title


def seconds_since_1970(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    """A time without a zone is in UTC, as on the wiki, wherever the machine is."""
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        raise click.BadParameter("give an ISO 8601 time, like 2026-01-31T12:00:00Z.") from None
