"""Brings single pages of a local index up to date."""

from collections.abc import Iterable
from pathlib import Path

from crosscheck.sources.entries import Current, committing, read_entry, write_entry
from crosscheck.sources.folder import IndexFolder
from crosscheck.wikitext import Dialect

__all__ = ["Current", "update_index"]


def update_index(path: Path, pages: Iterable[Current], dialect: Dialect) -> None:
    """Replaces whatever the index holds under each title, in one commit: all of them or none.

    Even a later revision is replaced, since a move or a restore can bring an older one to a title.
    A deleted page keeps a record, so that an older dump cannot bring it back.
    """
    folder = IndexFolder(path)
    first_letter = folder.first_letter()
    with folder.writing(first_letter=first_letter) as index, committing(index) as writer:
        for page in pages:
            write_entry(writer, read_entry(page, dialect, first_letter=first_letter))
