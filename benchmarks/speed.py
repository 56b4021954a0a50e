"""Measures Crosscheck's speed against a baseline that runs in every round, and prints Markdown.

    python benchmarks/speed.py ../shared [--row batch --row reader] [--rounds 3]

docs/speed.md gives the method. Keep the machine idle meanwhile. The work folder keeps the indexes and
the wikis, so only the first run waits for them.
"""

from pathlib import Path

import click
from measuring import bot, checking, live, yardsticks
from measuring.bench import Bench
from measuring.commands import forget_settings
from measuring.report import Figure, hardware, summary
from platformdirs import user_cache_path

# Each row's measure, the size of its sample in one round, and what that counts.
ROWS = {
    "batch": (checking.batch, 150, "claims"),
    "articles": (checking.articles, 150, "claims"),
    "fever": (checking.fever, 20, "claims"),
    "reader": (yardsticks.reader, 16, "pairs"),
    "bot": (bot.bot, 60, "edits"),
    "start": (checking.start, 1, "commands of each kind"),
    "live": (live.live, 6, "claims of each kind"),
    "workers": (bot.workers, 60, "edits"),
}
# It takes as long as all the others together.
ONLY_IF_ASKED = "workers"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("shared", type=FOLDER)
@click.option("--index", type=FOLDER, help="An index of data/articles.xml.bz2.  [default: built once]")
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("crosscheck", appauthor=False) / "benchmarks",
    help="A folder outside the checkout.  [default: in the user's cache]",
)
@click.option(
    "--row",
    "rows",
    type=click.Choice(list(ROWS)),
    multiple=True,
    help=f"May be repeated.  [default: all but {ONLY_IF_ASKED}]",
)
@click.option("--rounds", type=click.IntRange(1), default=4, show_default=True)
@click.option(
    "--size",
    "sizes",
    type=(click.Choice(list(ROWS)), click.IntRange(1)),
    multiple=True,
    metavar="ROW N",
    help="A row's sample in each round. May be repeated.",
)
def main(
    shared: Path, index: Path | None, work: Path, rows: list[str], rounds: int, sizes: list[tuple[str, int]]
) -> None:
    forget_settings()
    work.mkdir(parents=True, exist_ok=True)
    bench = Bench(shared, work, index, rounds)
    chosen = rows or [name for name in ROWS if name != ONLY_IF_ASKED]
    counts = {name: dict(sizes).get(name, ROWS[name][1]) for name in chosen}
    with bench.servers:
        measures = {name: ROWS[name][0](bench, count) for name, count in counts.items()}
        baseline = yardsticks.baseline(bench)
        figures = []
        for turn in range(rounds):
            figures.append(Figure("Baseline", seconds := baseline(), "s"))
            for name, measure in measures.items():
                click.echo(f"Round {turn + 1} of {rounds}: {name}", err=True)
                figures += measure(turn, seconds)
    samples = "; ".join(f"{name}, {count} {ROWS[name][2]}" for name, count in counts.items())
    click.echo(f"{hardware()} Rounds: {rounds}. In each: {samples}.\n\n{summary(figures)}")


if __name__ == "__main__":
    main()
