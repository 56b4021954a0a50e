"""Measures the wikitext reader on MediaWiki exports (.xml.bz2). docs/wikitext.md gives the results."""

import bz2
import difflib
import gc
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import click
import mwparserfromhell
import mwxml

from crosscheck.wikitext import Dialect, added_claims, read_changes, read_sentences
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.page.prose import Parsed
from crosscheck.wikitext.reader import Outline
from crosscheck.wikitext.rules import name_key

RESIDUE = re.compile(r"[{}\[\]]|</?[A-Za-z][^<>]*>|&#?\w+;|\(\s*\)| ,|''")

exports_argument = click.argument(
    "exports", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
sample_option = click.option("--sample", default=0, help="Also print this many random results to read.")
seed_option = click.option("--seed", default=0, help="Draws another sample.")


def pages(exports: Sequence[Path]) -> Iterator[tuple[str, list[str]]]:
    for path in exports:
        with bz2.open(path) as file:
            for page in mwxml.Dump.from_file(file):
                yield page.title, [revision.text or "" for revision in page]


def prose(exports: Sequence[Path]) -> Iterator[tuple[Block, Parsed]]:
    """Every prose sentence with its block, those with holes included."""
    for title, revisions in pages(exports):
        page = Outline(normalize(revisions[-1]), title, Dialect())
        for block in page.blocks:
            if not block.is_end_matter:
                yield from ((block, statement) for statement in page.read(block) if statement.kind == "prose")


def excerpt(source: str, sentence: str) -> str:
    """The stretch of a block that a sentence came from, with a margin."""
    runs = difflib.SequenceMatcher(None, source, sentence, autojunk=False).get_matching_blocks()
    long = [run for run in runs if run.size > 5] or runs
    return source[max(0, long[0].a - long[0].b - 20) : long[-1].a + len(sentence) - long[-1].b + 20]


def seconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Each job's median time. They take turns, so that a busy moment slows all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(15):
        for name, job in jobs.items():
            gc.collect()
            start = time.process_time()
            job()
            times[name].append(time.process_time() - start)
    return {name: statistics.median(taken) for name, taken in times.items()}


@click.group()
def main() -> None:
    """Measure the wikitext reader."""


@main.command()
@exports_argument
@sample_option
@seed_option
def reading(exports: Sequence[Path], sample: int, seed: int) -> None:
    """Residue in prose sentences, and how many survive the rule on holes."""
    everything = []
    for path in exports:
        found = list(prose([path]))
        kept = [(block, statement) for block, statement in found if not statement.has_hole]
        residue = sum(RESIDUE.search(statement.text) is not None for _, statement in kept)
        click.echo(
            f"{path.name}: {len(kept):,} of {len(found):,} survive ({len(kept) / len(found):.2%}), "
            f"{residue} with residue ({residue / len(kept):.3%})"
        )
        everything += kept
    for block, statement in random.Random(seed).sample(everything, sample):
        click.echo(f"\n{excerpt(block.wikitext, statement.text)!r}\n{statement.text}")


@main.command()
@exports_argument
def holes(exports: Sequence[Path]) -> None:
    """The templates that the table lacks, by the number of paragraphs with a hole that use them."""
    table = Dialect().rules.templates
    counts: Counter[str] = Counter()
    for block in {block for block, statement in prose(exports) if statement.has_hole}:
        names = {name_key(name) for name in re.findall(r"\{\{([^|{}]+)", block.wikitext)}
        counts.update(name for name in names if table.get(name) is None)
    for name, count in counts.most_common(30):
        click.echo(f"{count:5} {name}")


@main.command()
@exports_argument
@sample_option
@seed_option
def histories(exports: Sequence[Path], sample: int, seed: int) -> None:
    """Diff every consecutive pair of revisions."""
    counts: Counter[str] = Counter()
    edits = []
    for title, revisions in pages(exports):
        for old, new in pairwise(revisions):
            changes = read_changes(old, new, title)
            edits.append((old, new, changes))
            counts.update(f"claims, {claim.kind}" for claim in changes.claims)
            counts.update(f"skipped, {skipped.reason}" for skipped in changes.skipped)
    click.echo(f"{len(edits)} pairs, {sum(bool(changes.claims) for *_, changes in edits)} with claims")
    for name, count in sorted(counts.items()):
        click.echo(f"{count:6} {name}")
    # An edit with neither claims nor skipped sentences is drawn too, since it may hide a missed change.
    for old, new, changes in random.Random(seed).sample(edits, sample):
        before, after = old.split(" "), new.split(" ")
        click.echo()
        for tag, i, j, k, m in difflib.SequenceMatcher(None, before, after).get_opcodes():
            if tag != "equal":
                lead, cut, put = map(" ".join, (before[max(0, i - 2) : i], before[i:j], after[k:m]))
                click.echo(f"@ {lead[-30:]!r} {cut!r} > {put!r}")
        for claim in changes.claims:
            click.echo(f"+ {claim.text}" + (f"\n- {claim.replaces}" if claim.replaces else ""))
        for text, reason in changes.skipped:
            click.echo(f"{reason}: {text}")


@main.command()
@exports_argument
def speed(exports: Sequence[Path]) -> None:
    """A one-word edit to 200 KB of articles, and to ten times as much, in seconds of CPU."""
    bodies = (re.split(r"\n== ?(?:See also|Notes|References)", texts[-1])[0] for _, texts in pages(exports))
    article = (
        "\n\n".join(body for body in bodies if len(body) > 5000).encode()[:200_000].decode(errors="ignore")
    )
    article = article.rpartition("\n\n")[0] + "\n\n"
    places = (match.start() for match in re.finditer(" was ", article) if match.start() > len(article) // 2)
    edits = (f"{article[:place]} is {article[place + 5 :]}" for place in places)
    edited = next(page for page in edits if added_claims(article, page))
    # Copies keep the markup as dense at both sizes, and a changed word keeps their paragraphs distinct.
    rest = "".join(article.replace(" the ", f" th{number} ") for number in range(9))
    times = seconds(
        {
            "diff, 200 KB": lambda: added_claims(article, edited),
            "diff, 2 MB": lambda: added_claims(rest + article, rest + edited),
            "read_sentences, 200 KB": lambda: read_sentences(article),
            "mwparserfromhell.parse, 200 KB": lambda: mwparserfromhell.parse(article),
        }
    )
    for name, median in times.items():
        click.echo(f"{median:.3f} {name}")


if __name__ == "__main__":
    main()
