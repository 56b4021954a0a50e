"""Where training keeps what it can make again."""

from pathlib import Path

import click
from platformdirs import user_cache_path

from crosscheck.cli.options import PATH
from crosscheck.index.build import index_dumps
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.manifest import FileRecord
from crosscheck.wikitext import Dialect

cache_option = click.option(
    "--cache",
    type=PATH,
    default=lambda: user_cache_path("crosscheck", appauthor=False) / "training",
    help="Where each stage's output is kept, so that a run resumes.  [default: in the user's cache]",
)


def cached_index(dump: Path, cache: Path) -> Path:
    index = cache / f"{FileRecord.of(dump).sha256[:12]}.index"
    if not IndexFolder(index).is_index():
        click.echo(f"Indexing {dump}", err=True)
        cache.mkdir(parents=True, exist_ok=True)
        index_dumps([dump], index, Dialect())
    return index
