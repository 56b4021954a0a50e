"""Indexes and sweeps an export and a part of its articles, and prints Markdown.

    python benchmarks/sweep.py EXPORT --work FOLDER [--every 10] [--threads N]

docs/sweep.md gives the method. The work folder keeps each sweep's `--json` output.
"""

import json
import shutil
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

import click
from measuring.commands import command, forget_settings, run
from measuring.report import hardware, number, table

from crosscheck.wiki.exports import Export
from crosscheck.wiki.pages import Page

CHANGED_ARTICLES = 10


def write_part(source: Path, target: Path, every: int, most: int | None = None, later: int = 0) -> Path:
    """Each `every`-th page, `later` revisions on."""
    with source.open("rb") as file, target.open("w", encoding="utf-8") as out:
        out.write("<mediawiki><siteinfo><base>https://wiki.example/wiki/Main_Page</base></siteinfo>\n")
        pages = (each for each in Export(file).pages() if isinstance(each, Page) and each.text)
        for page in islice(pages, 0, most and most * every, every):
            time = datetime.fromtimestamp(page.saved_at + later, UTC).isoformat()
            out.write(
                f"<page><title>{escape(page.title)}</title><ns>{page.namespace}</ns><id>{page.id}</id>"
                f"<revision><id>{page.revision + later}</id><timestamp>{time}</timestamp>"
                f"<text>{escape(page.text)}</text></revision></page>\n"
            )
        out.write("</mediawiki>\n")
    return target


def measure(dump: Path, folder: Path, options: list[object]) -> dict[str, float]:
    click.echo(f"Indexing and sweeping {dump.name}", err=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    options = ["--index", folder / "index", "--json", *options]
    sweep = command("crosscheck", "sweep", "--state", folder / "state.sqlite", *options)
    indexed, swept = run(command("crosscheck", "index", dump, *options)), run(sweep)
    (folder / "findings.jsonl").write_text(swept.output)
    changed = write_part(dump, folder / "changed.xml", 7, CHANGED_ARTICLES, later=1)
    run(command("crosscheck", "index", changed, *options))
    again, counts = run(sweep), json.loads(indexed.output)
    return {
        "Articles": counts["articles"],
        "Statements": counts["sentences"],
        "Findings": swept.output.count("\n"),
        "Indexing, s": indexed.seconds,
        "Sweeping, s": swept.seconds,
        "Indexing, CPU s": indexed.cpu_seconds,
        "Sweeping, CPU s": swept.cpu_seconds,
        f"Again after {CHANGED_ARTICLES} edits, CPU s": again.cpu_seconds,
        "Memory of all processes, MB": swept.shared,
        "Of that not mapped from files, MB": swept.heap,
        "Saved work, MB": (folder / "state.sqlite").stat().st_size / 1e6,
    }


@click.command()
@click.argument("export", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--work", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--every", default=10, type=click.IntRange(2), help="The part has one article in so many.")
@click.option("--threads", type=click.IntRange(1))
def main(export: Path, work: Path, every: int, threads: int | None) -> None:
    forget_settings()
    work.mkdir(parents=True, exist_ok=True)
    options = ["--threads", threads] if threads else []
    part = measure(write_part(export, work / "part.xml", every), work / "part", options)
    whole = measure(export, work / "whole", options)
    rows = [
        [
            name,
            number(part[name]),
            number(whole[name]),
            f"{whole[name] / part[name]:.1f}" if part[name] else "",
        ]
        for name in whole
    ]
    click.echo(hardware())
    click.echo(table(["", f"One in {every}", "All", "Ratio"], rows))


if __name__ == "__main__":
    main()
