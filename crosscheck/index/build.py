"""Builds or updates a local index from MediaWiki exports."""

import ctypes
import hashlib
import json
import math
import platform
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from io import BufferedReader
from itertools import islice
from pathlib import Path

import tantivy

from crosscheck.errors import InputError
from crosscheck.index.draft import Draft, drafting
from crosscheck.index.entries import Entry, committing, read_entry, write_entry
from crosscheck.index.folder import IndexFolder
from crosscheck.index.schema import FORMAT, find_page
from crosscheck.language import language_for
from crosscheck.parallel import mapping
from crosscheck.wiki.exports import FORMS, Export, Incomplete
from crosscheck.wiki.pages import ARTICLES, CATEGORY, Page
from crosscheck.wikitext import Dialect

# A step is what a worker takes at once. It is full at this much wikitext, each page counting for some more.
STEP_CHARACTERS = 250_000
PAGE_CHARACTERS = 2_500
STEPS_AHEAD = 4
# Unpacking takes a fraction of the time that reading the wikitext does.
WORKERS_AN_UNPACKER = 4
# Each checkpoint ends a segment, and every segment adds to the time of a search.
STEPS_A_CHECKPOINT = 200
# Less than this is read before a worker would have started.
MIN_BYTES_FOR_WORKERS = 1_000_000

OnProgress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class IndexSummary:
    """What a run did with the pages it read.

    `unreadable` pages are past the limits on wikitext, or hold none. `outdated` ones were already
    indexed at a later revision, and `other_namespaces` are talk pages, templates and the like, of which
    only a category's parents are kept. `incomplete` ones lack a title, an id or their text in the export.
    """

    articles: int = 0
    sentences: int = 0
    redirects: int = 0
    disambiguations: int = 0
    unreadable: int = 0
    outdated: int = 0
    other_namespaces: int = 0
    incomplete: int = 0


_COUNTED_AS = {
    "article": "articles",
    "redirect": "redirects",
    "disambiguation": "disambiguations",
    "category": "other_namespaces",
}


@dataclass(slots=True)
class _Step:
    """Some pages of one dump: first as `pages`, then as `entries`. `bytes_read` is of all dumps."""

    namespaces: dict[str, int]
    script_url: str
    incomplete: list[Incomplete] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    other_namespaces: int = 0
    bytes_read: int = 0


def index_dumps(
    dumps: Sequence[Path],
    path: Path,
    dialect: Dialect,
    on_progress: OnProgress | None = None,
    *,
    processes: int = 1,
    on_incomplete: Callable[[Incomplete], None] = lambda _page: None,
) -> IndexSummary:
    """Add the dumps' pages to the index at `path`: all of them or, on any failure, none.

    A run that was cut short goes on from its last checkpoint when it is repeated. `on_progress` is
    given the bytes read and the bytes in all.
    """
    first_letter = _same_case_rule(dumps)
    total = sum(dump.stat().st_size for dump in dumps)
    processes = processes if total >= MIN_BYTES_FOR_WORKERS else 1
    folder = IndexFolder(path)

    def report(step: _Step) -> None:
        for page in step.incomplete:
            on_incomplete(page)
        if on_progress:
            on_progress(step.bytes_read, total)

    with folder.writing(first_letter=first_letter, adds_tables=True):
        if folder.is_index() and folder.first_letter() != first_letter:
            raise _another_wiki(dumps[0])
        # Spawned, since a forked worker would inherit the locks on the index.
        with (
            drafting(folder, _job(dumps, dialect)) as draft,
            mapping(
                partial(_read, dialect, first_letter), processes, ahead=STEPS_AHEAD, start="spawn"
            ) as read,
            closing(_steps(dumps, math.ceil(processes / WORKERS_AN_UNPACKER))) as steps,
        ):
            counts = _write(read(islice(steps, draft.steps, None)), draft, report)
    return IndexSummary(**counts)


def _same_case_rule(dumps: Sequence[Path]) -> bool:
    """Reads each dump's header, so that a wrong last file does not waste hours on the first."""
    if not dumps:
        raise InputError("There is nothing to index. Give at least one MediaWiki export.")
    rules = []
    for path in dumps:
        with _open(path) as file:
            rules.append(_export(file).first_letter)
        if rules[-1] != rules[0]:
            raise _another_wiki(path)
    return rules[0]


