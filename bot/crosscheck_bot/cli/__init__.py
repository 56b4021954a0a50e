"""The `crosscheck-bot` command. Each command imports what it needs, since a health check has 5 seconds."""

import logging
import time

import click

from crosscheck.cli.common import ExplainingGroup
from crosscheck_bot.cli.report import pages, report
from crosscheck_bot.cli.run import run, worker
from crosscheck_bot.cli.status import findings, status


@click.group(cls=ExplainingGroup, commands=[run, worker, report, findings, status, pages])
@click.version_option(package_name="wiki-crosscheck")
def main() -> None:
    """Checks each new claim in recent changes, and reports disagreements. It never edits an article."""
    formatter = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler])
    for name in ("crosscheck_bot", "crosscheck.findings"):
        logging.getLogger(name).setLevel(logging.INFO)
