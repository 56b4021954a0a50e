"""The commands that read wikitext and need no model: `sentences` and `diff`."""

from collections import Counter
from pathlib import Path

import click
from rich.text import Text

from crosscheck.cli.common import console, json_option, print_json, read_text, templates_option
from crosscheck.statements import Claim, Statement
from crosscheck.wikitext import Dialect, read_changes, read_sentences

_FILE = click.Path(path_type=Path, allow_dash=True)
_KEYS = ("section", "links", "kind", "subject", "field", "cited")
_page_option = click.option(
    "--page", metavar="TITLE", help="The article's title, which is the subject of most of its statements."
)


@click.command()
@click.argument("file", type=_FILE)
@_page_option
@templates_option
@json_option
def sentences(file: Path, page: str | None, templates: Path | None, as_json: bool) -> None:
    """Print the sentences, infobox fields and table cells in a wikitext FILE (- for standard input)."""
    found = read_sentences(read_text(file), page, Dialect.load(templates))
    output = console()
    section = ""
    for sentence in found:
        if as_json:
            keys = ("text", *_KEYS, "caption") if sentence.caption else ("text", *_KEYS)
            print_json({key: getattr(sentence, key) for key in keys})
            continue
        if sentence.section != section:
            section = sentence.section
            output.print(Text(f"\n{section}", "bold"))
        output.print(Text.assemble(sentence.text, _kind(sentence, page)))
    if not found and not as_json:
        console(stderr=True).print("The page has no sentences.")


@click.command()
@click.argument("old", type=_FILE)
@click.argument("new", type=_FILE)
@_page_option
@templates_option
@json_option
def diff(old: Path, new: Path, page: str | None, templates: Path | None, as_json: bool) -> None:
    """Print the claims that an edit adds, from the wikitext files OLD and NEW (one may be -)."""
    if old == new == Path("-"):
        raise click.UsageError("Only one of OLD and NEW can be standard input.")
    changes = read_changes(read_text(old), read_text(new), page, Dialect.load(templates))
    for claim in changes.claims:
        if as_json:
            print_json(_row(claim))
        else:
            _show(claim)
    if not as_json:
        reasons = Counter(skipped.reason.replace("_", " ") for skipped in changes.skipped)
        summary = f"Claims added: {len(changes.claims)}."
        if reasons:
            summary += f" Skipped: {', '.join(f'{count} {reason}' for reason, count in reasons.items())}."
        console(stderr=True).print(summary)


def _row(claim: Claim) -> dict[str, object]:
    """A row that `crosscheck check --batch` takes as it is."""
    row: dict[str, object] = {"claim": claim.text, "replaces": claim.replaces, "context": claim.context}
    row |= {key: getattr(claim, key) for key in _KEYS}
    return row | {"page": claim.page} if claim.page else row


def _show(claim: Claim) -> None:
    output = console()
    output.print(Text.assemble((claim.section or "Lead", "bold"), _kind(claim, claim.page)))
    if claim.replaces:
        output.print(Text(f"- {claim.replaces}", "red"))
    output.print(Text(f"+ {claim.text}\n", "green"))


def _kind(statement: Statement, page: str | None) -> Text:
    about = f", {statement.subject}" if statement.field and statement.subject not in (None, page) else ""
    return Text("" if statement.kind == "prose" else f" ({statement.kind}{about})", "dim")
