"""The sizes of the networks, and how long they learn."""

from dataclasses import dataclass

from crosscheck_models.neural.recipe import Recipe


@dataclass(frozen=True)
class Plan:
    """`reader_units` are those of its two LSTMs, then of its three hidden layers. A batch counts claims."""

    rankers: int = 3
    ranker_units: int = 64
    ranker_steps: int = 400
    negatives: int = 3
    reader_units: tuple[int, ...] = (64, 64, 256, 128, 48)
    reader_steps: int = 5000
    batch_size: int = 32
    learning_rate: float = 0.002
    seed: int = 0

    def recipe(self, steps: int, member: int = 0) -> Recipe:
        return Recipe(steps, self.batch_size, self.learning_rate, self.seed + member)
