"""Wrong edits to real articles, checked against an index and a live wiki that hold the same articles."""

import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import click
from support.exports import export, page
from support.mediawiki import MediaWiki

from crosscheck import Claim, Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.wiki.exports import Export
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import read_changes
from measuring.bench import Row, all_rows, write_rows


def wikitexts(dump: Path) -> dict[str, str]:
    with dump.open("rb") as file:
        return {
            each.title: each.text for each in Export(file).pages() if isinstance(each, Page) and each.text
        }


def prepare_linked(shared: Path, work: Path, count: int, articles: int, skip: int) -> Path:
    """The edits' pages and evidence. Half of the other articles are linked from those, and so look alike."""
    folder = work / f"{count}-linked-edits-after-{skip}-{articles}-articles"
    if not (folder / "imported").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        chance, texts = Random(0), wikitexts(shared / "data" / "linked.xml.bz2")
        edits = chance.sample(all_rows(shared / "data" / "linked_edits.jsonl"), skip + count)[skip:]
        write_rows(folder / "edits.jsonl", edits)
        chosen = {row["page"] for row in edits} | {each["title"] for row in edits for each in row["evidence"]}
        linked = {link for title in chosen for link in re.findall(r"\[\[([^]|#]+)", texts[title])}
        for pool, size in ((linked & texts.keys(), (articles + len(chosen)) // 2), (texts.keys(), articles)):
            others = sorted(pool - chosen)
            chosen |= set(chance.sample(others, max(0, min(len(others), size - len(chosen)))))
        # Stock search lists hits in the order in which pages were created.
        titles = chance.sample(sorted(chosen), len(chosen))
        dump = export(page(title, texts[title], number) for number, title in enumerate(titles, 1))
        (folder / "articles.xml").write_bytes(dump)
        MediaWiki(folder / "wiki").import_dump(dump, parse=False)
        (folder / "imported").touch()
    return folder


def wrong_claims(edit: Row, before: str) -> list[Claim]:
    after = before[: edit["start"]] + edit["wrong"] + before[edit["start"] + len(edit["old"]) :]
    return list(read_changes(before, after, edit["page"]).claims)


def is_caught(checker: Checker, claims: list[Claim]) -> bool:
    return any((result := checker.alarm(claim)) and result.alarm for claim in claims)


def compare_sources(folder: Path, index: Path, first: int | None) -> None:
    texts, counts = wikitexts(folder / "articles.xml"), Counter[str]()
    with MediaWiki(folder / "wiki", workers=1) as wiki:
        local, live = (
            build_checker(Settings(threads=1, **each)) for each in ({"index": index}, {"wiki": wiki.api_url})
        )
        for edit in all_rows(folder / "edits.jsonl")[:first]:
            claims = wrong_claims(edit, texts[edit["page"]])
            by_index, by_wiki = is_caught(local, claims), is_caught(live, claims)
            counts.update(rows=1, index=int(by_index), wiki=int(by_wiki), both=int(by_index and by_wiki))
            if by_index and not by_wiki:
                click.echo(f"Only the index: {edit['id']}, {edit['page']}: {[each.text for each in claims]}")
    click.echo("Alarms on {rows} wrong edits: index {index}, wiki {wiki}, both {both}.".format_map(counts))
