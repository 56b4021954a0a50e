"""The `crosscheck-service` command."""

from functools import partial
from typing import Any

import click

from crosscheck.cli.common import setting
from crosscheck.cli.database import db_option
from crosscheck.cli.options import mention_sample_wiki, settings_options
from crosscheck.errors import CrosscheckError
from crosscheck.settings import Settings
from crosscheck_service.limits import MAX_QUEUE
from crosscheck_service.options import Options
from crosscheck_service.review.login import Client
from crosscheck_service.server import serve
from crosscheck_service.toolforge import refuse_sample_wiki

MAX_WORKERS = 64
MAX_CACHE_SECONDS = 24 * 3600

_setting = partial(setting, show_default=True)


@click.command()
@_setting("host", "The address to listen on.", default=Options.host)
@_setting("port", "The port, or 0 for any free one.", type=click.IntRange(0, 65535), default=Options.port)
@_setting(
    "workers",
    "Processes, each with its own models.  [default: one for two cores; with --wiki, one]",
    type=click.IntRange(1, MAX_WORKERS),
)
@_setting(
    "queue",
    "Requests that a worker takes on before it answers 503.",
    type=click.IntRange(1, MAX_QUEUE),
    default=Options.queue,
)
@_setting(
    "cache-seconds",
    "How long a result is kept.",
    type=click.IntRange(0, MAX_CACHE_SECONDS),
    default=Options.cache_seconds,
)
@db_option
@settings_options
@click.version_option(package_name="wiki-crosscheck")
def main(settings: Settings, **options: Any) -> None:
    """Serve checks over HTTP, with a page for people."""
    try:
        refuse_sample_wiki(settings)
        mention_sample_wiki(settings)
        serve(settings, Options(**options, login=Client.from_environment(settings.wiki)))
    except (CrosscheckError, OSError) as error:
        raise click.ClickException(" ".join(str(error).split())) from error
