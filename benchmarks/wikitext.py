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
from contextlib import suppress
from itertools import pairwise, product
from pathlib import Path

import click
import mwxml

from crosscheck.errors import InputError
from crosscheck.statements import FIELD_KINDS, Statement
from crosscheck.wikitext import (
    Dialect,
    added_claims,
    clean_pasted,
    pasted_statements,
    read_changes,
    read_sentences,
)
from crosscheck.wikitext.marks import HOLE, INNER_NEWLINE
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.reader import Outline
from crosscheck.wikitext.rules import name_key

RESIDUE = re.compile(
    r"[{}\[\]|]|</?[A-Za-z][^<>]*>|&#?\w+;|\(\s*\)| ,|''|\b(?:style|align|class|[a-z]+span) ?=|\dpx\b"
)
MONTH = "|".join(Dialect().language.months)
FULL_DATE = re.compile(rf"\b(?:\d\d? (?:{MONTH}),? \d{{4}}|(?:{MONTH}) \d\d?, \d{{4}})\b")
NUMBER = re.compile(r"(?<![\w.,#])\d[\d,]*\d(?:\.\d+)?(?![\w])")
# Digits that no reader sees: files' names and sizes, addresses, links' targets, styles, and tags' dates.
UNSEEN = re.compile(
    r"(?i)\[\[category:[^\]]*\]\]"
    r"|[^|=\n\[\]]*\.(?:jpe?g|png|svg|gif|tiff?|ogg|ogv|webm|pdf)\b|https?://[^\s|\]]+"
    r"|\[\[[^|\[\]]*\||&#?\w+;|<[^<>]*>|[\w-]+ ?= ?\"[^\"\n]*\"|\d+ ?px|\bdate ?= ?[a-z]+ 20\d\d"
    r"|\b(?:\w*span|width|border|upright|\w*size|\w*colou?r|cell\w+) ?= ?[\w#.%]+"
)
REFERENCE = re.compile(
    r"(?i)\{\{\s*(?:sfn|cite |citation|harv|efn|refn|rp\||r\||#tag:ref|london gazette)"
    r"(?:[^{}]|\{\{[^{}]*\}\})*\}\}"
)
# What hostile pages are made of. Each is repeated, alone and after each opener.
PIECES = [
    *[
        ",",
        ", ",
        ";,",
        ":",
        ".",
        ". ",
        "(",
        ")",
        "( ",
        "()",
        " ",
        "\n",
        "\n\n",
        "\n ",
        "'",
        "''",
        "'''",
        "''a! ",
        '"',
        "“",
    ],
    *[
        "1",
        "1,",
        "1.",
        "1 ",
        "a",
        "A ",
        "A. ",
        "a=",
        "-",
        "_",
        "&",
        "\u0301\u0316",
        "é",
        "*",
        "\n*a",
        "\n:",
        "\n=",
        "\n==a==\n",
    ],
    *[
        "[",
        "]",
        "[1]",
        "[a ",
        "[[",
        "]]",
        "[[A]]",
        "[[A|",
        "[http://a ",
        "{",
        "}}",
        "{{",
        "{{a}}",
        "{{a}} ",
        "({{a}}",
        "|",
        "|a=1",
    ],
    *[
        "<",
        "<ref>",
        "<ref/>",
        "a.<ref/> B{{cn}}",
        "<!--",
        "<s>",
        "<sup>",
        "<small>",
        "1<small>",
        "<br>",
        "<br>(a",
        "<span ",
        "<poem>",
        "<td>",
    ],
    *[
        "{{IPAc-en|a}}",
        "{{cvt|1|m}}",
        "{{HMS|A}} was. ",
        "{{Infobox a|b=1}}",
        "[edit]",
        "a [edit] ",
        "She was. ",
    ],
    *[
        "\n{|",
        "\n{|\n|}",
        "\n|-",
        "\n|a",
        "||a",
        "\n!a",
        "\n|-\n|a||1",
        "\n|-\n!a!!b\n|-\n|a||1",
        "\n|-\n|rowspan=999|a",
        "\n|-\n|colspan=99|a",
    ],
]
FRAMES = [
    "It is {} old.",
    '"It ({}, is) {{{{a}}}} [a].',
    "== {} ==\nIt is.",
    "It is [[A|{}]].",
    "{{{{convert|{}|m}}}}",
    "{{{{dts|{}}}}}",
    "{{{{Infobox a|combatant1={0}|strength1={0}}}}}",
    "{{|\n!Name!!Born\n|-\n|{0}||{0}\n|}}",
    "{{|\n|+{0}\n!a!!{0}\n|-\n|a||1\n|}}",
]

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


def statements(exports: Sequence[Path]) -> Iterator[tuple[str, Block, list[Statement]]]:
    """Every block outside end matter, with its page's title and its statements, those with holes included."""
    for title, revisions in pages(exports):
        page = Outline(normalize(revisions[-1]), title, Dialect())
        yield from ((title, block, page.placed(block)) for block in page.blocks if not block.is_end_matter)


def figures(text: str) -> tuple[list[str], list[str]]:
    """The full dates in a text, and its numbers of two digits or more."""
    text = text.replace("&nbsp;", " ").replace("{{nbsp}}", " ").replace(INNER_NEWLINE, "\n")
    return FULL_DATE.findall(text), [number.replace(",", "").lstrip("0") for number in NUMBER.findall(text)]


