"""The copy of an index that a long run writes to, so that it can save its work and yet change nothing."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.index.folder import COMMIT, IndexFolder, open_documents, write_whole

_CHECKPOINT = ".checkpoint.json"
_OWNED = ".managed.json"  # the files that Tantivy may delete once no commit needs them


class Draft:
    """`steps` and `counts` are those of the last checkpoint, if that was made for the same `job`."""

    def __init__(self, folder: IndexFolder, job: str) -> None:
        self._path = folder.draft
        # A commit to the index since, such as the bot's, would be lost by publishing an older copy.
        self._job = [job, folder.last_commit().decode()]
        self.steps, self.counts = self._resumed()
        if not self.steps:
            self.discard()
            self._path.mkdir()
            _mirror(folder.documents, self._path)
        self.index = open_documents(self._path)

    def note_checkpoint(self, steps: int, counts: Counter[str]) -> None:
        """Call this after a commit. A kill between the two only repeats some pages."""
        write_whole(
            self._path / _CHECKPOINT, json.dumps({"job": self._job, "steps": steps, "counts": counts})
        )
        self.steps = steps

    def discard(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)

    def _resumed(self) -> tuple[int, Counter[str]]:
        try:
            saved = json.loads((self._path / _CHECKPOINT).read_bytes())
            if saved["job"] == self._job:
                open_documents(self._path).searcher()
                return int(saved["steps"]), Counter(saved["counts"])
        except (OSError, ValueError, KeyError, TypeError):
            pass  # there is no draft, or a damaged one
        return 0, Counter()


@contextmanager
def drafting(folder: IndexFolder, job: str) -> Iterator[Draft]:
    """For the folder's writer. The draft becomes the index in one step, at the end of the block."""
    draft = Draft(folder, job)
    try:
        yield draft
    except BaseException as error:
        if not draft.steps or isinstance(error, InputError):  # the same job would only fail again
            draft.discard()
        raise
    _mirror(folder.draft, folder.documents)
    draft.discard()
    writer = folder.open().writer(num_threads=1)
    writer.garbage_collect_files()  # the segments that the draft merged away
    writer.wait_merging_threads()


def _mirror(source: Path, target: Path) -> None:
    """Gives `target` the last commit of `source`. Tantivy never changes a segment's files, so links do."""
    segments, former = _segment_files(source), _segment_files(target)
    write_whole(target / _OWNED, json.dumps(sorted({COMMIT, *segments, *former})))
    for name in segments:
        _link(source / name, target / name)
    write_whole(target / COMMIT, (source / COMMIT).read_text())


def _segment_files(documents: Path) -> set[str]:
    return {file.name for file in documents.iterdir() if not file.name.startswith((".", COMMIT))}


def _link(source: Path, target: Path) -> None:
    if target.exists() and target.samefile(source):
        return
    (new := target.with_name(".linking")).unlink(missing_ok=True)
    try:
        os.link(source, new)
    except OSError:  # a file system without hard links
        shutil.copyfile(source, new)
    new.replace(target)
