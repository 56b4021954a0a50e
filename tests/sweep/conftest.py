import shutil

import pytest
from fleet import CATEGORIES, PAGES, index_pages


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture(scope="session")
def fleet(tmp_path_factory):
    return index_pages(tmp_path_factory.mktemp("fleet") / "index", PAGES, categories=CATEGORIES)


@pytest.fixture
def own_fleet(fleet, tmp_path):
    return shutil.copytree(fleet, tmp_path / "index")
