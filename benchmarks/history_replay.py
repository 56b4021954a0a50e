"""Replays real edit histories against the article itself, as the bot would, and prints what is found.

    python benchmarks/history_replay.py ../shared/data/histories/*.xml.bz2

It needs no wiki and no index. Like the bot it skips reverts, and follows each disagreement until it ends.
"""

import bz2
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
import mwxml

from crosscheck.assembly import build_checker
from crosscheck.checker import Checker
from crosscheck.display import labelled, place
from crosscheck.findings.articles import statements_of
from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.quotes import Quote
from crosscheck.results import Evidence
from crosscheck.settings import Settings
from crosscheck.statements import Article, Claim
from crosscheck.wikitext import added_claims, read_sentences
from crosscheck_bot.state import DAY
from crosscheck_bot.status import duration
from crosscheck_bot.walk.claim_checks import TALK_FALSE_ALARM_RATE


class Saved(NamedTuple):
    id: int
    at: float
    text: str


def histories(path: Path) -> Iterator[tuple[str, list[Saved]]]:
    with bz2.open(path) as file:
        for page in mwxml.Dump.from_file(file).pages:
            saved = (Saved(each.id, each.timestamp.unix(), each.text or "") for each in page)
            yield page.title, sorted(saved, key=lambda each: each.at)


def lifetime(checker: Checker, claim: Claim, other: Evidence, since: Sequence[Saved]) -> float | None:
    """The seconds until it ended, or None if it still stood after a day, when a report is due."""
    title, language = other.title, checker.dialect.language
    before = statements_of(since[0].text, title, checker.dialect) or []
    words = other.differences[0]
    ours, theirs = (next(each for each in before if each.text == side.text) for side in (claim, other))
    pairs = [(Quote(title, ours, words.claim, language), Quote(title, theirs, words.evidence, language))]
    for later in (each for each in since[1:] if each.at - since[0].at < DAY):
        now = Version(title, statements_of(later.text, title, checker.dialect) or [], before)
        if not (pairs := find_disagreement(pairs, now, now)):
            return later.at - since[0].at
        before = list(now.statements)
    return None


def replay(checker: Checker, title: str, history: Sequence[Saved]) -> Counter[str]:
    strict, counts = replace(checker, false_alarm_rate=TALK_FALSE_ALARM_RATE), Counter[str]()
    seen = {""}
    for number, saved in enumerate(history):
        counts["edits"] += 1
        if saved.text in seen:
            counts["reverts"] += 1
            continue
        seen.add(saved.text)
        claims = added_claims(history[number - 1].text if number else "", saved.text, title)
        counts["claims"] += len(claims)
        article = Article(title, saved.id, "", tuple(read_sentences(saved.text, title) if claims else ()))
        for claim in claims:
            for score, other in checker.scored_within(claim, article)[:1]:
                is_strong = bool(strict.within(claim, article))
                lasted = lifetime(checker, claim, other, history[number:])
                counts.update(found=1, strong=is_strong, stood_a_day=lasted is None)
                fate = "stood for a day" if lasted is None else f"ended after {duration(round(lasted))}"
                words = other.differences[0]
                click.echo(f"\n{title}, revision {saved.id}: {score:.3f}{', strong' * is_strong}, {fate}")
                click.echo(f"  The edit says {words.claim}: {labelled(claim, title)}")
                click.echo(f"  It replaces: {claim.replaces}")
                click.echo(f"  {place(other).capitalize()} says {words.evidence}: {labelled(other, title)}")
    return counts


@click.command(help=__doc__)
@click.argument("exports", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(exports: tuple[Path, ...]) -> None:
    checker = build_checker(Settings(threads=1, load_on_first_use=True))
    counts = {title: replay(checker, title, saved) for path in exports for title, saved in histories(path)}
    click.echo()
    for title, counted in (counts | {"All": sum(counts.values(), Counter())}).items():
        click.echo(f"{title}: {dict(counted)}")


if __name__ == "__main__":
    main()
