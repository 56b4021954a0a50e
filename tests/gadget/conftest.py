from contextlib import contextmanager

import pytest
from gadget_articles import EVIDENCE, PAGES, WALK, is_failed_request
from sqlalchemy import delete
from support.browser import chromium, open_tab
from support.findings import store
from support.gadget import Gadget
from support.sample_site import sample_site

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with sample_site(tmp_path_factory.mktemp("gadget"), EVIDENCE) as running:
        for title, text in PAGES.items():
            running.admin.edit(title, text)
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def open_gadget(site, browser):
    """Opens a tab, which must log no error and ask nobody but the wiki and the service."""

    @contextmanager
    def opened(**options):
        with open_tab(browser, **options) as tab:
            yield Gadget(tab, site.wiki.url, site.service.url)
            assert tab.errors == []
            assert tab.hosts <= {f"127.0.0.1:{site.wiki.port}", f"127.0.0.1:{site.service.port}"}

    return opened


@pytest.fixture(scope="module")
def shared_gadget(open_gadget):
    """One tab a module, because the wiki takes seconds to serve an empty cache."""
    with open_gadget() as gadget:
        yield gadget


@pytest.fixture
def gadget(shared_gadget):
    shared_gadget.requests.clear()
    yield shared_gadget
    shared_gadget.page.unroute_all(behavior="ignoreErrors")
    shared_gadget.page.context.clear_cookies()
    errors = shared_gadget.tab.errors[:]
    shared_gadget.tab.errors.clear()
    assert errors == []


@pytest.fixture
def reading(gadget):
    """On the article that most tests use, with the panel closed."""
    gadget.stay_or_visit(WALK)
    return gadget


@pytest.fixture
def failing_requests(gadget):
    yield
    gadget.page.context.set_offline(False)
    gadget.tab.errors[:] = [each for each in gadget.tab.errors if not is_failed_request(each)]


@pytest.fixture
def store_findings(site):
    """Stores findings as the bot's, until the test ends."""
    database = Database(site.db_url)
    yield lambda *findings: store(database, *findings)
    with database.writing() as session:
        session.execute(delete(Finding))