def missed(block: Block, found: Sequence[Statement]) -> Iterator[tuple[str, str, bool]]:
    """Each date and number in a block's wikitext, and whether none of the block's statements has it."""
    shown = " ".join(f"{each.subject} {each.caption} {each.text}" for each in found if HOLE not in each.text)
    source = UNSEEN.sub(" ", REFERENCE.sub(" ", block.wikitext.replace("&nbsp;", " ")))
    dates, numbers = figures(source)
    digits = {
        run.lstrip("0")
        for text in (shown, shown.replace(",", ""))
        for run in re.findall(r"\d+(?:\.\d+)?", text)
    }
    yield from (("full dates", date, date not in shown) for date in dates)
    # A template shows the month 05 as May.
    months = {str(number) for number, name in enumerate(Dialect().language.months, 1) if name in shown}
    yield from (
        ("numbers", number, number not in digits and number not in months) for number in numbers if number
    )


def excerpt(source: str, statement: Statement) -> str:
    """The wikitext around a field's value, after the start of its table."""
    source = re.sub(r"\s+", " ", re.sub(r'[\w-]+ ?= ?"[^"]*"', "", source.replace(INNER_NEWLINE, " ")))
    row = max(0, source.find(str(statement.subject)[-12:])) if statement.kind == "table" else 0
    value = statement.text.partition(": ")[2][:40]
    if statement.kind == "infobox":
        row = max(0, source.lower().replace("_", " ").find(str(statement.field).lower()))
    place = difflib.SequenceMatcher(None, source, value, autojunk=False).find_longest_match(row).a
    head = f"{source[:200]} … " if statement.kind == "table" else ""
    return head + source[max(0, place - (120 if head else 45)) : place + 60]


def seconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Each job's median time. They take turns, so that a busy moment slows all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(5):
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
    """How many dates and numbers reach a statement, and how many statements have holes or markup."""
    counts: Counter[str] = Counter()
    fields = []
    for title, block, found in statements(exports):
        for kind, _, is_missed in missed(block, found):
            counts.update({kind: 1, f"{kind}, reached": not is_missed})
        for each in found:
            has_residue = HOLE not in each.text and RESIDUE.search(each.text) is not None
            for kind in (each.kind, "all"):
                counts.update(
                    {kind: 1, f"{kind}, with a hole": HOLE in each.text, f"{kind}, with markup": has_residue}
                )
            if each.kind in FIELD_KINDS and HOLE not in each.text:
                fields.append((title, block.wikitext, each))
    for name, count in sorted(counts.items()):
        click.echo(f"{count:9,} {count / counts[name.partition(',')[0]]:7.2%} {name}")
    for title, source, each in random.Random(seed).sample(fields, sample):
        click.echo(f"\n{title}, {each.kind}: {each.subject} | {each.text}\n{excerpt(source, each)!r}")


@main.command()
@exports_argument
def holes(exports: Sequence[Path]) -> None:
    """The templates that no rule lists, by the number of blocks with a hole that use them."""
    rules = Dialect().rules
    counts: Counter[str] = Counter()
    for _, block, found in statements(exports):
        if any(HOLE in each.text for each in found):
            names = {
                name_key(name.replace(INNER_NEWLINE, ""))
                for name in re.findall(r"\{\{([^|{}]+)", block.wikitext)
            }
            counts.update(
                name for name in names if rules.templates.get(name) is None and not rules.is_infobox(name)
            )
    for name, count in counts.most_common(60):
        click.echo(f"{count:5} {name}")


@main.command()
@click.option(
    "--size", default=10_000, help="Characters of each piece. It is also tried with four times as many."
)
def growth(size: int) -> None:
    """Look for text that takes more than eight times as long to read when it is four times as long."""
    readers: dict[str, Callable[[str], object]] = {
        "page": lambda text: read_sentences(text, "Tell"),
        "edit": lambda text: added_claims(text, text.replace("It", "He") + " 2", "Tell"),
        "pasted": lambda text: (pasted_statements(text), clean_pasted(text)),
    }

    def taken(read: Callable[[str], object], text: str) -> float:
        start = time.process_time()
        with suppress(InputError):
            read(text)
        return time.process_time() - start

    slow = 0
    for piece, frame, (name, read) in product(PIECES, FRAMES, readers.items()):
        if name == "page" or frame in (FRAMES[0], FRAMES[-2]):
            small, large = (frame.format(piece * (times * size // len(piece))) for times in (1, 4))
            # A pause of the machine's passes for growth once, but not three times.
            if all((long := taken(read, large)) > 0.05 and long > 8 * taken(read, small) for _ in range(3)):
                slow += 1
                click.echo(f"{long:6.2f} s {name} {frame!r} {piece!r}")
    click.echo(f"{slow} grow faster than their size")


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
    templates = "".join(f"It is {{{{convert|{n}|m|ft}}}} {{{{nowrap|long}}}}. " for n in range(45_000))
    times = seconds(
        {
            "diff, 200 KB": lambda: added_claims(article, edited),
            "diff, 2 MB": lambda: added_claims(rest + article, rest + edited),
            "read_sentences, 200 KB": lambda: read_sentences(article),
            "read_sentences, 2 MB": lambda: read_sentences(rest + article),
            "read_sentences, 2 MB of templates": lambda: read_sentences(templates),
        }
    )
    for name, median in times.items():
        click.echo(f"{median:.3f} {name}")


if __name__ == "__main__":
    main()
