"""Pairs that differ as they stand, which a language model read: is the disagreement real?

Planted slips cannot teach that. Where real disagreements are common, as between a ship's box and its text,
they make differing values look normal. The file holds a fingerprint of each pair, and none of its text.
"""

import csv
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from crosscheck.join.joined import Joined
from crosscheck_models.join.rows import Row
from crosscheck_models.training.datasets import fingerprint_of
from crosscheck_models.training.trees import Array, Table

LABELS = Path(__file__).parent / "labels.tsv"
PENALTY = 15  # L2, on standardised columns


class Labels(NamedTuple):
    """`subjects` are the titles under which the pairs were found."""

    subjects: frozenset[str]
    is_real: Mapping[str, bool]


def read_labels(path: Path = LABELS) -> Labels:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return Labels(
        frozenset(row["subject"] for row in rows), {row["pair"]: row["label"] == "real" for row in rows}
    )


def pair_fingerprint(sides: Iterable[tuple[str, str]]) -> str:
    """Of each side's text, with its words in dispute."""
    return fingerprint_of("\n".join(sorted(f"{text}\t{words}" for text, words in sides)))


def labelled_rows(labels: Labels, joined: Joined, _draw: Random) -> Iterator[Row]:
    mentions = joined.mentions
    pairs = {
        pair_fingerprint((mentions[n].place.passage.statement.text, mentions[n].words) for n in pair): pair
        for pair in joined.pairs_of(range(len(mentions)))
    }
    known = {pair: labels.is_real[key] for key, pair in pairs.items() if key in labels.is_real}
    return (Row(features, known[pair], 1) for pair, features in joined.realness_features(known).items())


def regression(table: Table) -> tuple[Array, float]:
    """Its weights and its bias."""
    rows = table.rows_without(0, "regression")
    centre, spread = table.features.mean(axis=0), table.features.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    model = LogisticRegression(C=1 / PENALTY).fit((table.features[rows] - centre) * scale, table.labels[rows])
    weights = (model.coef_[0] * scale).astype(np.float32)
    return weights, float(model.intercept_[0] - centre @ weights)
