"""A wiki whose recent changes are real histories, mixed with the rows of edits.jsonl as edits."""

import bz2
import shutil
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

import click
import mwxml
from support.exports import export, page
from support.mediawiki import MediaWiki, User

from crosscheck.sources.local import LocalIndex
from crosscheck.statements import Article
from measuring.bench import Bench, Row, share

SENTENCES_A_PARAGRAPH = 4
# The bot reads only wikitext. Rendering and indexing each revision would take most of the time.
UNRENDERED = """
$wgHooks['ParserBeforeInternalParse'][] = function ( $parser, &$text ) { $text = ''; };
$wgDisableSearchUpdate = true;
"""
# A page's title, and its text before and after.
Edit = tuple[str, str, str]


def edited_wiki(bench: Bench, turn: int, count: int) -> Path:
    """The folder of a wiki with about `count` edits, half of each kind. It is kept for later runs."""
    folder = bench.work / f"wiki-{count}-edits-{turn + 1}-of-{bench.rounds}"
    if (folder / "edited").exists():
        return folder
    click.echo(f"Saving the edits of round {turn + 1}", err=True)
    shutil.rmtree(folder, ignore_errors=True)
    history, index = real_edits(bench.data / "histories"), LocalIndex(bench.index)
    real = history[len(history) * turn // bench.rounds :][: count // 2]
    # One row a page, so that no edit undoes another.
    rows = share(list({row["page"]: row for row in reversed(bench.edits)}.values()), turn, count // 2)
    posed = [_posed(row, index.article(row["page"])) for row in rows]
    edits = [edit for pair in zip(real, posed, strict=False) for edit in pair]
    first_texts = {title: before for title, before, _ in reversed(edits)}
    with MediaWiki(folder) as wiki:
        wiki.import_dump(export(page(title, text) for title, text in first_texts.items()))
        editor = User(wiki)
        editor.do("delete", title="Main Page")  # the installer's edit is in recent changes too
        for title, _, after in edits:
            editor.edit(title, after)
    (folder / "edited").touch()
    return folder


@cache
def real_edits(folder: Path) -> list[Edit]:
    edits = []
    for path in sorted(folder.glob("*.xml.bz2")):
        with bz2.open(path) as file:
            for each in mwxml.Dump.from_file(file).pages:
                texts = [revision.text or "" for revision in sorted(each, key=lambda one: one.timestamp)]
                edits += [(each.title, *pair) for pair in pairwise(texts)]
    return edits


def _posed(row: Row, article: Article) -> Edit:
    """The whole article, since the bot reads and indexes all of it, and then the row's paragraph."""
    body = "\n\n".join(_paragraphs(article, {row["claim"], row["context"], row["replaces"]}))
    opening = f"{body}\n\n{row['context'] or ''}"
    return article.title, f"{opening} {row['replaces'] or ''}", f"{opening} {row['claim']}"


def _paragraphs(article: Article, left_out: set[str]) -> Iterator[str]:
    for section, sentences in groupby(article.statements, key=lambda each: each.section):
        if section:
            yield f"== {section} =="
        texts = [each.text for each in sentences if each.text not in left_out]
        for start in range(0, len(texts), SENTENCES_A_PARAGRAPH):
            yield " ".join(texts[start : start + SENTENCES_A_PARAGRAPH])
