"""WikiCheck's Table 3: how many of a claim's articles each kind of query finds. See docs/wikicheck.md."""

import statistics
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import click

from crosscheck import Settings
from crosscheck.assembly import load_tagger
from crosscheck.cli.options import PAPER_OPTIONS, PATH, models_option, threads_option
from crosscheck.methods.papers import wikicheck_search
from crosscheck.methods.wikicheck.queries import EnhancedQueries
from crosscheck.settings import QUERIES, TAGGERS
from crosscheck.sources.local import LocalIndex
from crosscheck_models.training.datasets import Data

COUNTS = (1, 3, 5, 10, 30, 50)


class RememberingIndex(LocalIndex):
    """A short list of hits is the start of a long one, so each query is searched once."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._search, self._resolve = cache(super().search), cache(super().resolve)

    def search(self, query: str, limit: int) -> list[str]:
        return self._search(query, max(COUNTS) + 1)[:limit]

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return self._resolve(tuple(names))


@click.command()
@click.option("--data", type=PATH, required=True, help="A folder with fever.jsonl.")
@click.option("--index", type=PATH, required=True, help="Of the folder's articles.")
@click.option("--tagger", "taggers", type=click.Choice(TAGGERS), multiple=True, default=TAGGERS[:3])
@click.option("--claims", type=click.IntRange(1), help="Sample this many of the claims that have evidence.")
@PAPER_OPTIONS["spacy_model"]
@PAPER_OPTIONS["flair_model"]
@models_option
@threads_option
def main(data: Path, index: Path, taggers: tuple[str, ...], claims: int | None, **options: object) -> None:
    """Each cell is the average recall, and in brackets the articles returned."""
    rows = [row for row in Data(data).fever if row.evidence]
    rows = Random(0).sample(rows, len(rows))[:claims]
    wanted = [{each.title for group in row.evidence for each in group} for row in rows]
    source = RememberingIndex(index)
    click.echo(f"| Tagger | Queries | {' | '.join(f'N = {count}' for count in COUNTS)} |")
    click.echo("|---" * (2 + len(COUNTS)) + "|")
    for name in taggers:
        settings = Settings(method="wikicheck", tagger=name, **options)
        search = wikicheck_search(settings, source, partial(load_tagger, settings))
        tagger = search.maker.tagger and SimpleNamespace(entities=cache(search.maker.tagger.entities))
        for queries in QUERIES if tagger else ("",):
            cells = []
            for count in COUNTS:
                variant = replace(search, maker=EnhancedQueries(tagger, queries == "merged"), count=count)
                found = [variant.titles(row.claim)[0] for row in rows]
                recalls = (
                    len(gold.intersection(own)) / len(gold) for gold, own in zip(wanted, found, strict=True)
                )
                cells.append(f"{statistics.mean(recalls):.3f} ({statistics.mean(map(len, found)):.1f})")
            click.echo(f"| {name} | {queries} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
