"""The pairs that the reader learns from, and the folder that holds them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from crosscheck.errors import InputError
from crosscheck.results import Verdict
from crosscheck.rows import read_rows, text_field
from crosscheck_models.neural.datasets import read_label

TRAINING, HELD_OUT = "training.jsonl", "held_out.jsonl"


class Pair(NamedTuple):
    """`evidence` is empty until it has been sampled."""

    claim: str
    evidence: str
    label: Verdict


def write_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    path.write_text("".join(json.dumps(pair._asdict()) + "\n" for pair in pairs), encoding="utf-8")


def read_pairs(path: Path) -> list[Pair]:
    pairs = [
        Pair(
            text_field(place, row, "claim"),
            text_field(place, row, "evidence"),
            read_label(place, row, "label"),
        )
        for place, row in read_rows(path)
    ]
    if not pairs:
        raise InputError(f"{path} holds no pairs. Run `crosscheck-models pairs` on more claims.")
    return pairs
