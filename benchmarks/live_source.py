"""Compares the live source, on a real local MediaWiki, with a local index of the same articles.

    python benchmarks/live_source.py ../shared --work FOLDER [--rows edits] [--first 10]
    python benchmarks/live_source.py ../shared --work FOLDER --linked --count 60 --articles 400

The work folder keeps the wiki, so only the first run waits for the import.
"""

import bz2
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import click
import mwxml
from measuring.bench import Row, all_rows, write_rows
from measuring.linked_edits import compare_sources, prepare_linked
from support.exports import export, page
from support.mediawiki import MediaWiki

SEED = 0
CROSSCHECK = Path(sys.executable).with_name("crosscheck")


def group(edit: Row) -> str:
    if edit["label"] == "CONFLICT":
        return "conflicts"
    return "ordinary" if edit["kind"] == "ordinary" else "hard"


def sample_rows(shared: Path, count: int) -> dict[str, list[Row]]:
    """`count` FEVER claims, and half as many edits of each group: conflicts, ordinary and hard negatives."""
    chance = random.Random(SEED)
    fever = chance.sample(all_rows(shared / "data" / "fever.jsonl"), count)
    everything = all_rows(shared / "data" / "edits.jsonl")
    edits = []
    for name in ("conflicts", "ordinary", "hard"):
        members = [row for row in everything if group(row) == name]
        edits += chance.sample(members, min(count // 2, len(members)))
    chance.shuffle(edits)
    return {"fever": fever, "edits": edits}


def needed_titles(rows: dict[str, list[Row]]) -> set[str]:
    """The articles that hold the evidence, and the edits' own pages, which must never be shown."""
    fever = {one["title"] for row in rows["fever"] for choice in row["evidence"] for one in choice}
    edits = {one["title"] for row in rows["edits"] for one in row["evidence"]}
    return fever | edits | {row["page"] for row in rows["edits"]}


def excerpt(corpus: Path, needed: set[str], articles: int) -> bytes:
    """An export of the needed articles, others drawn at random up to `articles`, and their redirects."""
    with bz2.open(corpus) as file:
        pages = {each.title: (each.redirect, next(each).text) for each in mwxml.Dump.from_file(file).pages}
    others = sorted(title for title, (redirect, _) in pages.items() if not redirect and title not in needed)
    chosen = needed | set(random.Random(SEED).sample(others, max(0, articles - len(needed))))
    kept = [(title, text) for title, (redirect, text) in pages.items() if (redirect or title) in chosen]
    return export(page(title, text, number) for number, (title, text) in enumerate(kept, 1))


def prepare(shared: Path, work: Path, count: int, articles: int) -> Path:
    """A folder with the rows, the articles, and a wiki that holds them."""
    folder = work / f"{count}-claims-{articles}-articles"
    if not (folder / "imported").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        rows = sample_rows(shared, count)
        for name, sample in rows.items():
            write_rows(folder / f"{name}.jsonl", sample)
        dump = folder / "articles.xml"
        dump.write_bytes(excerpt(shared / "data" / "articles.xml.bz2", needed_titles(rows), articles))
        click.echo("Importing the articles into MediaWiki", err=True)
        MediaWiki(folder / "wiki").import_dump(dump.read_bytes())
        (folder / "imported").touch()
    return folder


def build_index(folder: Path) -> Path:
    """Afresh, so that both sources read wikitext with today's code."""
    index = folder / "index"
    shutil.rmtree(index, ignore_errors=True)
    command = [CROSSCHECK, "index", folder / "articles.xml", "--index", index]
    subprocess.run(command, stdout=sys.stderr, check=True)
    return index


def measure(shared: Path, rows: Path, option: str, source: str) -> list[Row]:
    """Checks the rows against one source, prints score.py's figures and returns the results."""
    path = rows.with_suffix(f".{option}.jsonl")
    started = time.monotonic()
    with path.open("w") as output:
        command = [CROSSCHECK, "check", "--batch", rows, "--json", f"--{option}", source]
        # An index that is set in the environment would win over --wiki.
        status = subprocess.run(command, stdout=output, env=os.environ | {"CROSSCHECK_INDEX": ""}).returncode
    seconds = time.monotonic() - started
    if status:
        raise click.ClickException(f"Checking with --{option} failed. Its results so far are in {path}.")
    figures = json.loads(subprocess.check_output([sys.executable, shared / "score.py", rows, path]))
    results = all_rows(path)
    figures["seconds_a_row"] = round(seconds / len(results), 2)
    click.echo(json.dumps({"source": option, **figures}))
    return results


def compare_verdicts(rows: list[Row], local: list[Row], live: list[Row]) -> None:
    right = [
        sum(row["label"] == result["verdict"] for row, result in zip(rows, results, strict=True))
        for results in (local, live)
    ]
    same = sum(one["verdict"] == other["verdict"] for one, other in zip(local, live, strict=True))
    click.echo(
        f"Right of {len(rows)}: index {right[0]}, wiki {right[1]}, "
        f"a difference of {(right[1] - right[0]) / len(rows):+.3f}. Same verdict: {same}."
    )


def compare_alarms(rows: list[Row], local: list[Row], live: list[Row]) -> None:
    counts: dict[str, Counter[str]] = {name: Counter() for name in sorted(set(map(group, rows)))}
    for row, one, other in zip(rows, local, live, strict=True):
        by_index, by_wiki = int(one["alarm"]), int(other["alarm"])
        counts[group(row)].update(rows=1, index=by_index, wiki=by_wiki, both=by_index & by_wiki)
    for name, count in counts.items():
        click.echo(
            f"Alarms on {count['rows']} {name}: "
            f"index {count['index']}, wiki {count['wiki']}, both {count['both']}."
        )


COMPARISONS = {"fever": compare_verdicts, "edits": compare_alarms}


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="A folder outside the checkout.")
@click.option(
    "--rows", type=click.Choice(list(COMPARISONS)), multiple=True, default=["fever"], help="May be repeated."
)
@click.option("--count", type=click.IntRange(2, 1000), default=200, show_default=True, help="Rows to draw.")
@click.option("--articles", type=click.IntRange(1, 9000), default=1000, show_default=True)
@click.option("--first", type=click.IntRange(1), help="Check only this many of the rows drawn, as a trial.")
@click.option("--linked", is_flag=True, help="Make edits to untouched wikitext, instead of checking --rows.")
@click.option("--skip", type=click.IntRange(0), default=0, help="With --linked: pass over so many edits.")
def main(
    shared: Path,
    work: Path,
    rows: list[str],
    count: int,
    articles: int,
    first: int | None,
    linked: bool,
    skip: int,
) -> None:
    if linked:
        folder = prepare_linked(shared, work, count, articles, skip)
        compare_sources(folder, build_index(folder), first)
        return
    folder = prepare(shared, work, count, articles)
    index = build_index(folder)
    with MediaWiki(folder / "wiki") as wiki:
        for name in rows:
            chosen = all_rows(folder / f"{name}.jsonl")[:first]
            path = folder / f"checked-{name}.jsonl"
            write_rows(path, chosen)
            local = measure(shared, path, "index", str(index))
            COMPARISONS[name](chosen, local, measure(shared, path, "wiki", wiki.api_url))


if __name__ == "__main__":
    main()
