"""The `crosscheck` command."""

import click

from crosscheck.cli.check import check, page
from crosscheck.cli.index import index
from crosscheck.cli.plugins import ExtensibleGroup
from crosscheck.cli.text import diff, sentences


@click.group(cls=ExtensibleGroup, commands=[check, page, sentences, diff, index])
@click.version_option(package_name="wiki-crosscheck")
def main() -> None:
    """Finds where a sentence disagrees with the rest of a wiki, and shows both sides."""
