"""Checks the same untouched statements against a tenth, a third and all of an export's articles.

    python benchmarks/wiki_sizes.py EXPORT --index INDEX_OF_ALL --work FOLDER

Each smaller wiki gets an index of its own, and lies within the next.
"""

import json
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

import click
import measuring  # noqa: F401  (it puts the tests' helpers on the path)
from real_articles import untouched
from support.exports import export, page

from crosscheck import Settings, build_checker
from crosscheck.cli.options import PATH, aggregation_option
from crosscheck.index.build import index_dumps
from crosscheck.wiki.exports import Export
from crosscheck.wiki.pages import ARTICLES, Page
from crosscheck.wikitext import Dialect

ONE_IN = (10, 3, 1)


def smaller_wiki(dump: Path, one_in: int, own_pages: Collection[str]) -> Iterator[str]:
    """A claim's page that is not drawn stays as a stub, or the claim would be checked as a draft."""
    with dump.open("rb") as file:
        for each in Export(file).pages():
            if not (isinstance(each, Page) and each.namespace == ARTICLES and each.text):
                continue
            if each.is_redirect or zlib.crc32(f"size {each.title}".encode()) * one_in < 2**32:
                yield page(each.title, each.text, each.revision)
            elif each.title in own_pages:
                yield page(each.title, "Stub.", each.revision)


@click.command(help=__doc__)
@click.argument("dump", type=PATH, metavar="EXPORT")
@click.option("--index", type=PATH, required=True, help="An index of the whole export.")
@click.option("--work", type=PATH, required=True, help="A folder for the smaller indexes and the alarms.")
@click.option("--count", type=click.IntRange(1), default=5000, show_default=True, help="Statements.")
@aggregation_option
def main(dump: Path, index: Path, work: Path, count: int, aggregation: Path | None) -> None:
    whole = build_checker(Settings(index=index, aggregation=aggregation, threads=1))
    claims = untouched(whole.source, count)
    work.mkdir(parents=True, exist_ok=True)
    click.echo("| Articles | Statements | Alarms | Rate |\n|---|---|---|---|")
    for one_in in ONE_IN:
        checker, name = whole, work / f"{count}-statements-1-in-{one_in}"
        if one_in > 1:
            if not name.exists():
                pages = smaller_wiki(dump, one_in, {claim.page for claim in claims})
                name.with_suffix(".xml").write_bytes(export(pages))
                index_dumps([name.with_suffix(".xml")], name, Dialect())
            checker = build_checker(Settings(index=name, aggregation=aggregation, threads=1))
        alarms = [result for claim in claims if (result := checker.alarm(claim))]
        name.with_suffix(".jsonl").write_text("".join(json.dumps(each.to_dict()) + "\n" for each in alarms))
        click.echo(f"| 1 in {one_in} | {len(claims):,} | {len(alarms)} | {len(alarms) / len(claims):.2%} |")


if __name__ == "__main__":
    main()
