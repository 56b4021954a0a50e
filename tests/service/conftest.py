import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import wikibase
from support.exports import export, page
from support.mediawiki import MediaWiki
from support.service import PATIENCE, Service

from crosscheck.findings import Database
from crosscheck.index.build import index_dumps
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.wikidata.indexing import adding_items
from crosscheck.wikitext import Dialect

MARKUP_ARTICLE = page(
    'Quill & "Ink" Tower',
    "== Past &lt;i&gt;days&lt;/i&gt; ==\n"
    "The Quill Tower, signed <nowiki><img src=x onerror=alert(1)></nowiki>, was completed in 1872.",
    9000,
)


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    """The sample wiki, and an article that shows markup to its readers, and one that has a Wikidata item."""
    folder = tmp_path_factory.mktemp("service-index")
    (folder / "more.xml").write_bytes(
        export([MARKUP_ARTICLE, page("Ilse Varnholt", "Ilse Varnholt was a potter.", 9001)])
    )
    index_dumps([SAMPLE_DUMP, folder / "more.xml"], folder / "index", Dialect())
    item = wikibase.item("Ilse Varnholt", P31=wikibase.link("Q5"), P569=wikibase.time("1852-03-11"))
    with adding_items(
        [wikibase.write_dump(folder / "items.json", item)], folder / "index", (), lambda _: None
    ):
        pass
    return folder / "index"


@pytest.fixture(scope="session")
def bot_database(tmp_path_factory):
    return Database(f"sqlite:///{tmp_path_factory.mktemp('service-db')}/bot.sqlite")


@pytest.fixture(scope="session")
def service(index, bot_database):
    with Service("--index", index, "--db", bot_database.url) as running:
        yield running


@pytest.fixture(scope="session")
def real_wiki(tmp_path_factory):
    with MediaWiki(tmp_path_factory.mktemp("service-wiki")) as wiki:
        wiki.import_dump(SAMPLE_DUMP.read_bytes())
        yield wiki


class Relay(ThreadingHTTPServer):
    """Stands before the real wiki. It holds requests while `open` is clear, and sends `reply` if set."""

    def __init__(self, wiki):
        super().__init__(("127.0.0.1", 0), _Relaying)
        self.api_url = f"http://127.0.0.1:{self.server_port}/api.php"
        self.wiki, self.open, self.paths = wiki, threading.Event(), []
        self.reset()

    def reset(self):
        self.reply = None
        self.paths.clear()
        self.open.set()


class _Relaying(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.server.open.wait(PATIENCE)
        status, body = self.server.reply or self._fetch()
        with suppress(ConnectionError):  # some tests kill the asker
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    def _fetch(self):
        connection = HTTPConnection("127.0.0.1", self.server.wiki.port)
        connection.request("GET", self.path)
        with connection.getresponse() as response:
            return response.status, response.read()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def running_relay(real_wiki):
    with Relay(real_wiki) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def relay(running_relay):
    running_relay.reset()
    yield running_relay
    running_relay.reset()


@pytest.fixture(scope="session")
def live(running_relay):
    """A service on the real wiki, with room for three requests."""
    with Service("--wiki", running_relay.api_url, "--queue", 3, "--cache-seconds", 3600) as running:
        yield running
