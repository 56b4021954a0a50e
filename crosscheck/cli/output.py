"""Standard output and error, made safe for any article's text."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

# Embeddings, overrides and isolates. With them an article could make "1913" read as "3191".
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_direction_controls(text: str) -> str:
    return _DIRECTION_CONTROLS.sub("", text)


def use_utf8() -> None:
    """For output that is a file, whatever the locale."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")


@contextmanager
def safe_output() -> Iterator[None]:
    """It wraps the streams, so that click, rich and logging are all covered."""
    with redirect_stdout(_SafeStream(sys.stdout)), redirect_stderr(_SafeStream(sys.stderr)):
        yield


class _SafeStream(io.TextIOBase):
    """Escapes what the locale cannot encode. It has no `buffer`, through which click would go round it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding or "utf-8"

    def write(self, text: str) -> int:
        encoded = without_direction_controls(text).encode(self.encoding, "backslashreplace")
        self._stream.write(encoded.decode(self.encoding))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """The stream is not ours to close."""

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def reconfigure(self, *, encoding: str) -> None:
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(encoding=encoding)