def _export(file: BufferedReader) -> Export:
    export = Export(file)
    language_for(export.language_code)  # refuses any language whose values would be misread
    return export


def _another_wiki(path: Path) -> InputError:
    return InputError(
        f"{path} is from a wiki with other rules for the case of titles. Give it its own index."
    )


def _open(path: Path) -> BufferedReader:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give a MediaWiki export, as {FORMS}.")
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def _job(dumps: Sequence[Path], dialect: Dialect) -> str:
    """All that decides what each step holds."""
    files = [(dump.name, dump.stat().st_size, dump.stat().st_mtime_ns) for dump in dumps]
    described = json.dumps(
        [FORMAT, files, dialect.namespaces, asdict(dialect.rules), STEP_CHARACTERS, PAGE_CHARACTERS],
        default=sorted,
    )
    return hashlib.sha256(described.encode()).hexdigest()


def _steps(dumps: Sequence[Path], threads: int) -> Generator[_Step, None, None]:
    done = 0
    for path in dumps:
        with _open(path) as file, closing(Export(file, threads)) as dump:
            step, size = _Step(dump.namespaces, dump.script_url), 0
            for page in dump.pages():
                size += PAGE_CHARACTERS
                if isinstance(page, Incomplete):
                    step.incomplete.append(page)
                elif page.namespace == ARTICLES or (page.namespace == CATEGORY and page.revision):
                    step.pages.append(page)
                    size += len(page.text or "")
                else:
                    step.other_namespaces += 1
                if size >= STEP_CHARACTERS:
                    yield replace(step, bytes_read=done + dump.bytes_read())
                    step, size = _Step(dump.namespaces, dump.script_url), 0
        done += path.stat().st_size
        yield replace(step, bytes_read=done)


def _read(dialect: Dialect, first_letter: bool, step: _Step) -> _Step:
    dialect = dialect.with_namespaces(step.namespaces)
    entries = [read_entry(page, step.script_url, dialect, first_letter=first_letter) for page in step.pages]
    return replace(step, pages=[], entries=entries)


def _write(steps: Iterator[_Step], draft: Draft, on_step: Callable[[_Step], None]) -> Counter[str]:
    """Each checkpoint ends its writer and waits for its merges, so that their memory never adds up."""
    counts = Counter(draft.counts)
    while True:
        with committing(draft.index) as writer:
            part = _Part(draft, writer, counts)
            for number, step in enumerate(steps, 1):
                part.put(step)
                if number == STEPS_A_CHECKPOINT:
                    break
                on_step(step)
            else:
                return counts
        draft.note_checkpoint(draft.steps + STEPS_A_CHECKPOINT, counts)
        draft.index.reload()
        _return_freed_memory()
        on_step(step)


def _return_freed_memory() -> None:
    """Once it has freed a merge's large blocks, glibc keeps what each later writer's thread frees."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


class _Part:
    """The pages between two checkpoints, on their way into a draft."""

    def __init__(self, draft: Draft, writer: tantivy.IndexWriter, counts: Counter[str]) -> None:
        self.counts, self._writer = counts, writer
        self._committed = draft.index.searcher()
        # Tantivy cannot search what is not yet committed, so those pages' versions are kept beside it.
        self._uncommitted: dict[str, tuple[int, int]] = {}

    def put(self, step: _Step) -> None:
        self.counts["other_namespaces"] += step.other_namespaces
        self.counts["incomplete"] += len(step.incomplete)
        for entry in step.entries:
            self._put_entry(entry)

    def _put_entry(self, entry: Entry) -> None:
        page = entry.page
        held, version = self._held(page.key), (page.time, page.revision)
        if held and held > version:
            self.counts["outdated"] += 1
            return
        write_entry(self._writer, entry, is_new=held is None)
        self._uncommitted[page.key] = version
        self.counts[_COUNTED_AS.get(page.kind, page.kind)] += 1
        self.counts["sentences"] += len(entry.sentences)

    def _held(self, key: str) -> tuple[int, int] | None:
        if key in self._uncommitted:
            return self._uncommitted[key]
        page = find_page(self._committed, key)
        return (page.time, page.revision) if page else None
