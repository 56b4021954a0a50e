"""The options that make up `Settings`."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from crosscheck.cli.common import Decorator, console, setting, templates_option
from crosscheck.settings import (
    DEFAULT_FALSE_ALARM_RATE,
    FALSE_ALARM_RATES,
    MAX_ARTICLES,
    MAX_SENTENCES,
    METHODS,
    QUERIES,
    TAGGERS,
    Settings,
    default_models,
)

PATH = click.Path(path_type=Path)
MAX_THREADS = 256


def percent(rate: float) -> str:
    return f"{rate * 100:g}%"


def _rate(_context: click.Context, _option: click.Parameter, text: str) -> float:
    for rate in FALSE_ALARM_RATES:
        if text.replace(" ", "") in (percent(rate), percent(rate).rstrip("%"), str(rate)):
            return rate
    raise click.BadParameter(f"choose one of {', '.join(map(percent, FALSE_ALARM_RATES))}.")


models_option = setting(
    "models", "The models folder.  [default: in the user's cache]", type=PATH, default=default_models
)
threads_option = setting(
    "threads", "Threads for inference.  [default: the CPU limit]", type=click.IntRange(1, MAX_THREADS)
)
aggregation_option = setting(
    "aggregation", "A folder from `crosscheck-models train`.  [default: the shipped one]", type=PATH
)
method_option = setting(
    "method", "How to check: our way, or a paper's.", type=click.Choice(METHODS), default="default"
)


def _paper_option(name: str, help: str, **attributes: Any) -> Decorator:
    default = getattr(Settings, name.replace("-", "_"))
    return setting(name, help, default=default, show_default=default is not None, **attributes)


PAPER_OPTIONS = {
    "tagger": _paper_option("tagger", "wikicheck: what finds a claim's names.", type=click.Choice(TAGGERS)),
    "queries": _paper_option(
        "queries", "wikicheck: a query for each name, or one for all.", type=click.Choice(QUERIES)
    ),
    "articles": _paper_option(
        "articles", "wikicheck, gplsi: the articles kept of each query.", type=click.IntRange(1, MAX_ARTICLES)
    ),
    "sentences": _paper_option(
        "sentences", "gplsi: the sentences that the triplets choose.", type=click.IntRange(1, MAX_SENTENCES)
    ),
    "spacy_model": _paper_option(
        "spacy-model",
        "spaCy's model.  [default: en_core_web_sm for wikicheck, en_core_web_lg for gplsi]",
        metavar="NAME",
    ),
    "flair_model": _paper_option("flair-model", "Flair's model, for --tagger flair.", metavar="NAME"),
}
_OPTIONS = (
    setting("index", "Take evidence from this local index.", type=PATH),
    setting("wiki", "Take evidence from the wiki at this api.php.", metavar="URL"),
    setting("contact", "Your e-mail address or user page, sent to the wiki."),
    click.option(
        "--wikidata/--no-wikidata",
        envvar="CROSSCHECK_WIKIDATA",
        show_envvar=True,
        default=True,
        help="Compare dates and amounts with Wikidata, if the wiki or the index has it.  [default: yes]",
    ),
    models_option,
    templates_option,
    method_option,
    setting(
        "false-alarm-rate",
        "The share of sound sentences that may raise an alarm.",
        metavar=f"[{'|'.join(map(percent, FALSE_ALARM_RATES))}]",
        default=percent(DEFAULT_FALSE_ALARM_RATE),
        show_default=True,
        callback=_rate,
    ),
    aggregation_option,
    threads_option,
    *PAPER_OPTIONS.values(),
)


def settings_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command every setting as an option, and hands it one `settings` argument."""

    @wraps(command)
    def with_settings(**options: Any) -> Any:
        settings = Settings(
            **{each.name: options.pop(each.name) for each in fields(Settings) if each.name in options}
        )
        return command(settings=settings, **options)

    for option in reversed(_OPTIONS):
        option(with_settings)
    return with_settings


def mention_sample_wiki(settings: Settings) -> None:
    if not (settings.index or settings.wiki):
        notice = "Checking against the invented sample wiki. Give --index or --wiki for real articles."
        console(stderr=True).print(notice, style="dim", soft_wrap=True)
