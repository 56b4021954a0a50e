"""The bot, a real wiki with the sample articles, and between them a proxy that can fail on demand."""

import json
import os
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from click.testing import CliRunner, Result
from sqlalchemy import select, update
from support.exports import export, page
from support.mediawiki import MediaWiki, User

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Side
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck_bot.cli import main
from crosscheck_bot.report.user_pages import form_pages, user_pages

BOT, APP, PASSWORD = "CheckBot", "crosscheck", "0123456789abcdefghijklmnopqrstuv"
WORKLIST, SWITCH, FORM = (f"User:{BOT}/{name}" for name in ("Worklist", "Run", "Mark"))
NO_CLAIM = "\n\n[[Category:Touched]]"
LONG_AGO = "2020-01-01T00:00:00Z"
COMMAND = str(Path(sys.executable).parent / "crosscheck-bot")


class Fact(NamedTuple):
    """Two invented articles, and no others, give this year in the same words."""

    page: str
    other: str
    sentence: str
    year: str

    @property
    def wrong_year(self) -> str:
        return str(int(self.year) + 17)

    @property
    def wrong(self) -> tuple[str, str, str]:
        """For `User.replace`."""
        return self.page, self.year, self.wrong_year

    @property
    def right(self) -> tuple[str, str, str]:
        return self.page, self.wrong_year, self.year

    @property
    def talk(self) -> str:
        return f"Talk:{self.page}"

    def pages(self) -> dict[str, str]:
        return {
            self.page: f"'''{self.page}''' is a landmark in [[{self.other}]].\n\n{self.sentence}",
            self.other: f"'''{self.other}''' is a village.\n\n== History ==\n{self.sentence}",
        }


TOWER = Fact("Velmora Tower", "Quenby", "The Velmora Tower was built in 1871 by Hesper Caddock.", "1871")
MILL = Fact(
    "Ostrander Mill", "Pellick", "The Ostrander Mill burned down in 1904 after a lightning strike.", "1904"
)
ABBEY = Fact("Thurnell Abbey", "Wexcombe", "Thurnell Abbey was founded in 1243 by Benedictine monks.", "1243")
FACTS = (TOWER, MILL, ABBEY)
PAGES = {title: text for fact in FACTS for title, text in fact.pages().items()}

_SETTINGS = """
$wgGroupPermissions['sysop']['deleterevision'] = true;
$wgGroupPermissions['sysop']['suppressrevision'] = true;
$wgGroupPermissions['sysop']['bot'] = true;
$wgPasswordDefault = 'B';  // the default's hashing takes a good part of a second
$wgPasswordAttemptThrottle = [];
$wgSpamRegex = [ '/forbiddenword(?=.*crosscheck:)/s' ];
"""


class SampleWiki(MediaWiki):
    """Goes back to its first state on `reset`, which is far quicker than a new wiki."""

    def __init__(self, folder: Path, settings: str = "", extensions: tuple[str, ...] = ()) -> None:
        super().__init__(folder, _SETTINGS + settings, extensions=extensions)
        self.import_dump(SAMPLE_DUMP.read_bytes())
        self.import_dump(export(page(title, text) for title, text in PAGES.items()))
        self.maintenance("createAndPromote.php", "--bot", BOT, "also-only-for-loopback-tests")
        grants = "basic,editpage,createeditmovepage,highvolume"
        self.maintenance("createBotPassword.php", "--appid", APP, "--grants", grants, BOT, PASSWORD)

    def __enter__(self) -> "SampleWiki":
        super().__enter__()
        self.admin = User(self)
        for title, text in [*user_pages(BOT, "Admin"), *form_pages(BOT)]:
            self.admin.edit(title, text)
        self.sql("DELETE FROM recentchanges")
        self._first = {}
        for path in self.folder.glob("*.sqlite"):
            self._first[path] = sqlite3.connect(":memory:")
            with closing(sqlite3.connect(path, timeout=60)) as live:
                live.backup(self._first[path])
        return self

    def reset(self) -> None:
        for path, copy in self._first.items():
            with closing(sqlite3.connect(path, timeout=60)) as live:
                copy.backup(live)

    def sql(self, statement: str, *values: object, file: str = "wiki.sqlite") -> list[tuple]:
        with closing(sqlite3.connect(self.folder / file, timeout=60)) as database, database:
            return database.execute(statement, values).fetchall()

    def bot_edits(self) -> list[dict]:
        properties = "title|flags|comment|ids|timestamp"
        found = self.admin.query(
            list="usercontribs", ucuser=BOT, ucprop=properties, ucdir="newer", uclimit=500
        )
        return found["usercontribs"]


Reply = tuple[int, dict[str, str], bytes]
DOWN: Reply = (503, {}, b"Service unavailable")


def api_error(code: str, **more: object) -> Reply:
    return 200, {"Content-Type": "application/json"}, json.dumps({"error": {"code": code, **more}}).encode()


class Proxy(ThreadingHTTPServer):
    """`before` and `after` are given each request's parameters, and may answer in the wiki's place."""

    def __init__(self, wiki: MediaWiki) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.wiki_port = wiki.port
        self.api_url = f"http://127.0.0.1:{self.server_port}/api.php"
        self.requests: list[dict[str, str]] = []
        self.before: Callable[[dict[str, str]], Reply | None] = lambda _: None
        self.after = self.before
        self.headers_for_wiki: Callable[[str, str, bytes, dict], dict] = lambda *request: request[-1]
        self.in_flight = self.most_in_flight = 0
        self.counting = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def sent(self, action: str) -> list[dict[str, str]]:
        return [each for each in self.requests if each.get("action") == action]


