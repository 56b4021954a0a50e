import os
from pathlib import Path

import pytest
from hypothesis import settings

from crosscheck.assembly import build_checker
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.runtime import load_model
from crosscheck.inference.tagger import OnnxTagger
from crosscheck.settings import Settings, default_models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

MODELS = Path(os.environ.get("CROSSCHECK_MODELS") or default_models())

# A developer's own settings could point a test at a real wiki.
for name in [name for name in os.environ if name.startswith("CROSSCHECK_")]:
    del os.environ[name]
os.environ["CROSSCHECK_MODELS"] = str(MODELS)


@pytest.fixture(scope="session")
def models():
    """The real quantized models, which `make test` builds."""
    return MODELS


@pytest.fixture(scope="session")
def tagger(models):
    return OnnxTagger(load_model(models, "tagger", usable_cpus()))


@pytest.fixture(scope="session")
def checker(models):
    """The default method, on the sample wiki."""
    return build_checker(Settings(models=models))


def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold the time, and every process must give a test the same name."""
    return argname if isinstance(val, bytes) else None
