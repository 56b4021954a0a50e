"""MediaWiki XML exports, read as a stream.

Not by mwxml, which ends the whole stream at one page that lacks an id or has a tag that it does not know.
"""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, ParseError, iterparse

import indexed_bzip2

from crosscheck.errors import InputError
from crosscheck.wiki.pages import ARTICLES, CATEGORY, Page

FORMS = ".xml, .bz2, .gz, .xz or .zip"
# So many articles without a text, before any with one, make a stub dump.
STUB_PAGES = 100
PACKING_ERRORS = (EOFError, OSError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_UNREAD_ARCHIVES = (".7z", ".zst", ".rar", ".tar", ".tgz", ".lz4", ".br")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Incomplete(NamedTuple):
    """A page that cannot be read, and what it `lacks`."""

    title: str
    lacks: str


class Export:
    """One export. The end of its file's name says how it is packed. With `threads`, it must be closed."""

    def __init__(self, file: BufferedReader, threads: int = 1) -> None:
        self.name, self._file = file.name, file
        with self._explained():
            self._stream = unpacked(file, threads)
            self._events = iterparse(self._stream, ("start", "end"))
            _, self._root = next(self._events)
            if _tag(self._root) != "mediawiki":
                raise ValueError(f"it opens with <{_tag(self._root)}>")
            site = next(each for event, each in self._events if event == "end" and _tag(each) in _TOP_LEVEL)
            if _tag(site) != "siteinfo":
                raise ValueError("it has no <siteinfo>")
            spaces = site.iterfind("{*}namespaces/{*}namespace")
            self.namespaces = {each.text: int(each.get("key", "")) for each in spaces if each.text}
            self.script_url = script_url(site.findtext("{*}base", ""))
        self.language_code = self._root.get(_LANGUAGE, "en")
        self.database = site.findtext("{*}dbname", "").strip()
        self.first_letter: bool = site.findtext("{*}case") != "case-sensitive"

    def bytes_read(self) -> int:
        return bytes_read(self._file, self._stream)

    def close(self) -> None:
        self._stream.close()

    def pages(self) -> Iterator[Page | Incomplete]:
        """Each page's latest revision. Only articles and categories have their text."""
        has_text, bodiless = False, 0
        for page in self._pages():
            has_text |= isinstance(page, Page) and page.namespace == ARTICLES and bool(page.text)
            bodiless += isinstance(page, Incomplete) and page.lacks == "text"
            if bodiless >= STUB_PAGES and not has_text:
                break
            yield page
        if bodiless and not has_text:
            raise InputError(f"{self.name} is a stub dump, without text. Use a pages-articles dump.")

    def _pages(self) -> Iterator[Page | Incomplete]:
        page: Element | None = None
        latest: Element | None = None
        with self._explained():
            for event, element in self._events:
                if event == "start":
                    page = element if _tag(element) == "page" else page
                elif _tag(element) == "revision" and page is not None:
                    # A history is let go revision by revision, and the export page by page.
                    page.remove(element)
                    if element.find("{*}text[@deleted]") is None:
                        latest = element if latest is None else max(latest, element, key=_age)
                elif page is not None and element is page:
                    yield self._page(element, latest)
                    page = latest = None
                    self._root.clear()

    def _page(self, page: Element, revision: Element | None) -> Page | Incomplete:
        title = page.findtext("{*}title", "").replace("_", " ")
        # Exports from before 2012 have no <ns>.
        namespace = _number(page, "ns") or self.namespaces.get(
            title.partition(":")[0] * (":" in title), ARTICLES
        )
        if not title:
            return Incomplete(f"The page with the id {_number(page, 'id')}", "title")
        if namespace == CATEGORY and revision is not None:
            saved_at, number = _age(revision)
            text = revision.findtext("{*}text")
            return Page(_number(page, "id"), title, namespace, number, text=text, saved_at=saved_at)
        if namespace != ARTICLES or revision is None:
            return Page(_number(page, "id"), title, namespace)
        saved_at, number = _age(revision)
        body, redirect = revision.find("{*}text"), page.find("{*}redirect")
        if not number:
            return Incomplete(title, "revision id")
        if body is None or (body.text is None and body.get("bytes", "0") != "0"):
            return Incomplete(title, "text")
        is_wikitext = revision.findtext("{*}model", "wikitext") == "wikitext"
        return Page(
            _number(page, "id"),
            title,
            namespace,
            number,
            is_redirect=redirect is not None,
            is_wikitext=is_wikitext,
            text=body.text or "",
            saved_at=saved_at,
            redirect_target=None if redirect is None else redirect.get("title"),
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except PACKING_ERRORS as error:
            raise InputError(
                f"{self.name} is truncated, or not packed as its name says ({error}). Download it again."
            ) from error
        except ParseError as error:
            raise InputError(
                f"{self.name} is truncated or not XML ({error}). "
                f"Give a whole MediaWiki export, whose name says how it is packed: {FORMS}."
            ) from error
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{self.name} is not a MediaWiki export ({error}). "
                "Make one with Special:Export or dumpBackup.php."
            ) from error


def script_url(base: str) -> str:
    """The address that shows a revision when given `?oldid=`, from that of the wiki's main page."""
    url = urlsplit(base.strip())
    if url.scheme not in ("http", "https"):
        return "index.php"  # the dump does not say where its wiki is, so links are relative to it
    folder, script, _ = url.path.partition("/index.php")
    # Any page's address will do, since oldid overrides the title; /wiki/ goes with /w/ by convention.
    path = folder + script if script or not url.path.startswith("/wiki/") else "/w/index.php"
    return f"{url.scheme}://{url.netloc}{path}"


def unpacked(file: BufferedReader, threads: int = 1) -> IO[bytes]:
    """The `threads` unpack bzip2's blocks side by side, whether the file has one stream or many."""
    suffixes = Path(file.name.lower()).suffixes[-2:]
    if unread := [each for each in suffixes if each in _UNREAD_ARCHIVES]:
        raise InputError(f"{file.name} is a {unread[0]} archive. Unpack it, or give the export as {FORMS}.")
    openers: dict[str, Callable[[BufferedReader], Any]] = {".bz2": partial(_bzip2, threads), **_OPENERS}
    opener = openers.get("".join(suffixes[-1:]))
    return opener(file) if opener else file


def bytes_read(file: BufferedReader, stream: object) -> int:
    """How far the `stream` that `unpacked` gave has come in its file."""
    if isinstance(stream, indexed_bzip2.IndexedBzip2File):
        return int(stream.tell_compressed()) // 8
    return file.tell()


def _bzip2(threads: int, file: BufferedReader) -> Any:
    return indexed_bzip2.open(file, parallelization=threads)


def _only_export_in_zip(file: BufferedReader) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if name.lower().endswith(".xml") and "__MACOSX" not in name]
    if len(names) != 1:
        raise InputError(f"{file.name} holds {len(names)} .xml files. Unpack it, and give the exports.")
    try:
        return archive.open(names[0])
    except RuntimeError as error:  # a password, or a method that Python lacks
        raise InputError(f"Cannot unpack {file.name} ({error}). Unpack it, and give the export.") from error


_OPENERS: dict[str, Callable[[BufferedReader], Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".zip": _only_export_in_zip,
}
_TOP_LEVEL = ("siteinfo", "page", "mediawiki")


def _age(revision: Element) -> tuple[float, int]:
    """Orders a page's revisions as MediaWiki does: by time, since imported history has late ids."""
    time = revision.findtext("{*}timestamp")
    return datetime.fromisoformat(time.strip()).timestamp() if time else 0, _number(revision, "id")


def _number(parent: Element, tag: str) -> int:
    """0 if it is absent or garbled."""
    digits = parent.findtext(f"{{*}}{tag}", "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
