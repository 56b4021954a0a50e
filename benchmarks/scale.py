"""Indexes a corpus and one several times its size, checks the same claims in both, and prints Markdown.

    python benchmarks/scale.py ../shared --work FOLDER [--factor 10] [--every 1]

docs/speed.md gives the method. The work folder keeps the two exports, so only the first run waits for
them. At the defaults it needs some 5 GB.
"""

import json
import shutil
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from measuring.bench import Bench
from measuring.commands import command, forget_settings, run
from measuring.report import hardware, number, table
from measuring.synthetic import write_corpus

from crosscheck import Claim
from crosscheck.batch import ClaimFields
from crosscheck.checker import Checker
from crosscheck.sources.local import LocalIndex


def corpus(bench: Bench, every: int, factor: int) -> Path:
    source = bench.data / "articles.xml.bz2"
    if every == factor == 1:
        return source
    path = bench.work / f"every-{every}-times-{factor}.xml.bz2"
    if not path.exists():
        click.echo(f"Writing {path.name}", err=True)
        write_corpus(source, path, every, factor, bench.ordinary)
    return path


def build(dump: Path, index: Path) -> dict[str, float]:
    click.echo(f"Indexing {dump.name}", err=True)
    shutil.rmtree(index, ignore_errors=True)
    done = run(command("crosscheck", "index", dump, "--index", index, "--json"))
    counts = json.loads(done.output)
    return {
        "Articles": counts["articles"],
        "Sentences": counts["sentences"],
        "Indexing, s": done.seconds,
        "Indexing, CPU s": done.cpu_seconds,
        "Heap, MB": done.heap,
        "Disk, MB": sum(file.stat().st_size for file in index.rglob("*") if file.is_file()) / 1e6,
    }


def time_claims(name: str, claims: Sequence[Claim], checkers: Sequence[Checker]) -> list[dict[str, float]]:
    """Mean times. The indexes take turns to go first, since the second finds the claim's words parsed."""
    whole, search = f"{name}, ms", f"{name}: its search, ms"
    figures = [{whole: 0.0, search: 0.0} for _ in checkers]
    for turn, claim in enumerate(claims):
        for checker, totals in list(zip(checkers, figures, strict=True))[:: -1 if turn % 2 else 1]:
            started = time.perf_counter()
            result = checker.check(claim)
            totals[whole] += 1000 * (time.perf_counter() - started) / len(claims)
            totals[search] += 1000 * result.timings["search"] / len(claims)
    return figures


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="A folder outside the checkout.")
@click.option("--factor", type=click.IntRange(2), default=10, show_default=True)
@click.option("--every", type=click.IntRange(1), default=1, help="Take every Nth page as the base corpus.")
@click.option("--claims", type=click.IntRange(5, 1000), default=200, help="Ordinary ones; a fifth for FEVER.")
def main(shared: Path, work: Path, factor: int, every: int, claims: int) -> None:
    forget_settings()
    work.mkdir(parents=True, exist_ok=True)
    indexes = {times: work / f"every-{every}-times-{times}.index" for times in (1, factor)}
    bench = Bench(shared, work, indexes[1], rounds=1)
    small, large = (build(corpus(bench, every, times), index) for times, index in indexes.items())
    checkers = [replace(bench.checker, source=LocalIndex(index)) for index in indexes.values()]
    samples = {"An ordinary claim": bench.ordinary[:claims], "A FEVER claim": bench.fever[: claims // 5]}
    for name, rows in samples.items():
        times = time_claims(name, [ClaimFields.model_validate(row).to_claim() for row in rows], checkers)
        small, large = small | times[0], large | times[1]
    lines = ([name, *map(number, (small[name], large[name], large[name] / small[name]))] for name in small)
    base = "The corpus" if every == 1 else f"One page in {every}"
    click.echo(f"{hardware()}\n\n{table(['', base, f'{factor} times that', 'Ratio'], lines)}")


if __name__ == "__main__":
    main()
