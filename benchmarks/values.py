"""Checks each claim of a cases file against an index of its one article. See docs/values.md."""

import json
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape

import click

from crosscheck import Claim, Result, Settings, Verdict, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH, models_option, threads_option
from crosscheck.index.build import index_dumps
from crosscheck.sources.local import LocalIndex
from crosscheck.wikitext import Dialect

EXPORT = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
<siteinfo><sitename>Cases</sitename><base>https://wiki.example/wiki/Main_Page</base><case>first-letter</case>
<namespaces><namespace key="0" case="first-letter" /></namespaces></siteinfo>
<page><title>{title}</title><ns>0</ns><id>1</id><revision><id>1</id>
<timestamp>2024-01-01T00:00:00Z</timestamp><model>wikitext</model>
<text xml:space="preserve">{text}</text></revision></page></mediawiki>"""


def check(row: dict[str, str], checker: Checker) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        export, index = Path(folder, "article.xml"), Path(folder, "index")
        article = EXPORT.format(title=escape(row["title"]), text=escape(row["evidence"]))
        export.write_text(article, encoding="utf-8")
        index_dumps([export], index, Dialect())
        claim = Claim(row["claim"], page=row["page"], replaces=row.get("replaces"))
        return replace(checker, source=LocalIndex(index)).check(claim)


@click.command()
@click.argument("cases", type=PATH)
@models_option
@threads_option
def main(cases: Path, models: Path, threads: int | None) -> None:
    """CASES is JSON Lines with kind, claim, page, title, evidence, want and perhaps replaces."""
    checker = build_checker(Settings(models=models, threads=threads))
    passed: dict[str, dict[str, list[bool]]] = defaultdict(lambda: {"conflict": [], "no conflict": []})
    lines = cases.read_text(encoding="utf-8-sig").split("\n")
    for row in map(json.loads, filter(str.strip, lines)):
        result = check(row, checker)
        is_quiet = not result.alarm and result.verdict is not Verdict.REFUTES
        is_right = result.alarm if row["want"] == "conflict" else is_quiet
        for kind in (row["kind"], "all"):
            passed[kind][row["want"]].append(is_right)
        if not is_right:
            words = [f"{d.claim} / {d.evidence}" for each in result.evidence for d in each.differences]
            click.echo(f"Wrong: {row['id']}, {result.verdict}, {result.conflict_score:.2f} {words}", err=True)
    click.echo("| Kind | Conflicts that alarm | Sound claims left alone |\n|---|---|---|")
    for kind in sorted(passed, key=lambda kind: (kind == "all", kind)):
        cells = (f"{sum(rows)} of {len(rows)}" if rows else "" for rows in passed[kind].values())
        click.echo(f"| {kind} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
