"""Runs the bot on the live source while a slow, rate-limited local wiki is edited, and prints Markdown.

    python benchmarks/keeping_up.py ../shared --work FOLDER [--minutes 30]

docs/speed.md gives the method.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import click
from measuring.commands import command, forget_settings, megabytes
from measuring.edited_wiki import UNRENDERED, Edit, real_edits
from measuring.linked_edits import prepare_linked, wikitexts
from measuring.report import hardware, number, table
from sqlalchemy import select
from support.exports import export, page
from support.mediawiki import MediaWiki, User

from crosscheck.findings import Database, tables
from crosscheck_bot.walk.queue import UNFINISHED

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "bot"))

from bot_rig import Proxy, Reply

EDITS_A_MINUTE, REQUESTS_A_MINUTE, ADDED_SECONDS = 90, 200, 0.2
ARTICLES, SENTENCES_AN_ARTICLE = 400, 6
# Of the edits: the share from real histories, and of the rest, the share that change a number.
REAL, CHANGING = 1 / 3, 0.2
_SENTENCE = re.compile(r"(?<=[.>] )[A-Z][^.\n{}<>=]{40,300}[a-z\d\])]\.(?= |\n|<ref)")
_NUMBER = re.compile(r"(?<= \d)\d(?=\d* [a-z])")


class Gateway:
    """Delays each request, and refuses those past the limit as Wikimedia's gateway does."""

    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=REQUESTS_A_MINUTE)
        self.refused = 0

    def __call__(self, _asked: dict[str, str]) -> Reply | None:
        if len(self._recent) == REQUESTS_A_MINUTE and time.monotonic() - self._recent[0] < 60:
            self.refused += 1
            return 429, {"Retry-After": "60"}, b"Too many requests"
        self._recent.append(time.monotonic())
        time.sleep(ADDED_SECONDS)
        return None


def posed_edits(title: str, text: str) -> list[Edit]:
    """The article begins without some of its sentences. An edit puts one back, or changes a digit."""
    chance, sentences = Random(title), _SENTENCE.findall(text)
    versions = [text]
    for sentence in chance.sample(sentences, min(len(sentences), SENTENCES_AN_ARTICLE)):
        if chance.random() < CHANGING:
            changed = _NUMBER.sub(lambda digit: str((int(digit[0]) + 1) % 10), sentence, count=1)
            versions.insert(0, versions[0].replace(sentence, changed * (changed != sentence)))
        else:
            versions.insert(0, versions[0].replace(sentence, ""))
    return [(title, before, after) for before, after in pairwise(versions)]


def in_random_turns(queues: list[deque[Edit]], real: Iterator[Edit]) -> Iterator[Edit]:
    chance = Random(0)
    while queues := [each for each in queues if each]:
        yield (next(real, None) if chance.random() < REAL else None) or chance.choice(queues).popleft()


def save(wiki: MediaWiki, edits: Iterator[Edit], seconds: float, waiting: dict[int, float]) -> None:
    """Notes in `waiting` when each revision was saved."""
    editor, started = User(wiki), time.monotonic()
    for count, (title, _, after) in enumerate(edits):
        if (due := count * 60 / EDITS_A_MINUTE) >= seconds:
            return
        time.sleep(max(0, started + due - time.monotonic()))
        if revision := editor.edit(title, after):
            waiting[revision] = time.monotonic()


def lag(database: Database, waiting: dict[int, float]) -> float:
    """The age of the oldest edit that the bot has not finished, whether or not it has seen it."""
    is_done = tables.Edit.revision.in_([*waiting]), tables.Edit.status.not_in(UNFINISHED)
    with database.reading() as session:
        for revision in session.scalars(select(tables.Edit.revision).where(*is_done)):
            waiting.pop(revision, None)
    return time.monotonic() - min([*waiting.values()], default=time.monotonic())


def kind_of(asked: dict[str, str]) -> str:
    if "rvprop" in asked:
        return "revisions" if "revids" in asked else "articles"
    return (
        "changes"
        if "rcstart" in asked
        else "searches"
        if asked.keys() & {"srsearch", "gsrsearch"}
        else "other"
    )


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="A folder outside the checkout.")
@click.option("--minutes", type=click.IntRange(2, 30), default=30, show_default=True)
def main(shared: Path, work: Path, minutes: int) -> None:
    forget_settings()
    texts = wikitexts(prepare_linked(shared, work, 60, ARTICLES, 60) / "articles.xml")
    queues, real = (
        [deque(posed_edits(*each)) for each in texts.items()],
        real_edits(shared / "data/histories"),
    )
    first = texts | {title: before for title, before, _ in reversed([*real, *(q[0] for q in queues if q)])}
    shutil.rmtree(folder := work.resolve() / "keeping-up", ignore_errors=True)
    dump = export(page(*each, number) for number, each in enumerate(first.items(), 1))
    MediaWiki(folder / "wiki").import_dump(dump, parse=False)
    wiki, url = MediaWiki(folder / "wiki", UNRENDERED), f"sqlite:///{folder / 'bot.sqlite'}"
    database, lags, heaps, waiting = Database(url), [], [], {}
    with wiki, Proxy(wiki) as proxy:
        proxy.before = gateway = Gateway()
        # The client paces itself for any host but loopback, which it does not know by this spelling.
        api, os.environ["no_proxy"] = proxy.api_url.replace("127.0.0.1", "127.1"), "*"
        with subprocess.Popen(
            command("crosscheck-bot", "run", "--wiki", api, "--contact", "operator@wiki.example", "--db", url)
        ) as bot:
            try:
                while bot.poll() is None and not any("rcstart" in each for each in proxy.requests):
                    time.sleep(1)
                editing = threading.Thread(
                    target=save, args=(wiki, in_random_turns(queues, iter(real)), 60 * minutes, waiting)
                )
                editing.start()
                while editing.is_alive() or waiting:
                    if bot.poll() is not None:
                        raise click.ClickException("The bot has stopped.")
                    time.sleep(1)
                    lags.append(lag(database, waiting))
                    heaps.append(megabytes(bot.pid)["RssAnon"])
            finally:
                bot.terminate()
    status = json.loads(subprocess.check_output(command("crosscheck-bot", "status", "--db", url, "--json")))
    edits, kinds = status["edits"]["seen"], Counter(map(kind_of, proxy.requests))
    thirds = (max(heaps[len(heaps) * n // 3 : len(heaps) * (n + 1) // 3]) for n in range(3))
    rows = {
        "Edits seen, checked and failed": [edits, status["edits"]["checked"], status["edits"]["failed"]],
        f"Claims: {', '.join(status['claims']).replace('_', ' ')}": [*status["claims"].values()],
        "Lag, median and most, s": [statistics.median(lags), max(lags)],
        "Requests an edit, all told": [kinds.total() / edits],
        f"Of those: {', '.join(kinds)}": [count / edits for count in kinds.values()],
        "Requests refused": [gateway.refused],
        "Heap at its most in each third, MB": [*thirds],
    }
    lines = ([name, "; ".join(map(number, values))] for name, values in rows.items())
    click.echo(f"{hardware()}\n\n{table([f'In {minutes} minutes', ''], lines)}")


if __name__ == "__main__":
    main()
