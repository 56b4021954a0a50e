"""The claims to learn from: those that people labelled, and real ones as they stand or made false."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import TypeVar

from crosscheck.results import Verdict
from crosscheck.statements import Claim
from crosscheck.titles import subject_of
from crosscheck.wikitext import page_claims
from crosscheck_models.meaning.features import Case, Described
from crosscheck_models.meaning.rewrites import false_versions
from crosscheck_models.subjects.train import is_held_out
from crosscheck_models.training.datasets import Data, FeverRow, PairRow, fold_of
from crosscheck_models.training.reviewed import reviewed_rows, reviews_by_page
from crosscheck_models.training.runner import Runner, Stages

# People's claims stand in no article. Posed in one too, they cannot teach that only typed claims are false.
ANOTHER_PAGE = "Miscellany"
# FM2 has no claim that its wiki leaves open, so some are posed without their evidence.
HIDDEN = 0.15
# Of untouched sentences: the share that teach the verdict too, and of those that name their subject, the
# share that are posed as typed.
WITH_VERDICT, TYPED = 0.5, 0.1
SENTENCES_A_PAGE = 12
VERSIONS = 2
NEIGHBOURS = 30

Item = TypeVar("Item")


def drawn(items: Sequence[Item], count: float) -> list[Item]:
    """A larger draw holds a smaller, so that its readings are in the cache."""
    return Random(0).sample(items, len(items))[: round(count)]


def fever_cases(rows: Sequence[FeverRow]) -> list[Case]:
    cases = [
        Case("fever", row.to_claim(), row.label, row.fold, tuple(e.text for e in chain(*row.evidence)))
        for row in rows
    ]
    return [*cases, *_in_another_page(cases)]


def pair_cases(rows: Sequence[PairRow]) -> list[Case]:
    cases = [
        Case(
            row.set,
            Claim(row.claim),
            row.label,
            row.fold,
            () if row.table else (row.evidence,),
            not row.title,
        )
        for row in rows
    ]
    unsettled = [
        case._replace(set=f"{case.set}, hidden", label=Verdict.NOT_ENOUGH_INFO, hidden=True)
        for case in cases
        if case.evidence and not case.alone and Random(case.claim.text).random() < HIDDEN
    ]
    return [*cases, *unsettled, *_in_another_page(cases)]


def _in_another_page(cases: Sequence[Case]) -> Iterator[Case]:
    return (case._replace(set=f"{case.set}, in a page", stands_in=ANOTHER_PAGE) for case in cases)


def reviewed_cases(runner: Runner, data: Data, pages: float) -> list[Case]:
    reviews = drawn(reviews_by_page(set(runner.stages.source.titles()), data), pages)
    return [
        Case(
            "reviewed, wrong" if row.conflict else "reviewed, sound",
            replace(row.to_claim(), replaces=None),
            Verdict.REFUTES if row.conflict else None,
            row.fold,
            tuple(each.text for each in row.evidence),
        )
        for own in reviews
        for row, _ in reviewed_rows(runner.stages, own)
    ]


def untouched_cases(runner: Runner, left_out: Collection[str], count: float) -> list[Case]:
    titles = [
        each for each in runner.stages.source.titles() if each not in left_out and not is_held_out(each)
    ]
    pages = drawn(titles, max(1, count / SENTENCES_A_PAGE))
    return [*chain.from_iterable(runner.map(_untouched, pages, "Drawing sentences"))]


def _untouched(stages: Stages, title: str) -> list[Case]:
    claims = [each for each in page_claims(stages.source.article(title).statements, title) if not each.field]
    chance, cases = Random(title), []
    for claim in chance.sample(claims, min(len(claims), SENTENCES_A_PAGE)):
        case = Case("untouched", claim, None, fold_of(title), has_verdict=chance.random() < WITH_VERDICT)
        cases.append(case)
        if subject_of(title) in claim.text and chance.random() < TYPED:
            typed = Claim(claim.text, page=title)
            cases.append(case._replace(set="untouched, typed", claim=typed, stands_in="", has_verdict=True))
    return cases


def rewritten_cases(cases: Sequence[Case], described: Sequence[Described], alone: float) -> list[Case]:
    """False versions of the sentences that another article agrees with, and of `alone` against themselves."""
    texts = [case.claim.text for case in cases]

    def versions(case: Case, evidence: str) -> Iterator[Case]:
        chance = Random(case.claim.text)
        neighbours = chance.sample(texts[:1000], min(len(texts), NEIGHBOURS))
        for text in false_versions(case.claim.text, evidence, neighbours, chance)[
            : 1 if case.alone else VERSIONS
        ]:
            claim = replace(case.claim, text=text)
            yield case._replace(claim=claim, label=Verdict.REFUTES, evidence=(evidence,), has_verdict=True)

    agreed = [
        (case._replace(set="rewritten"), each.agreeing)
        for case, each in zip(cases, described, strict=True)
        if each.agreeing
    ]
    own = [
        (Case("rewritten, alone", Claim(case.claim.text), None, case.fold, alone=True), case.claim.text)
        for case in cases[:: round(len(cases) / alone) or 1]
    ]
    return [version for each in (*agreed, *own) for version in versions(*each)]
