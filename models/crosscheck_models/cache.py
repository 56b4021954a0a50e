"""Where training keeps what it can make again."""

import functools
import hashlib
from pathlib import Path

import click
from platformdirs import user_cache_path

import crosscheck
from crosscheck.cli.options import PATH
from crosscheck.index.build import index_dumps
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.manifest import FileRecord
from crosscheck.scoring.aggregation import SHIPPED
from crosscheck.wikitext import Dialect

cache_option = click.option(
    "--cache",
    type=PATH,
    default=lambda: user_cache_path("crosscheck", appauthor=False) / "training",
    help="Where each stage's output is kept, so that a run resumes.  [default: in the user's cache]",
)


_OWN = Path(__file__).parent
# The parts of the core that decide what an index holds.
READING = ("language", "wikitext", "index", "text.py", "titles.py", "statements.py")
# All that decides the pairs that a reader is trained on. Any change here costs hours, so it names no more.
PAIR_CODE = (
    "sources",
    *(f"{_OWN}/wikicheck/{name}.py" for name in ("filters", "neutral_pairs", "pair_sets", "pairs")),
)


@functools.cache
def code_digest(parts: tuple[str, ...] | None = None) -> str:
    """Changes with the code and tables of these parts of the core, or else of the core and of training."""
    core = Path(crosscheck.__file__).parent
    roots = [core / part for part in parts] if parts else [core, _OWN]
    paths = sorted(path for root in roots for path in (root, *root.rglob("*")) if path.is_file())
    # Training may overwrite the shipped aggregation, on which nothing that it keeps depends.
    sources = (path for path in paths if path.suffix != ".pyc" and path.parent != SHIPPED)
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def cached_index(dump: Path, cache: Path) -> Path:
    index = cache / f"{FileRecord.of(dump).sha256[:12]}-{code_digest(READING)[:12]}.index"
    if not IndexFolder(index).is_index():
        click.echo(f"Indexing {dump}", err=True)
        cache.mkdir(parents=True, exist_ok=True)
        index_dumps([dump], index, Dialect())
    return index
