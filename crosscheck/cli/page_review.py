"""An article's results as a short review: its disagreements as findings, the surest first."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from typing import NamedTuple

import click

from crosscheck.batch import Row
from crosscheck.checker import Checker
from crosscheck.cli.common import console
from crosscheck.cli.findings import show_finding
from crosscheck.cli.show import print_row
from crosscheck.errors import CrosscheckError
from crosscheck.findings.quotes import Quote, locate
from crosscheck.results import Difference, Evidence, Result, Verdict
from crosscheck.scoring.evidence import as_evidence
from crosscheck.sides import Context, Part, SweepFinding, SweepSide
from crosscheck.statements import Article, Claim, Passage, Statement
from crosscheck.sweep.joining import Scored, SidePlace
from crosscheck.sweep.merging import Merged
from crosscheck.sweep.report.summary import counted
from crosscheck.sweep.values import votes


class _Dispute(NamedTuple):
    """Statements, each with its words in dispute. The first is the claim."""

    score: float
    sides: list[tuple[Evidence, str]]


@dataclass(frozen=True)
class PageReview:
    checker: Checker
    article: Article
    outcomes: Sequence[tuple[Row, Result | CrosscheckError]]

    def show(self, *, everything: bool) -> None:
        results = [outcome for _, outcome in self.outcomes if isinstance(outcome, Result)]
        findings = list(self._findings())
        for number, finding in enumerate(findings, 1):
            show_finding(console(), number, finding)
        for row, outcome in self.outcomes:
            if not isinstance(outcome, Result) or (everything and not (outcome.alarm or outcome.within)):
                print_row(row, outcome, "text")
        click.echo(self._summary(results, len(findings), everything=everything), err=True)
        if len(results) < len(self.outcomes):
            raise SystemExit(1)

    def _summary(self, results: Sequence[Result], findings: int, *, everything: bool) -> str:
        alarms, within = sum(each.alarm for each in results), sum(bool(each.within) for each in results)
        rest = [each.verdict for each in results if not (each.alarm or each.within)]
        counts = [f"{rest.count(verdict):,} {verdict}" for verdict in Verdict if verdict in rest]
        failed = len(self.outcomes) - len(results)
        return (
            f"{self.article.title}: {counted(findings, 'disagreement')} in {counted(len(results), 'claim')}, "
            f"from {counted(alarms, 'alarm')} and {counted(within, 'claim')} at odds with the article itself."
            + f" {failed:,} more could not be checked." * bool(failed)
            + f"\nThe rest: {', '.join(counts)}.{' Give --all to see them.' * (not everything)}" * bool(rest)
        )

    def _disputes(self) -> Iterator[_Dispute]:
        page = self.article
        for row, result in self.outcomes:
            if isinstance(result, Result) and isinstance(claim := row.claim, Claim):
                passage = Passage(page.title, page.revision, page.revision_url, 0, claim, "")
                ours = as_evidence(passage, None, [])
                if result.alarm:
                    yield _dispute(result.conflict_score, ours, *result.evidence)
                for score, theirs in self.checker.scored_within(claim, page) if result.within else ():
                    yield _dispute(score, ours, theirs)

    def _findings(self) -> Iterator[SweepFinding]:
        """Two statements of the article each turn up the other, and both may have an alarm as well."""
        statements: list[Evidence] = []
        numbers: dict[tuple[str, str, str | None, str], int] = {}

        def place(each: Evidence, words: str) -> SidePlace:
            statements.append(each)
            key = each.title, each.section, each.subject, each.text
            return SidePlace(each.title, numbers.setdefault(key, len(statements) - 1), words)

        conflicts = [
            Scored(score, sides[0][0].subject or self.article.title, [place(*each) for each in sides])
            for score, sides in sorted(self._disputes(), key=lambda each: -each.score)
        ]
        with closing(sqlite3.connect(":memory:")) as state:
            for score, subject, sides in Merged(state, conflicts, lambda _title: True):
                yield SweepFinding(
                    score, subject, self._sides([(statements[n], words) for _, n, words in sides])
                )

    def _sides(self, sides: Sequence[tuple[Evidence, str]]) -> tuple[SweepSide, ...]:
        language = self.checker.dialect.language
        cast = votes([Quote(each.title, Statement(each.text), words, language) for each, words in sides])
        return tuple(
            SweepSide(
                **{field.name: getattr(each, field.name) for field in fields(Evidence)},
                value=words,
                group=vote.group,
                odd=vote.odd,
                context=Context((Part("", each.text),), 0),
            )
            for (each, words), vote in zip(sides, cast, strict=True)
        )


def _dispute(score: float, ours: Evidence, theirs: Evidence, *others: Evidence) -> _Dispute:
    """Other evidence is a side if it has either value in the same words, or is Wikidata's on that value."""
    difference = next(iter(theirs.differences), Difference("", ""))
    sides = [(ours, difference.claim), (theirs, difference.evidence)]
    for other in others:
        rivals = [each for each in other.differences if each.claim == difference.claim]
        if difference in rivals:
            sides.append((other, difference.evidence))
        elif rivals and other.kind == "wikidata":
            sides.append((other, rivals[0].evidence))
        elif other.label is Verdict.SUPPORTS and locate(difference.claim, other.text):
            sides.append((other, difference.claim))
    return _Dispute(score, sides)
