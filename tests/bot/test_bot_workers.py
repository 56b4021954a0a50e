"""Checks that go through Celery, on a real Redis with Toolforge's restrictions."""

import itertools
import json
import shutil
import signal
from contextlib import ExitStack

import pytest
from bot_rig import FACTS, LONG_AGO, PATIENCE, TOWER, Fact, wait_until
from support.exports import export, page
from support.servers import Redis

from crosscheck.index.build import index_dumps
from crosscheck.wikitext import Dialect
from crosscheck_bot import state
from crosscheck_bot.state import Key

RUN = ("run", "--once", "--since", LONG_AGO)
NAMES = map(
    "".join, itertools.product(("Brav", "Dulm", "Fesk", "Gorn", "Hilv", "Jask"), "aeiou", ("rd", "nth"))
)
WORKS = (
    "Tower was built",
    "Viaduct was opened",
    "Priory was founded",
    "Lighthouse was completed",
    "Dam was built",
)
ADDITIONS = ("Swifts nest under its eaves.", *(f"[[Category:{name}]]" for name in "ABCDE"))


def landmarks():
    for year, name, other, work in zip(range(1801, 1831, 3), NAMES, NAMES, itertools.cycle(WORKS)):
        yield Fact(f"{name} {work.split()[0]}", other, f"The {name} {work} in {year}.", str(year))


LANDMARKS = list(landmarks())


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as server:
        yield server


def checked(bot):
    return bot.status()["edits"]["checked"]


def outcome(bot):
    status = bot.status()
    findings = sorted(
        bot.findings("revision", "page", "claim", "status", "evidence"), key=lambda each: each[:3]
    )
    return findings, status["edits"], status["claims"], status["queue"]


def make_edits(wiki, index):
    """Seven edits to each of 10 pages: a conflict, a harmless claim, and five that add no claim."""
    texts = {title: text for fact in LANDMARKS for title, text in fact.pages().items()}
    dump = index.with_suffix(".xml")
    dump.write_bytes(export(page(title, text) for title, text in texts.items()))
    wiki.import_dump(dump.read_bytes())
    index_dumps([dump], index, Dialect.load(None))
    additions = [*ADDITIONS, None]
    for turn, (number, fact) in itertools.product(range(len(additions)), enumerate(LANDMARKS)):
        text, addition = texts[fact.page], additions[(turn + number) % len(additions)]
        texts[fact.page] = f"{text}\n\n{addition}" if addition else text.replace(fact.year, fact.wrong_year)
        wiki.admin.edit(fact.page, texts[fact.page])


def test_kills_and_an_emptied_redis_change_no_finding(new_bot, wiki, proxy, mariadb, redis, tmp_path):
    calm, bot = new_bot(name="calm"), new_bot(mariadb.new_database())
    make_edits(wiki, calm.folder / "index")
    shutil.copytree(calm.folder / "index", bot.folder / "index")
    calm.walk("--index", calm.folder / "index")
    findings, edits, _, _ = expected = outcome(calm)
    assert edits["checked"] == 70
    assert len(findings) > len(LANDMARKS) / 2

    # The last 20 edits reach recent changes while the walker is dead.
    wiki.sql("CREATE TABLE later AS SELECT * FROM recentchanges ORDER BY rc_id DESC LIMIT 20")
    wiki.sql("DELETE FROM recentchanges WHERE rc_id IN (SELECT rc_id FROM later)")
    bot.environment |= {"CROSSCHECK_INDEX": str(bot.folder / "index"), "CROSSCHECK_BROKER": redis.url}
    with ExitStack() as processes:

        def start(*arguments, name="operator"):
            contact = {"CROSSCHECK_CONTACT": name, "CROSSCHECK_THREADS": "1"}
            return processes.enter_context(bot.start(*arguments, **contact))

        def kill_at_request(process, name, is_it):
            """So that it dies in the middle of something, holding its turn at the API."""
            proxy.before = lambda each: process.kill() if name in each["User-Agent"] and is_it(each) else None
            assert process.wait(PATIENCE) == -signal.SIGKILL, process.log.read_text()

        kill_at_request(start(*RUN, name="indexer"), "indexer", lambda request: "titles" in request)
        assert bot.status()["edits"]["seen"] == 0

        walker, worker = start(*RUN), start("worker", name="doomed")
        fetches = itertools.count()
        kill_at_request(worker, "doomed", lambda request: "revids" in request and next(fetches) == 20)
        walker.kill()
        with redis.admin() as client:
            assert client.dbsize()
            client.flushall()
        assert checked(bot) == 20

        wiki.sql("INSERT INTO recentchanges SELECT * FROM later")
        walker, workers = start(*RUN), [start("worker"), start("worker")]
        wait_until(lambda: checked(bot) > 30, walker, *workers)
        with redis.admin() as client:
            client.flushall()
        mariadb.drop_connections()
        assert walker.wait(PATIENCE) == 0, walker.log.read_text()
    assert outcome(bot) == expected


def test_workers_take_turns_at_the_wiki_and_outlive_redis(bot, admin, proxy, redis):
    bot.environment |= {"CROSSCHECK_BROKER": redis.url, "CROSSCHECK_THREADS": "1"}
    for fact in FACTS:
        admin.replace(*fact.wrong)
    with bot.start("run", "--since", LONG_AGO) as walker, redis.admin() as client:
        wait_until(lambda: any(client.type(key) == b"list" for key in client.scan_iter()), walker)
        with bot.database.reading() as session:
            prefix = state.text(session, Key.BROKER_PREFIX)
        assert all(key.decode().startswith(prefix) for key in client.scan_iter())
        message = client.lindex(f"{prefix}checks", 0)
        assert json.loads(message)["content-type"] == "application/json"
        assert b"Velmora" not in message

        with bot.start("worker") as first, bot.start("worker") as second:
            wait_until(
                lambda: all("waiting" in each.log.read_text() for each in (first, second)), first, second
            )
            client.lpush(
                f"{prefix}checks", message.replace(b"application/json", b"application/x-python-serialize")
            )
            wait_until(lambda: checked(bot) == len(FACTS), walker, first, second)
            wait_until(lambda: "Refusing" in first.log.read_text() + second.log.read_text(), first, second)

            redis.stop()
            admin.do("edit", title=TOWER.page, appendtext=f"\n\n{ADDITIONS[0]}")
            wait_until(lambda: "Redis is unavailable" in walker.log.read_text(), walker)
            redis.start()
            wait_until(lambda: checked(bot) == len(FACTS) + 1, walker, first, second)
            for process in (walker, first, second):
                process.terminate()
            assert [process.wait(PATIENCE) for process in (walker, first, second)] == [0, 0, 0]
    assert sorted(bot.findings("page")) == sorted((fact.page,) for fact in FACTS)
    assert proxy.most_in_flight == 1
