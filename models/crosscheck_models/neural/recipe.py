"""How long and how fast to train."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int
    batch_size: int
    learning_rate: float
    seed: int = 0
