"""The `crosscheck` command."""

import click

from crosscheck.cli.check import check, edit, page
from crosscheck.cli.index import index
from crosscheck.cli.plugins import ExtensibleGroup
from crosscheck.cli.sweep import sweep, sweep_worker
from crosscheck.cli.text import diff, sentences


@click.group(cls=ExtensibleGroup, commands=[check, edit, page, sweep, sweep_worker, sentences, diff, index])
@click.version_option(package_name="wiki-crosscheck")
def main() -> None:
    """Finds where a sentence disagrees with the rest of a wiki, and shows both sides."""
