"""The fixed word vectors that the ESIM networks read."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crosscheck.inference.runtime import Floats

WORDS, TABLE = "vectors.txt", "vectors.npy"
MAX_WORDS = 50  # of a sentence, as in Athene's reader
# Every vector gets one length, about that of GloVe's.
LENGTH = 6.0
_WORD = re.compile(r"\w+|[^\w\s]")


def split(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=20_000)
def unknown(word: str, width: int) -> NDArray[np.int8]:
    """A word that has no vector is still like itself, and unlike the rest."""
    # NumPy keeps this generator's numbers the same in every release.
    return np.random.RandomState(zlib.crc32(word.encode())).randint(-127, 128, width).astype(np.int8)


class WordVectors:
    def __init__(self, folder: Path) -> None:
        words = (folder / WORDS).read_text(encoding="utf-8").split()
        self._rows = {word: row for row, word in enumerate(words)}
        self._table: NDArray[np.int8] = np.asarray(np.load(folder / TABLE, mmap_mode="r"))
        self.width: int = self._table.shape[1]

    def embed(self, texts: Sequence[str]) -> tuple[Floats, NDArray[np.int64]]:
        """A vector for each word of each text, with zeros after its end; and each text's length."""
        split_texts = [split(text)[:MAX_WORDS] or ["."] for text in texts]
        lengths = np.array([len(words) for words in split_texts], dtype=np.int64)
        found = np.array([self._vector(word) for words in split_texts for word in words], dtype=np.float32)
        vectors = np.zeros((len(texts), lengths.max(), self.width), dtype=np.float32)
        vectors[np.arange(lengths.max()) < lengths[:, None]] = found * (
            LENGTH / (np.sqrt(np.einsum("ij,ij->i", found, found))[:, None] + 1e-9)
        )
        return vectors, lengths

    def _vector(self, word: str) -> NDArray[np.int8]:
        row = self._rows.get(word)
        return unknown(word, self.width) if row is None else self._table[row]
