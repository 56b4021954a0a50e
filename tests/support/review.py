"""The review page, served in this process, and findings of every sort for it."""

import html
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support.disagreements import FACTS, Export
from support.findings import finding, store

from crosscheck.findings import Database
from crosscheck.wiki.client import Wiki
from crosscheck_service.review.local import local_server
from crosscheck_service.review.store import Store


@contextmanager
def serving(database: Database, wiki: Wiki | None = None) -> Iterator[str]:
    """Gives the page's address."""
    server = local_server(Store(database, wiki), 0)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}/review"
    finally:
        server.shutdown()


def copied_database(folder: Path, *, samples: bool = False) -> Database:
    """Empty or with the samples. A copy is far quicker than the migrations."""
    (folder / "findings.sqlite").write_bytes(_original(samples))
    return Database(f"sqlite:///{folder}/findings.sqlite")


@cache
def _original(samples: bool) -> bytes:
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/findings.sqlite")
        database.migrate()
        if samples:
            _store_samples(database)
        return Path(database.url.database).read_bytes()


def _store_samples(database: Database) -> None:
    """A sweep's four, and then an edit against another article, its own, and Wikidata. All are invented."""
    Export().store(database, *FACTS)
    opened = {"evidence_kind": "infobox", "evidence_field": "Opened", "evidence_text": "Opened: 1931"}
    own = {"evidence_title": "Kessa Bridge", "evidence_page_id": 1, "evidence_section": "", "cited": False}
    wikidata = {
        "evidence_kind": "wikidata",
        "evidence_title": "Q9001",
        "evidence_page_id": None,
        "evidence_section": "",
        "evidence_url": "https://data.example/wiki/Q9001#P1619",
        "evidence_field": "Date of official opening",
        "evidence_text": "Date of official opening: 1931",
        "evidence_cited": True,
    }
    store(
        database,
        finding(conflict_score=0.6),
        finding(conflict_score=0.5, **opened, **own),
        finding(conflict_score=0.4, **wikidata),
    )


def text_of(response) -> str:
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def form_of(response, **fields) -> tuple[str, dict[str, str]]:
    """The address and the fields of the page's last form that decides."""
    action, inside = re.findall(r'action="(/review/decide[^"]*)">(.*?)</form>', response.text, re.S)[-1]
    return html.unescape(action), dict(re.findall(r'hidden" name="(\w+)" value="([^"]*)"', inside)) | fields
