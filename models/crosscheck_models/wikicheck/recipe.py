"""How long and how fast to train."""

from dataclasses import dataclass

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Recipe:
    """The defaults take about an hour on two cores with MiniLM. A base-size encoder wants a lower rate."""

    steps: int = 2000
    batch_size: int = 64
    learning_rate: float = 1e-4
    seed: int = 0
