"""MediaWiki XML exports, read as a stream."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase, BufferedReader
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError

import mwxml
from mwxml.element_iterator import ElementIterator
from mwxml.errors import MalformedXML

from crosscheck.errors import InputError


class Version(NamedTuple):
    """Orders a page's revisions as MediaWiki does: by time, since imported history has late ids."""

    time: int
    revision: int


_NO_VERSION = Version(0, 0)


@dataclass(frozen=True, slots=True)
class DumpPage:
    """A page's latest revision. `wikitext` is None outside the article namespace and for other models."""

    title: str
    in_articles: bool
    version: Version = _NO_VERSION
    wikitext: str | None = None
    redirect: str | None = None


class Dump:
    """One export: plain, bzip2 or gzip, whatever its file is called."""

    def __init__(self, file: BufferedReader) -> None:
        self.name = file.name
        with self._explained():
            self._root = ElementIterator.from_file(_decompressed(file))
            if self._root.tag != "mediawiki":
                raise MalformedXML(f"it opens with <{self._root.tag}>")
            self._dump = mwxml.Dump.from_element(self._root)
        site = self._dump.site_info
        self.first_letter: bool = site.case != "case-sensitive"
        self.namespaces: dict[str, int] = {each.name: each.id for each in site.namespaces or () if each.name}
        with self._explained():
            self._script = script_url(site.base or "")

    def revision_url(self, revision: int) -> str:
        return f"{self._script}?oldid={revision}"

    def pages(self) -> Iterator[DumpPage]:
        with self._explained():
            for page in self._dump.pages:
                yield self._latest(page) if page.namespace == 0 else DumpPage(page.title, in_articles=False)
                # mwxml empties each <page> but leaves it on the root, which adds up over millions.
                self._root.element.clear()
            # mwxml stops at </mediawiki>, short of the archive's checksum and of anything appended.
            for _ in self._root.pointer.etree_events:
                pass

    def _latest(self, page: Any) -> DumpPage:
        latest = max((each for each in page if not each.deleted.text), key=_version, default=None)
        if latest is None:
            return DumpPage(page.title, in_articles=True)
        content = latest.slots.contents["main"]
        if content.text is None and content.bytes:
            raise InputError(f"{self.name} is a stub dump, without text. Use a pages-articles dump.")
        wikitext = (content.text or "") if content.model in (None, "wikitext") else None
        return DumpPage(page.title, True, _version(latest), wikitext, page.redirect)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError, zlib.error) as error:
            raise InputError(f"{self.name} is truncated or damaged ({error}). Download it again.") from error
        except ParseError as error:
            cause = ": ".join(str(error).split(": ")[:2])  # mwxml appends 500 bytes of the file
            raise InputError(
                f"{self.name} is truncated, damaged or not XML ({cause}). "
                "Give a whole MediaWiki export, as .xml, .bz2 or .gz."
            ) from error
        # mwxml validates nothing, so a missing or garbled field surfaces as whatever Python makes of it.
        except (MalformedXML, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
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


def _decompressed(file: BufferedReader) -> BufferedIOBase:
    magic = file.peek(3)
    if magic.startswith(b"BZh"):
        return bz2.BZ2File(file)
    return gzip.GzipFile(fileobj=file) if magic.startswith(b"\x1f\x8b") else file


def _version(revision: Any) -> Version:
    return Version(revision.timestamp.unix() if revision.timestamp else 0, int(revision.id))
