"""A real MediaWiki on loopback: Debian's packages, on SQLite, under PHP's own web server."""

import os
import signal
import socket
import sqlite3
import subprocess
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import requests

# scripts/unpack-mediawiki puts 1.43 there. 1.39 is Debian 12's own, and serves one smoke test.
CURRENT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "crosscheck" / "mediawiki-1.43"
OLDEST = Path("/usr/share/mediawiki")
ADMIN = "Admin"
ADMIN_PASSWORD = "only-for-loopback-tests"

# Read after the installer's own settings. Nothing may lead to another host.
_SETTINGS = """
$wgServer = getenv( 'WIKI_SERVER' );
$wgUseInstantCommons = false;
$wgPingback = false;
$wgEnableEmail = false;
$wgRateLimits = [];
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
$wgUploadDirectory = __DIR__ . '/images';
$wgLocalisationCacheConf['store'] = 'array';
$wgDBerrorLog = __DIR__ . '/errors.log';
$wgDebugLogGroups = array_fill_keys( [ 'exception', 'error', 'fatal' ], $wgDBerrorLog );
"""


class MediaWiki:
    """A wiki kept in `folder`, installed there unless it already is, and served inside a `with` block.

    `settings` is PHP that is added to LocalSettings.php, such as `$wgAllowUserJs = true;`.
    `extensions` are installed with the wiki, since some have tables of their own.
    """

    # No PHP file changes while it runs.
    php_settings: tuple[str, ...] = (
        "opcache.enable_cli=1",
        "opcache.validate_timestamps=0",
        "opcache.file_update_protection=0",
    )

    def __init__(
        self,
        folder: Path,
        settings: str = "",
        workers: int = 2,
        extensions: Sequence[str] = (),
        installation: Path = CURRENT,
    ) -> None:
        self.folder, self._installation = folder.resolve(), installation
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.api_url = f"{self.url}/api.php"
        self._config = self.folder / "Settings.php"
        self._environment = os.environ | {
            "MW_CONFIG_FILE": str(self._config),
            "WIKI_SERVER": self.url,
            "TMPDIR": str(self.folder),  # MediaWiki leaves files there
            "PHP_CLI_SERVER_WORKERS": str(workers),
        }
        if not (self.folder / "LocalSettings.php").exists():
            self._install(extensions)
        self._config.write_text(f"<?php\nrequire __DIR__ . '/LocalSettings.php';\n{_SETTINGS}{settings}\n")

    def __enter__(self) -> "MediaWiki":
        php = ["php", *(f"-d{each}" for each in self.php_settings)]
        with (self.folder / "server.log").open("ab") as log:
            self._server = subprocess.Popen(
                [*php, "-S", f"127.0.0.1:{self.port}", "-t", self._installation],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        while self._server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        raise RuntimeError(f"PHP's web server did not start: see {self.folder / 'server.log'}")

    def __exit__(self, *exception: object) -> None:
        os.killpg(self._server.pid, signal.SIGKILL)  # the workers outlive their parent otherwise
        self._server.wait()

    def maintenance(self, script: str, *arguments: str, stdin: bytes = b"") -> str:
        """Runs one of MediaWiki's maintenance scripts, and returns what it prints."""
        folder = self._installation / "maintenance"
        runner = [folder / "run.php"] * (self._installation != OLDEST)
        command = ["php", *runner, folder / script, *arguments]
        done = subprocess.run(command, input=stdin, env=self._environment, capture_output=True)
        if done.returncode:
            raise RuntimeError(f"{script} failed: {(done.stdout + done.stderr).decode(errors='replace')}")
        return done.stdout.decode()

    def import_dump(self, xml: bytes, *, parse: bool = True) -> None:
        """Imported pages can be searched, but do not show in recent changes.

        Without `parse` it is far quicker, and the wiki does not learn their links and categories.
        """
        self.maintenance("importDump.php", "--quiet", *["--no-updates"] * (not parse), stdin=xml)
        if not parse:
            self.maintenance("rebuildtextindex.php")
        # Without statistics SQLite runs a search once for every page: 600 ms at 1,000 pages, not 2.
        self._execute("ANALYZE")

    def edit(self, title: str, wikitext: str, *options: str) -> None:
        """Saves a page, which shows in recent changes. `options` are edit.php's, such as `--bot`."""
        self.maintenance("edit.php", *options, "--", title, stdin=wikitext.encode())

    def _install(self, extensions: Sequence[str]) -> None:
        if not self._installation.is_dir():
            raise RuntimeError(f"MediaWiki is not in {self._installation}. Run make debian-packages.")
        self.folder.mkdir(parents=True, exist_ok=True)
        self.maintenance(
            "install.php",
            *("--dbtype", "sqlite", "--dbname", "wiki", "--dbpath", str(self.folder)),
            *("--confpath", str(self.folder), "--server", self.url, "--scriptpath", ""),
            *("--extensions", ",".join(extensions)) * bool(extensions),
            *("--pass", ADMIN_PASSWORD, "Test wiki", ADMIN),
        )
        self._execute("DELETE FROM interwiki")

    def _execute(self, sql: str) -> None:
        with closing(sqlite3.connect(self.folder / "wiki.sqlite")) as database, database:
            database.execute(sql)


class User:
    """Someone who uses the wiki through its API, which is far quicker than a maintenance script."""

    def __init__(self, wiki: MediaWiki, name: str = ADMIN, password: str = ADMIN_PASSWORD) -> None:
        self._url = wiki.api_url
        self._session = requests.Session()
        self._session.trust_env = False
        token = self.query(meta="tokens", type="login")["tokens"]["logintoken"]
        reply = self._post(action="login", lgname=name, lgpassword=password, lgtoken=token)
        if reply["login"]["result"] != "Success":
            raise RuntimeError(f"{name} could not log in: {reply}")
        self._token = self.query(meta="tokens")["tokens"]["csrftoken"]

    @property
    def cookies(self) -> str:
        """The login, as a Cookie header."""
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._session.cookies)

    def query(self, **parameters: object) -> dict:
        return self._post(action="query", **parameters)["query"]

    def do(self, action: str, **parameters: object) -> dict:
        return self._post(action=action, token=self._token, **parameters)[action]

    def edit(self, title: str, wikitext: str, **parameters: object) -> int | None:
        """The new revision's id, or None if nothing changed."""
        return self.do("edit", title=title, text=wikitext, **parameters).get("newrevid")

    def replace(self, title: str, old: str, new: str, **parameters: object) -> int | None:
        text = self.text(title)
        if old not in text:
            raise ValueError(f"{title} does not say {old!r}")
        return self.edit(title, text.replace(old, new, 1), **parameters)

    def text(self, title: str) -> str:
        """Empty if there is no such page."""
        [page] = self.query(titles=title, prop="revisions", rvprop="content", rvslots="main")["pages"]
        return page["revisions"][0]["slots"]["main"]["content"] if "revisions" in page else ""

    def parse(self, **parameters: object) -> dict:
        return self._post(action="parse", **parameters)["parse"]

    def _post(self, **parameters: object) -> dict:
        data = parameters | {"format": "json", "formatversion": 2}
        reply = self._session.post(self._url, data=data, timeout=300).json()
        if "error" in reply:
            raise RuntimeError(f"The wiki refused {parameters['action']}: {reply['error']}")
        return reply
