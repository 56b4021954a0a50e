"""The invented wiki that ships inside the package."""

import shutil
import tempfile
import weakref
from pathlib import Path

from crosscheck.sources.local import LocalIndex
from crosscheck.wikitext import Dialect

SAMPLE_DUMP = Path(__file__).parent.parent / "data" / "sample_wiki.xml"
# More articles of that wiki, which give a sweep something to find.
DISAGREEING_DUMP = SAMPLE_DUMP.with_name("sample_disagreements.xml")


def sample_source(dialect: Dialect) -> LocalIndex:
    """Indexed afresh into a temporary folder: that is quick, and leaves nothing to go stale."""
    from crosscheck.index.build import (
        index_dumps,
    )  # a check against other sources starts faster without it

    folder = Path(tempfile.mkdtemp(prefix="crosscheck-sample-"))
    index_dumps([SAMPLE_DUMP, DISAGREEING_DUMP], folder, dialect)
    source = LocalIndex(folder)
    weakref.finalize(source, shutil.rmtree, folder, ignore_errors=True)
    return source
