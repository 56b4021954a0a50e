"""Measures the article against itself, on articles that training never saw."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from crosscheck import Claim, Evidence, Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH
from crosscheck.join.mentions import mentions_in
from crosscheck.rows import read_rows
from crosscheck.statements import Article
from crosscheck.wiki.exports import Export
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import added_claims, is_checkable, page_claims, read_sentences
from crosscheck.wikitext.claims import as_claim
from crosscheck_models.subjects.train import is_held_out
from crosscheck_models.training.wrong_values import alter

index_option = click.option("--index", type=PATH, required=True)
out_option = click.option("--out", type=click.File("w"), help="Write here what should be read.")


@click.group(help=__doc__)
def main() -> None:
    pass


def checker_on(index: Path | None = None) -> Checker:
    return build_checker(Settings(index=index, threads=1, load_on_first_use=True))


def revision_of(title: str, wikitext: str) -> Article:
    return Article(title, 0, "", tuple(read_sentences(wikitext, title)))


def found_in(checker: Checker, claims: list[Claim], revision: Article) -> list[tuple[Claim, Evidence]]:
    return [(claim, each) for claim in claims for each in checker.within(claim, revision)]


def write(out, claim: Claim, evidence: Evidence, **more: object) -> None:
    if out:
        (difference,) = evidence.differences
        sides = {
            "claim": claim.text,
            "within": evidence.text,
            "values": [difference.claim, difference.evidence],
        }
        out.write(json.dumps({"page": claim.page, **sides, **more}, ensure_ascii=False) + "\n")


def trials(row: dict, text: str) -> Iterator[tuple[str, str, str]]:
    """Each trial's name, with the page before and after its edit."""
    wrong, restyled = (
        text[: row["start"]] + row[key] + text[row["start"] + len(row["old"]) :]
        for key in ("wrong", "restyled")
    )
    yield from (
        ("wrong", text, wrong),
        ("wrong_alone", text, wrong),
        ("corrected", wrong, text),
        ("restyled", text, restyled),
    )
    spellings = "|".join(re.escape(row[key]).replace(r"\ ", "(?: |&nbsp;)") for key in ("old", "restyled"))
    yield "everywhere", text, re.sub(rf"(?<!\d)(?:{spellings})(?!\d)", row["wrong"], text)


@main.command()
@click.argument("rows", type=PATH)
@click.argument("export", type=PATH)
@out_option
def edits(rows, export, out) -> None:
    """Make each edit of ROWS to its page in EXPORT.

    `everywhere` changes every mention. Pages where a template still gives the old value are left out of it.
    """
    checker, made = checker_on(), [row for _, row in read_rows(rows)]
    parse, titles = checker.dialect.language.parse, {row["page"] for row in made}
    with export.open("rb") as file:
        pages = Export(file).pages()
        texts = {each.title: each.text for each in pages if isinstance(each, Page) and each.title in titles}
    tried, found = Counter(), Counter()
    for row in made:
        for trial, before, after in trials(row, texts[row["page"]]):
            revision, claims = revision_of(row["page"], after), added_claims(before, after, row["page"])
            old = parse(row["old"].replace("&nbsp;", " ")).slots[:1]
            values = (slot for each in revision.statements for slot in parse(each.text).slots)
            if trial == "everywhere" and any(slot.restates(was) for slot in values for was in old):
                continue
            if trial == "wrong_alone":
                claims = [replace(claim, replaces=None) for claim in claims]
            pairs = found_in(checker, claims, revision)
            tried[trial] += 1
            found[trial] += bool(pairs)
            if trial == "wrong" and not pairs and out:
                out.write(json.dumps({"missed": row, "claims": [each.text for each in claims]}) + "\n")
            for pair in pairs[: not trial.startswith("wrong")]:
                write(out, *pair, trial=trial)
    for trial, count in tried.items():
        click.echo(f"{trial}: {found[trial]} of {count} found ({found[trial] / count:.1%})")


@main.command()
@index_option
@click.option("--articles", type=(int, int), default=(0, 200), show_default=True, help="Of those held out.")
@out_option
def untouched(index, articles, out) -> None:
    """Check whole articles as they stand."""
    checker = checker_on(index)
    titles = [*filter(is_held_out, checker.source.titles())]
    claims, flagged, facts = 0, 0, set()
    for title in Random(0).sample(titles, len(titles))[slice(*articles)]:
        revision = checker.source.article(title)
        own = page_claims(revision.statements, title)
        pairs = found_in(checker, own, revision)
        claims, flagged = claims + len(own), flagged + len({id(claim) for claim, _ in pairs})
        for claim, evidence in pairs:
            if (fact := frozenset((title, claim.text, evidence.text))) not in facts:
                facts.add(fact)
                write(out, claim, evidence)
    click.echo(f"{flagged:,} of {claims:,} statements have `within`, in {len(facts):,} pairs.")


@main.command()
@click.argument("rows", type=PATH)
@out_option
def paragraphs(rows, out) -> None:
    """Check each row's `claim_paragraph` and `evidence_paragraph` as one article, if they are of one."""
    checker, found = checker_on(), []
    for _, row in read_rows(rows):
        if row["page"] == row["title"]:
            parts = dict.fromkeys(row[key] for key in ("claim_paragraph", "evidence_paragraph"))
            revision = revision_of(row["page"], "\n\n".join(filter(None, parts)))
            pairs = found_in(checker, page_claims(revision.statements, row["page"]), revision)
            found.append(bool(pairs))
            for pair in pairs[:1]:
                write(out, *pair, tagged=[row["claim"], row["evidence"]])
    click.echo(f"{sum(found)} of {len(found)} articles have `within`.")


@main.command()
@index_option
@click.option("--count", type=click.IntRange(1), default=1000, show_default=True)
def coverage(index, count) -> None:
    """Change dates and amounts drawn at random, and count which source catches each."""
    checker, draw = checker_on(index), Random(0)
    language, articles = (
        checker.dialect.language,
        checker.source.articles(filter(is_held_out, checker.source.titles())),
    )
    passages = [
        (article, each) for article in articles for each in article.passages() if is_checkable(each.statement)
    ]
    caught = Counter()
    for article, passage in draw.sample(passages, len(passages)):
        statement, parsed = passage.statement, language.parse(passage.statement.text)
        words = {each.words for each in mentions_in(passage, language) if each.measure != "name"}
        for slot in (each for each in parsed.slots if parsed.quote(each) in words):
            if wrong := alter(parsed, slot, (), draw):
                claim = as_claim(
                    replace(statement, text=wrong), article.title, passage.context, statement.text
                )
                caught[bool(checker.alarm(claim)), bool(checker.within(claim, article))] += 1
        if caught.total() >= count:
            break
    shares = {
        "Other articles": caught[True, False] + caught[True, True],
        "The article itself": caught[False, True] + caught[True, True],
        "Both": caught[True, True],
        "Either": caught.total() - caught[False, False],
    }
    for name, own in shares.items():
        click.echo(f"{name}: {own} of {caught.total()} ({own / caught.total():.1%})")


if __name__ == "__main__":
    main()
