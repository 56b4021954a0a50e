"""Replays real edit histories on a local MediaWiki, and has the bot check them against a local index.

    python benchmarks/bot_replay.py ../shared --index INDEX --work FOLDER

INDEX is an index of data/articles.xml.bz2. The bot works on a copy, since it updates its index.
The work folder keeps the wiki, so only the first run waits for the edits.
"""

import bz2
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import click
import mwxml
from measuring.edited_wiki import UNRENDERED
from sqlalchemy import select
from support.mediawiki import MediaWiki, User

from crosscheck.display import labelled
from crosscheck.findings import Database
from crosscheck.findings.tables import Edit, EditStatus, Finding
from crosscheck.wikitext import added_claims

BOT = Path(sys.executable).with_name("crosscheck-bot")
_LOGGED_REQUEST = re.compile(r"\]: (?:GET|POST) /api\.php\??(\S*)")


def replay(histories: Path, folder: Path) -> dict[str, str]:
    """Saves each revision as an edit, and returns the texts by their new ids."""
    record = folder / "revisions.json"
    if not record.exists():
        shutil.rmtree(folder, ignore_errors=True)
        texts = {}
        with MediaWiki(folder, UNRENDERED) as wiki:
            editor = User(wiki)
            editor.do("delete", title="Main Page")  # the installer's edit is in recent changes too
            for path in sorted(histories.glob("*.xml.bz2")):
                click.echo(f"Replaying {path.name}", err=True)
                with bz2.open(path) as file:
                    for page in mwxml.Dump.from_file(file).pages:
                        for revision in sorted(page, key=lambda each: each.timestamp):
                            if saved := editor.edit(page.title, revision.text or ""):
                                texts[saved] = revision.text or ""
        record.write_text(json.dumps(texts))
    return json.loads(record.read_text())


def walk(wiki: MediaWiki, index: Path, database: str) -> tuple[dict[str, Any], Counter[str]]:
    """The bot's status afterwards, and its requests by kind, from the web server's log."""
    log = wiki.folder / "server.log"
    start = log.stat().st_size
    command = [BOT, "run", "--once", "--since", "2001-01-15", "--json"]
    command += ["--wiki", wiki.api_url, "--index", index, "--db", database]
    # A broker or a scope that is set in the environment would change what is measured.
    kept = {name: value for name, value in os.environ.items() if not re.match("CROSSCHECK_(?!MODELS)", name)}
    status = json.loads(subprocess.check_output(command, env=kept))
    queries = map(parse_qs, _LOGGED_REQUEST.findall(log.read_bytes()[start:].decode()))
    kinds = ("list", "meta", "prop")
    return status, Counter(
        next((query[key][0] for key in kinds if key in query), "other") for query in queries
    )


def print_claims(database: Database, texts: dict[str, str]) -> None:
    with database.reading() as session:
        edits = session.scalars(select(Edit).where(Edit.status == EditStatus.CHECKED)).all()
    counts = [
        len(added_claims(texts.get(str(edit.parent), ""), texts[str(edit.revision)], edit.page))
        for edit in edits
    ]
    click.echo(
        f"Claims a checked edit: mean {statistics.mean(counts):.2f}, median {statistics.median(counts):g}, "
        f"most {max(counts)}. Edits with none: {counts.count(0)} of {len(counts)}."
    )


def print_alarms(database: Database) -> None:
    with database.reading() as session:
        for each in session.scalars(select(Finding).order_by(Finding.revision)):
            strength = ", strong enough for a talk page" * each.is_strong
            click.echo(f"\nRevision {each.revision}, score {each.conflict_score:.3f}{strength}")
            click.echo(
                "\n".join(f"  {side.title}: {labelled(side.statement, side.title)}" for side in each.sides)
            )


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--index", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="A folder outside the checkout.")
def main(shared: Path, index: Path, work: Path) -> None:
    texts = replay(shared / "data" / "histories", work / "replayed-wiki")
    scratch = work.resolve() / "replay-run"
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(index, scratch / "index")
    url = f"sqlite:///{scratch / 'bot.sqlite'}"
    with MediaWiki(work / "replayed-wiki") as wiki:
        started = time.monotonic()
        status, requests = walk(wiki, scratch / "index", url)
        seconds = time.monotonic() - started
    click.echo(json.dumps({"edits": status["edits"], "claims": status["claims"], "seconds": round(seconds)}))
    an_edit = requests.total() / status["edits"]["seen"]
    click.echo(f"Requests: {requests.total()}, or {an_edit:.2f} an edit. By kind: {dict(requests)}")
    print_claims(Database(url), texts)
    print_alarms(Database(url))


if __name__ == "__main__":
    main()
