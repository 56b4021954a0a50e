"""The bot with a local index: alone, and with one Celery worker against two."""

import json
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from support.mediawiki import MediaWiki
from support.servers import Redis

from crosscheck.findings import Database
from crosscheck_bot.walk.queue import Queue
from measuring.bench import Bench, Measure
from measuring.commands import command, run
from measuring.edited_wiki import edited_wiki
from measuring.report import Figure

WALK = "run", "--once", "--since", "2001-01-15"
POLL_SECONDS = 0.1


def bot(bench: Bench, count: int) -> Measure:
    wikis = [edited_wiki(bench, turn, count) for turn in range(bench.rounds)]

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        with _fresh_start(bench, wikis[turn]) as (_, settings):
            walk = command("crosscheck-bot", *WALK, "--json", *settings)
            # The second walk finds nothing to do, so its time is that of starting up.
            busy, idle = run(walk), run(walk)
        status = json.loads(busy.output)
        edits = status["edits"]["seen"]
        each = (busy.seconds - idle.seconds) / edits
        yield Figure("The bot, in the baseline's time", baseline / each, "edits")
        yield Figure("Bot: edits a second", 1 / each, "")
        yield Figure("Bot: claims checked an edit", status["claims"]["checked"] / edits, "")
        yield Figure("Bot: starting up", idle.seconds, "s")
        yield Figure("Bot: peak memory", busy.peak, "MB")

    return measure


def workers(bench: Bench, count: int) -> Measure:
    wikis = [edited_wiki(bench, turn, count) for turn in range(bench.rounds)]

    def measure(turn: int, _baseline: float) -> Iterator[Figure]:
        # They take turns to go first.
        rates = {n: _edits_a_second(bench, wikis[turn], n) for n in ((2, 1) if turn % 2 else (1, 2))}
        yield Figure("Two Celery workers, against one", rates[2] / rates[1], "×")
        yield Figure("One worker: edits a second", rates[1], "")
        yield Figure("Two workers: edits a second", rates[2], "")

    return measure


@contextmanager
def _fresh_start(bench: Bench, wiki_folder: Path) -> Iterator[tuple[Path, list[object]]]:
    """A scratch folder and the bot's settings. The index is a copy, since the bot updates it."""
    with tempfile.TemporaryDirectory(dir=bench.work) as name, MediaWiki(wiki_folder) as wiki:
        scratch = Path(name).resolve()
        shutil.copytree(bench.index, scratch / "index")
        yield scratch, ["--wiki", wiki.api_url, "--index", scratch / "index", "--db", _database(scratch)]


def _database(scratch: Path) -> str:
    return f"sqlite:///{scratch / 'bot.sqlite'}"


def _edits_a_second(bench: Bench, wiki_folder: Path, count: int) -> float:
    """From a full queue and workers that have loaded their models, to an empty queue."""
    with _fresh_start(bench, wiki_folder) as (scratch, settings), ExitStack() as stack:
        redis, database = stack.enter_context(Redis(scratch / "redis")), Database(_database(scratch))
        queue, running = Queue(database), []

        def start(*arguments: str) -> tuple[subprocess.Popen[bytes], Path]:
            log = scratch / f"{len(running)}.log"
            whole = command("crosscheck-bot", *arguments, *settings, "--broker", redis.url, "--threads", 1)
            with log.open("w") as file:
                process = stack.enter_context(subprocess.Popen(whole, stdout=file, stderr=file))
            stack.callback(process.kill)
            running.append((process, log))
            return process, log

        def wait_for(condition: Callable[[], object]) -> None:
            while not condition():
                for process, log in running:
                    if process.poll():
                        raise click.ClickException(f"The bot failed:\n{log.read_text()[-2000:]}")
                time.sleep(POLL_SECONDS)

        for _ in range(count):
            _, log = start("worker")
            wait_for(lambda log=log: "waiting for edits" in log.read_text())
        # Stopped, they take nothing until the walker has filled the queue and handed it out.
        stopped = [process for process, _ in running]
        for process in stopped:
            process.send_signal(signal.SIGSTOP)
        start(*WALK)
        with redis.admin() as client:
            wait_for(lambda: any(client.type(key) == b"list" for key in client.scan_iter()))
        edits, started = queue.unfinished(), time.perf_counter()
        for process in stopped:
            process.send_signal(signal.SIGCONT)
        wait_for(lambda: not queue.unfinished())
        return edits / (time.perf_counter() - started)