class _Handler(BaseHTTPRequestHandler):
    server: Proxy

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        parameters = dict(parse_qsl(f"{urlsplit(self.path).query}&{body.decode()}", keep_blank_values=True))
        parameters |= {name: self.headers.get(name, "") for name in ("User-Agent", "Authorization")}
        with self.server.counting:
            self.server.requests.append(parameters)
            self.server.in_flight += 1
            self.server.most_in_flight = max(self.server.most_in_flight, self.server.in_flight)
        if reply := self.server.before(parameters):
            headers = reply[1].items()
        else:
            with closing(HTTPConnection("127.0.0.1", self.server.wiki_port)) as connection:
                sent = self.server.headers_for_wiki(self.command, self.path, body, dict(self.headers))
                connection.request(self.command, self.path, body, sent)
                response = connection.getresponse()
                reply, headers = (response.status, {}, response.read()), response.getheaders()
            if instead := self.server.after(parameters):
                reply, headers = instead, instead[1].items()
        with self.server.counting:
            self.server.in_flight -= 1
        with suppress(ConnectionError):  # the test has killed the client
            self.send_response(reply[0])
            for name, value in headers:
                if name.lower() not in ("content-length", "transfer-encoding"):
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(reply[2])))
            self.end_headers()
            self.wfile.write(reply[2])

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass


class Bot:
    """Runs commands in this process, or with `start` in one of their own."""

    def __init__(self, folder: Path, db_url: str, api_url: str) -> None:
        self.database = Database(db_url)
        self.folder = folder
        self.cwd = folder / "cwd"
        self.cwd.mkdir(parents=True)
        self.environment = {
            "CROSSCHECK_DB": db_url,
            "CROSSCHECK_WIKI": api_url,
            "CROSSCHECK_CONTACT": "operator@wiki.example",
            "CROSSCHECK_BOT_USER": f"{BOT}@{APP}",
            "CROSSCHECK_BOT_PASSWORD": PASSWORD,
            "CROSSCHECK_THROTTLE": "0",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "TMPDIR": str(folder),  # a killed process cannot clear up after itself
        }

    def _variables(self, command: object) -> dict[str, str]:
        """A walk logs in only if it is given --bot-user, which spares the other tests that time."""
        return self.environment | ({"CROSSCHECK_BOT_USER": ""} if command in ("run", "worker") else {})

    def __call__(self, *arguments: object, status: int = 0) -> Result:
        result = CliRunner().invoke(
            main, list(map(str, arguments)), env=self._variables(arguments[0]), catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments: object) -> list[dict]:
        return [json.loads(line) for line in self(*arguments, "--json").stdout.splitlines()]

    def walk(self, *options: object) -> dict:
        """The status afterwards."""
        return self.json("run", "--once", "--since", LONG_AGO, *options)[0]

    def report(self, post: str, *options: object) -> list[str]:
        """What it did."""
        return [each["action"] for each in self.json("report", "--post", post, "--settle", 0, *options)]

    def findings(self, *keys: str) -> list[tuple]:
        return [tuple(each[key] for key in keys) for each in self.json("findings")]

    def status(self) -> dict:
        return self.json("status")[0]

    @contextmanager
    def start(self, *arguments: str, **variables: str):
        """What the process prints goes to the file at its `log`."""
        log = self.folder / f"{arguments[0]}-{time.monotonic_ns()}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [COMMAND, *arguments],
                env=os.environ | self._variables(arguments[0]) | variables,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        process.log = log
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def apart(self, *arguments: str, status: int = 0, **variables: str) -> str:
        with self.start(*arguments, **variables) as process:
            assert process.wait(PATIENCE) == status, process.log.read_text()
        return process.log.read_text()


PATIENCE = 900  # seconds, after which a test has hung


def wait_until(condition: Callable[[], object], *processes: subprocess.Popen) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        for process in processes:
            assert process.poll() is None, process.log.read_text()
        assert time.monotonic() < deadline
        time.sleep(0.2)


def found(bot: Bot, admin: User, *facts: Fact) -> int:
    """Makes the facts wrong, and has the bot find that out. The first is the strongest: this is its edit."""
    revisions = [admin.replace(*fact.wrong) for fact in facts]
    bot.walk()
    assert {fact.page for fact in facts} <= {page for (page,) in bot.findings("page")}
    for rank, fact in enumerate(facts):
        change(bot, fact, conflict_score=0.99 - rank / 100, is_strong=True)
    return revisions[0]


def change(bot: Bot, fact: Fact, **values: object) -> None:
    with bot.database.writing() as session:
        ids = session.scalars(
            select(Side.finding_id).where(Side.position == 0, Side.title == fact.page)
        ).all()
        session.execute(update(Finding).where(Finding.id.in_(ids)).values(values))


def edited(wiki: SampleWiki) -> list[str]:
    return [each["title"] for each in wiki.bot_edits()]


def wiki_time(**ago: float) -> str:
    return f"{datetime.now(UTC) - timedelta(**ago):%Y%m%d%H%M%S}"


def is_edit(request: dict[str, str]) -> bool:
    return request.get("action") == "edit"
