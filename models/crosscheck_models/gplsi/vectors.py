"""Writes the networks' word vectors, from files such as GloVe's and FastText's or from a spaCy model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from crosscheck.errors import InputError, ModelsError
from crosscheck.inference.runtime import Floats
from crosscheck.methods.extras import SpacyModel
from crosscheck.methods.gplsi.vectors import TABLE, WORDS, split, unknown
from crosscheck.rows import read_lines
from crosscheck_models.neural.runs import Figures

# Each source lists its words from the most frequent down.
MAX_VOCABULARY = 200_000
Vocabulary = dict[str, Floats]


def from_spacy(name: str) -> Vocabulary:
    if not (found := _most_frequent(SpacyModel(name, needs="parser").word_vectors())):
        raise ModelsError(f"The spaCy model {name} has no word vectors. Name another, or give --vectors.")
    return found


def from_file(path: Path) -> Vocabulary:
    if not (found := _most_frequent(_rows(path))):
        raise InputError(f"{path} holds no word vectors. Give a word and its numbers on each line.")
    return found


def write_vectors(sources: Sequence[Vocabulary], folder: Path) -> Figures:
    """A word's vectors stand side by side, each as 8-bit numbers with the same peak."""
    in_turns = (word for turn in zip_longest(*sources) for word in turn if word)
    words = [*dict.fromkeys(in_turns)][:MAX_VOCABULARY]
    parts = []
    for source in sources:
        table = np.array([*source.values()])
        table -= table.mean(axis=0)
        table *= 127 / (np.abs(table).max(axis=1, keepdims=True) + 1e-9)
        known = dict(zip(source, np.rint(table).astype(np.int8), strict=True))
        parts.append(np.array([known[w] if w in known else unknown(w, table.shape[1]) for w in words]))
    np.save(folder / TABLE, np.hstack(parts))
    (folder / WORDS).write_text("\n".join(words), encoding="utf-8")
    return {"words": len(words)}


def _most_frequent(rows: Iterable[tuple[str, Floats]]) -> Vocabulary:
    """Texts are read in lower case, so a word gets the vector of its commonest spelling."""
    found: Vocabulary = {}
    for word, vector in rows:
        if split(word) == [word.lower()]:
            found.setdefault(word.lower(), vector)
        if len(found) == MAX_VOCABULARY:
            break
    return found


def _rows(path: Path) -> Iterator[tuple[str, Floats]]:
    width = 0
    for number, line in read_lines(path):
        # FastText's first line gives the sizes, and a few of GloVe's words hold a space.
        if width := width or (count if (count := line.strip().count(" ")) > 1 else 0):
            word, *numbers = line.rstrip().rsplit(" ", width)
            try:
                vector = np.array(numbers, dtype=np.float32).reshape(width)
                yield word, np.asarray_chkfinite(vector)
            except ValueError:
                raise InputError(f"{path}, line {number}, is not a word and {width} numbers.") from None
