"""Findings made up on the spot, and the fixtures that run a test on both databases."""

import secrets
import time

import pytest
from support.servers import MariaDB

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Side, Status

_CLAIM_KEYWORDS = ("page_id", "kind", "field", "subject", "cited", "wording", "section")


def finding(**changes) -> Finding:
    """Keywords are columns: of the finding, of its claim, or after `evidence_` of its evidence."""
    now, differences = time.time(), changes.pop("differences", [["1913", "1931"]])
    revision = changes.get("revision") or 413
    claim = {
        "title": changes.pop("page", "Kessa Bridge"),
        "page_id": 1,
        "revision": revision,
        "url": f"https://wiki.example/w/index.php?oldid={revision}",
        "text": changes.pop("claim", "The Kessa Bridge opened in 1913."),
    }
    claim |= {name: changes.pop(name) for name in _CLAIM_KEYWORDS if name in changes}
    evidence = {
        "title": "Orvane",
        "page_id": 2,
        "revision": 412,
        "url": "https://wiki.example/w/index.php?oldid=412",
        "section": "Crossings",
        "text": "The Kessa Bridge has spanned the river since it opened in 1931.",
    }
    evidence |= {
        name.removeprefix("evidence_"): changes.pop(name)
        for name in list(changes)
        if name.startswith("evidence_")
    }
    sides = [
        Side(
            **{"position": n, "kind": "prose", "words": [pair[n] for pair in differences], "mentions": []}
            | side
        )
        for n, side in enumerate((claim, evidence))
    ]
    status = changes.get("status", Status.OPEN)
    values = {
        "token": secrets.token_hex(8),
        "status": status,
        "is_hidden": status == Status.HIDDEN,
        "mark": status if status in (Status.FIXED, Status.FALSE_ALARM) else None,
        "disagrees": status not in (Status.FIXED, Status.RESOLVED),
        "is_expired": status == Status.EXPIRED,
        "is_duplicate": status == Status.DUPLICATE,
        "revision": revision,
        "diff_url": "https://wiki.example/w/index.php?diff=413&oldid=400",
        "fingerprint": secrets.token_hex(8),
        "conflict_score": 0.94,
        "is_strong": True,
        "is_living": False,
        "contested_at": 0,
    } | dict.fromkeys(("edited_at", "worded_at", "found_at", "audited_at"), now)
    return Finding(sides=sides, **values | changes)


def store(database: Database, *rows) -> None:
    with database.writing() as session:
        session.add_all(rows)


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    with MariaDB(tmp_path_factory.mktemp("mariadb")) as server:
        yield server


@pytest.fixture(params=["sqlite", "mariadb"])
def db_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/state/bot.sqlite"
    return request.getfixturevalue("mariadb").new_database()


@pytest.fixture
def database(db_url):
    return Database(db_url)
