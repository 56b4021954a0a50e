"""Checks untouched statements of articles that training never saw, and disagreements that really stand."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import click

from crosscheck import Claim, Result, Settings, Verdict, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH, aggregation_option
from crosscheck.inference.cpus import usable_cpus
from crosscheck.parallel import mapping
from crosscheck.rows import read_rows
from crosscheck.settings import FALSE_ALARM_RATES
from crosscheck.sources.local import LocalIndex
from crosscheck.wikitext import page_claims
from crosscheck_models.subjects.train import is_held_out


def untouched(source: LocalIndex, count: int) -> list[Claim]:
    """Each statement of the held-out pages is as likely as any other, and a larger draw holds a smaller."""
    articles = map(source.article, filter(is_held_out, source.titles()))
    claims = [
        claim for each in articles for claim in page_claims(each.statements, each.title, source.language)
    ]
    return Random(0).sample(claims, len(claims))[:count]


def sides(checker: Checker, row: dict) -> Iterator[tuple[Claim, str]]:
    """For each side, the statement with its value that is most like its wikitext, and the other's title."""
    stems = checker.source.language.stems
    for side, other in (row["sides"], row["sides"][::-1]):
        value, written = stems(side["value"]), stems(side["wikitext"])
        holders = [each for each in checker.claims(side["title"]) if value <= stems(each.text)]
        if holders:
            yield (
                max(holders, key=lambda c: len(stems(c.text) & written) / len(stems(c.text) | written)),
                other["title"],
            )


def checked(checker: Checker, claims: Sequence[Claim]) -> list[Result]:
    with mapping(checker.check, usable_cpus(), ahead=64, start="fork") as results:
        return list(results(claims))


@click.command(help=__doc__)
@click.option("--index", type=PATH, required=True)
@click.option(
    "--count", type=click.IntRange(0), default=5000, show_default=True, help="Untouched statements."
)
@click.option("--conflicts", type=PATH, help="Rows with two `sides` of `title, value, wikitext`.")
@click.option("--out", type=click.File("w"), help="Write the results that refute here, to be read.")
@aggregation_option
def main(index, count, conflicts, out, aggregation) -> None:
    checker = build_checker(Settings(index=index, aggregation=aggregation, threads=1))
    claims = untouched(LocalIndex(index), count) if count else []
    counts: Counter[tuple[str, str]] = Counter()
    columns = ["Claims", *(f"Alarms at {rate:.1%}" for rate in FALSE_ALARM_RATES), "REFUTES"]
    for claim, result in zip(claims, checked(checker, claims), strict=True):
        alarms = (result.conflict_score >= checker.alarm_threshold(rate) for rate in FALSE_ALARM_RATES)
        for column, holds in zip(columns, (True, *alarms, result.verdict is Verdict.REFUTES), strict=True):
            counts.update({(claim.kind, column): holds, ("all", column): holds})
        if out and result.verdict is Verdict.REFUTES:
            out.write(json.dumps({"subject": claim.subject, **result.to_dict()}) + "\n")
    click.echo(f"| Kind | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for kind in sorted({kind for kind, _ in counts}):
        click.echo(f"| {kind} | {' | '.join(f'{counts[kind, column]:,}' for column in columns)} |")
    if conflicts:
        found = [
            any(
                (result := checker.check(claim)).alarm and result.evidence[0].title == other
                for claim, other in sides(checker, row)
            )
            for _, row in read_rows(Path(conflicts))
        ]
        click.echo(f"\n{sum(found)} of {len(found)} real disagreements alarm in at least one direction.")


if __name__ == "__main__":
    main()
