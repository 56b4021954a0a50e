from functools import cache

import pytest
from bot_rig import Bot, Proxy, SampleWiki
from support.findings import database, db_url, mariadb

from crosscheck.assembly import load_aggregation
from crosscheck.inference.runtime import TextModel, load_model

__all__ = ["database", "db_url", "mariadb"]


@pytest.fixture(scope="session")
def sample_wiki(tmp_path_factory):
    with SampleWiki(tmp_path_factory.mktemp("wiki")) as wiki:
        yield wiki


@pytest.fixture
def wiki(sample_wiki):
    sample_wiki.reset()
    return sample_wiki


@pytest.fixture
def admin(wiki):
    return wiki.admin


@pytest.fixture
def proxy(wiki):
    with Proxy(wiki) as proxy:
        yield proxy
        proxy.shutdown()


@pytest.fixture(scope="session")
def remembering_models():
    """The real models, each loaded once and run once on each input, since the tests repeat a few edits."""
    logits, answers = TextModel.logits, {}

    def remembered(model, encoding):
        if (key := (model, *encoding.ids)) not in answers:
            answers[key] = logits(model, encoding)
        return answers[key]

    def aggregation(folder, origins):
        return answers.get(folder) or answers.setdefault(folder, load_aggregation(folder, origins))

    return cache(load_model), remembered, aggregation


@pytest.fixture
def new_bot(tmp_path, proxy, remembering_models, monkeypatch):
    """In this process the waits between requests and after a failure are short."""
    monkeypatch.setattr("crosscheck.assembly.load_model", remembering_models[0])
    monkeypatch.setattr("crosscheck.assembly.load_aggregation", remembering_models[2])
    monkeypatch.setattr(TextModel, "logits", remembering_models[1])
    monkeypatch.setattr("crosscheck.wiki.api.FIRST_BACKOFF_SECONDS", 0)
    monkeypatch.setattr("crosscheck_bot.walk.backoff.FIRST_SECONDS", 0)
    monkeypatch.setattr("crosscheck_bot.walk.queue.FIRST_RETRY_SECONDS", 0)
    monkeypatch.setattr("crosscheck_bot.wiki.login.FIRST_RETRY_SECONDS", 0.01)
    for module in ("login", "editor"):
        monkeypatch.setattr(f"crosscheck_bot.wiki.{module}.SECONDS_BETWEEN_REQUESTS", 0)

    def new_bot(url=None, name="bot"):
        return Bot(tmp_path / name, url or f"sqlite:///{tmp_path}/{name}/bot.sqlite", proxy.api_url)

    return new_bot


@pytest.fixture
def bot(new_bot):
    return new_bot()


@pytest.fixture
def each_bot(new_bot, db_url):
    """On SQLite, and again on MariaDB."""
    return new_bot(db_url)
