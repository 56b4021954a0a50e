"""Changes the dates and amounts that an article shares with its Wikidata item, and counts what is caught.

    python benchmarks/wikidata.py ENTITIES EXPORT... [--half unseen] [--show alarms]

It needs no model. The wordings were written on the half of the titles called "seen".
"""

import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from random import Random

import click

from crosscheck.cli.options import PATH
from crosscheck.index.build import index_dumps
from crosscheck.index.folder import IndexFolder
from crosscheck.language import ENGLISH, Date, Quantity
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.statements import Claim
from crosscheck.wiki.exports import Export
from crosscheck.wiki.pages import Page
from crosscheck.wikidata.indexing import DEFAULT_SITE, adding_items
from crosscheck.wikidata.items import Amount, Item, Time
from crosscheck.wikidata.source import Wikidata
from crosscheck.wikidata.store import LocalItems
from crosscheck.wikidata.values import DAY, YEAR
from crosscheck.wikitext import Dialect, page_claims, read_sentences

HALVES = {"seen": {0}, "unseen": {1}, "both": {0, 1}}
KINDS = ("full dates", "amounts", "years")
MIN_DIGITS = 4
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def articles(exports: Sequence[Path], wikidata: Wikidata, half: str) -> Iterator[tuple[Item, list[Claim]]]:
    for path in exports:
        with path.open("rb") as file:
            for page in Export(file).pages():
                is_wanted = isinstance(page, Page) and page.text and not page.is_redirect
                is_wanted = is_wanted and zlib.crc32(page.title.encode()) % 2 in HALVES[half]
                if is_wanted and (item := wikidata.items.get(page.title, iter(()))):
                    yield item, page_claims(read_sentences(page.text, page.title), page.title)


def shared_kind(value: object, words: str, item: Item) -> str | None:
    """By the value alone, whatever the sentence says. So many a year is shared only by chance."""
    for theirs in (each.value for listed in item.statements.values() for each in listed):
        if isinstance(value, Date) and isinstance(theirs, Time) and theirs.precision >= YEAR:
            if value.years != (theirs.year, theirs.year):
                continue
            if theirs.precision == DAY and (value.month, value.days) == (theirs.month, (theirs.day,) * 2):
                return "full dates"
            if not value.month:
                return "years"
        if isinstance(value, Quantity) and isinstance(theirs, Amount) and (number := NUMBER.search(words)):
            digits = number[0].replace(",", "")
            if len(digits.replace(".", "").strip("0")) >= MIN_DIGITS and Decimal(digits) == Decimal(
                theirs.amount
            ):
                return "amounts"
    return None


def changed(words: str, kind: str, chance: Random) -> str:
    """Another day, month or year, or another digit among an amount's first three."""
    if kind == "amounts":
        place = chance.choice([match.start() for match in re.finditer(r"\d", words)][:3])
        return words[:place] + chance.choice("123456789".replace(words[place], "")) + words[place + 1 :]
    month = next((each for each in ENGLISH.months if each in words), None)
    if month and chance.random() < 1 / 3:
        return words.replace(month, chance.choice([each for each in ENGLISH.months if each != month]))
    number = chance.choice(list(re.finditer(r"\d+", words)))
    old = int(number[0])
    others = range(1, 29) if old <= 31 else range(old - 9, old + 10)
    return f"{words[: number.start()]}{chance.choice([n for n in others if n != old])}{words[number.end() :]}"


def restyled(words: str) -> str:
    if ENGLISH.day_first.search(words):
        return ENGLISH.day_first.sub(r"\2 \1, \3", words)
    if ENGLISH.month_first.search(words):
        return ENGLISH.month_first.sub(r"\2 \1 \3", words)
    return words.replace(",", "")


def trials(claim: Claim, item: Item) -> Iterator[tuple[str, dict[str, Claim]]]:
    parsed = ENGLISH.parse(claim.text)
    for slot in parsed.slots:
        words = parsed.quote(slot)
        if slot.start >= len(claim.text) - len(claim.value) and (
            kind := shared_kind(slot.value, words, item)
        ):
            wrong, alike = (
                claim.text[: slot.start] + each + claim.text[slot.end :]
                for each in (changed(words, kind, Random(f"{claim.text}{slot.start}")), restyled(words))
            )
            yield (
                kind,
                {
                    "wrong": replace(claim, text=wrong, replaces=claim.text),
                    "wrong_alone": replace(claim, text=wrong),
                    "corrected": replace(claim, replaces=wrong),
                    "restyled": replace(claim, text=alike, replaces=claim.text),
                },
            )


def measure(wikidata: Wikidata, exports: Sequence[Path], half: str, show: Sequence[str]) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    untouched: Counter[str] = Counter()
    for item, claims in articles(exports, wikidata, half):
        untouched.update(articles=1, claims=len(claims))
        for claim in claims:
            found = wikidata.disagreements(claim)
            untouched["alarms"] += bool(found)
            if found and "alarms" in show:
                click.echo(
                    f"ALARM {claim.page}: {claim.text}\n      {[each.evidence.text for each in found]}"
                )
            for kind, edits in trials(claim, item):
                caught = {name: bool(wikidata.disagreements(each)) for name, each in edits.items()}
                counts.update(
                    {(kind, "rows"): 1} | {(kind, name): int(each) for name, each in caught.items()}
                )
                if kind in show and not caught["wrong_alone"]:
                    how = "ONLY AS AN EDIT" if caught["wrong"] else "MISSED"
                    click.echo(f"{how} {claim.page}: {edits['wrong'].text}")
    columns = ("rows", "wrong", "wrong_alone", "corrected", "restyled")
    click.echo(f"| Changed | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for kind in KINDS:
        click.echo(f"| {kind} | {' | '.join(str(counts[kind, column]) for column in columns)} |")
    click.echo(
        "\nUntouched: {alarms} alarms in {claims:,} claims of {articles} articles.".format_map(untouched)
    )


@click.command(help=__doc__)
@click.argument("entities", type=PATH)
@click.argument("exports", type=PATH, nargs=-1, required=True)
@click.option("--half", type=click.Choice(list(HALVES)), default="unseen", show_default=True)
@click.option(
    "--show", type=click.Choice(["alarms", *KINDS]), multiple=True, help="Print alarms, or misses of a kind."
)
def main(entities: Path, exports: Sequence[Path], half: str, show: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with adding_items([entities], Path(folder), [DEFAULT_SITE], lambda _done: None):
            index_dumps([SAMPLE_DUMP], Path(folder), Dialect())  # items alone are no index
        measure(Wikidata(LocalItems(IndexFolder(Path(folder)))), exports, half, show)


if __name__ == "__main__":
    main()
