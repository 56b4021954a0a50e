"""Replacing a models folder without ever leaving half of one."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import MANIFEST, ROLES, Manifest, check_files, read_manifest
from crosscheck.inference.runtime import load_model
from crosscheck.methods.trained import RECORD
from crosscheck.settings import METHODS

# What a user trained for a method lies under the method's name, and is no cache.
TRAINED = tuple(method for method in METHODS if method != "default")


@contextmanager
def replacing(
    folder: Path, stems: Collection[str] = (Path(MANIFEST).stem, *ROLES, *TRAINED)
) -> Iterator[Path]:
    """An empty folder for files named by `stems`. It replaces `folder` only if the block succeeds."""
    folder = folder.resolve()
    _refuse_foreign(folder, stems)
    folder.parent.mkdir(parents=True, exist_ok=True)
    new, old, lock = (folder.with_name(f".{folder.name}.{suffix}") for suffix in ("new", "old", "lock"))
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise ModelsError(f"Another process is writing {folder}. Wait for it to finish.") from None
    with held:
        # A process that was killed may have left either.
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(new, ignore_errors=True)
        new.mkdir()
        try:
            yield new
            if folder.exists():
                _keep_trained(folder, new)
                shutil.rmtree(old, ignore_errors=True)
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            shutil.rmtree(new, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)


def verify(folder: Path, threads: int) -> Manifest:
    """Checks every checksum and runs every probe."""
    manifest = read_manifest(folder)
    for role in ROLES:
        check_files(folder, manifest.models[role], thorough=True)
        load_model(folder, role, threads)
    return manifest


def _keep_trained(folder: Path, new: Path) -> None:
    """Where a pack brings its own, the user's stays beside it as `wikicheck.1`, `wikicheck.2` and so on."""
    # The numbered ones go first, so that they keep their numbers.
    for path in sorted(folder.iterdir(), reverse=True):
        method = path.name.partition(".")[0]
        if method in TRAINED and path.is_dir():
            places = chain([new / path.name], (new / f"{method}.{number}" for number in count(1)))
            place = next(each for each in places if not each.exists() or _is_same(each, path))
            if not place.exists():
                shutil.copytree(path, place)


def _is_same(one: Path, other: Path) -> bool:
    """The record has the other files' checksums."""
    records = [each / RECORD for each in (one, other)]
    return all(map(Path.is_file, records)) and records[0].read_bytes() == records[1].read_bytes()


def _refuse_foreign(folder: Path, stems: Collection[str]) -> None:
    """The whole folder is replaced, so a mistyped path must not cost anyone their files."""
    for path in folder.iterdir() if folder.exists() else ():
        if path.name.removeprefix(".").partition(".")[0] not in stems:
            raise ModelsError(
                f"{folder} holds {path.name}, which is no model. Move it, or name another folder."
            )
