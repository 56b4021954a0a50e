from types import SimpleNamespace

import pytest
from toy_world import SMALL_RECIPE, SPACY_MODEL, figures, write_data, write_encoder

from crosscheck import Settings, build_checker


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """WikiCheck, trained from nothing by the command that a user runs."""
    root = tmp_path_factory.mktemp("toy")
    data, encoder = write_data(tmp_path_factory.mktemp("data")), write_encoder(root / "encoder")
    models, cache = root / "models", root / "cache"
    command = (
        *("train", "wikicheck", "--data", data, "--encoder", encoder, "--models", models, "--cache", cache),
        *("--language-steps", 10, "--claims", 120, "--sound", 50, "--tagger", "none", *SMALL_RECIPE),
    )
    measured = figures(*command)
    (index,), (pairs,) = cache.glob("*.index"), cache.glob("wikicheck/pairs-*")
    return SimpleNamespace(
        data=data, encoder=encoder, models=models, index=index, pairs=pairs, command=command, figures=measured
    )


@pytest.fixture(scope="session")
def wikicheck(toy):
    return build_checker(Settings(method="wikicheck", tagger="none", models=toy.models, index=toy.index))


@pytest.fixture(scope="session")
def gplsi(models):
    """On the sample wiki."""
    return build_checker(Settings(method="gplsi", spacy_model=SPACY_MODEL, models=models))
