"""Adds the items of Wikidata dumps to a local index."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from crosscheck.errors import InputError
from crosscheck.index.folder import IndexFolder
from crosscheck.index.schema import find_pages, term
from crosscheck.language import ENGLISH, language_for
from crosscheck.wiki.exports import Export
from crosscheck.wikidata.dumps import read_entities
from crosscheck.wikidata.items import MALFORMED, linked_title, read_item
from crosscheck.wikidata.store import ItemWriter, stored_sites, writing

# A wiki outside Wikimedia is taken to use this one's titles, where an item does not link to the wiki itself.
DEFAULT_SITE = "enwiki"
_WIKIMEDIA_HOST = re.compile(r"([a-z-]+)\.(wik[a-z]+)\.org")


def export_sites(exports: Sequence[Path]) -> list[str]:
    """Reads each export's header, so that a wrong one does not waste the hours that a dump takes."""
    sites: list[str] = []
    for path in exports:
        if not path.is_file():
            raise InputError(f"Cannot read {path}: it is no file. Check the path.")
        with path.open("rb") as file:
            export = Export(file)
            language_for(export.language_code)
            sites = sites or _wiki_sites(export.database, export.script_url)
    return sites


def _wiki_sites(name: str, url: str) -> list[str]:
    """What Wikidata may call a wiki, from its database's name and any of its addresses."""
    host = _WIKIMEDIA_HOST.fullmatch(urlsplit(url).hostname or "")
    known = host[1].replace("-", "_") + host[2].replace("wikipedia", "wiki") if host else DEFAULT_SITE
    return list(dict.fromkeys(filter(None, (name, known))))


@contextmanager
def adding_items(
    dumps: Sequence[Path], path: Path, sites: Sequence[str], on_progress: Callable[[int], None]
) -> Iterator[int]:
    """Gives the number of items kept. They enter the index at the end of the block, unless that fails.

    With no `sites`, the index tells which wiki it is of. `on_progress` is given the bytes read.
    """
    folder = IndexFolder(path)
    with folder.replacing_items() as draft:
        sites = sites or stored_sites(folder.items) or _indexed_sites(folder)
        with writing(draft, folder.items, sites) as writer:
            count = sum(_put_all(dumps, sites, writer, on_progress))
        yield count


def _indexed_sites(folder: IndexFolder) -> list[str]:
    pages = find_pages(folder.open().searcher(), term("kind", "article"), 1) if folder.is_index() else []
    return _wiki_sites("", "".join(page.revision_url for page in pages))


def _put_all(
    dumps: Sequence[Path], sites: Sequence[str], writer: ItemWriter, on_progress: Callable[[int], None]
) -> Iterator[bool]:
    done = 0

    def report(within: int) -> None:
        on_progress(done + within)

    for dump in dumps:
        with dump.open("rb") as file:
            for entity in read_entities(file, sites, writer.is_held, report):
                if entity["type"] == "item":
                    try:
                        item, title = read_item(entity, ENGLISH.code), linked_title(entity, sites)
                    except MALFORMED as error:
                        problem = f"Item {entity['id']!r:.30} of {dump} is not in Wikibase's JSON format."
                        raise InputError(f"{problem} Give a dump as Wikimedia ships it.") from error
                    yield writer.put(item, title)
        done += dump.stat().st_size
        on_progress(done)
