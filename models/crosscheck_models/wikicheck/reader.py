"""Training the Siamese reader on a folder of pairs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from crosscheck.inference.runtime import Floats, softmax
from crosscheck.methods.wikicheck.siamese import Network
from crosscheck.results import Verdict
from crosscheck_models.neural.batches import batches
from crosscheck_models.neural.loop import optimise
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import CHECKPOINT, Figures, digest, run_once
from crosscheck_models.wikicheck.network import Siamese, lineage
from crosscheck_models.wikicheck.pairs import HELD_OUT, TRAINING, Pair, read_pairs


def train_reader(pairs: Path, encoder: str, out: Path, recipe: Recipe, *, head_only: bool) -> Figures:
    training, held_out = read_pairs(pairs / TRAINING), read_pairs(pairs / HELD_OUT)

    def work() -> Figures:
        torch.manual_seed(recipe.seed)
        model = Siamese(encoder).train()
        # Dropout takes a fifth of a CPU's time, and guards only against pairs that come round again.
        repeats = recipe.steps * recipe.batch_size >= 2 * len(training)
        model.encoder.requires_grad_(not head_only).train(repeats and not head_only)

        def loss_of(batch: list[Pair]) -> torch.Tensor:
            logits = model([pair.claim for pair in batch], [pair.evidence for pair in batch])
            return torch.nn.functional.cross_entropy(
                logits, torch.tensor(_labels(batch), device=logits.device)
            )

        stream = batches(training, lambda pair: pair.evidence, recipe)
        losses = optimise(model, loss_of, stream, recipe, out / CHECKPOINT)
        model.eval().save(out)
        return losses | accuracy(probabilities(model, held_out), held_out)

    return run_once(out, digest(training, held_out, lineage(encoder), recipe, head_only), work)


def probabilities(network: Network, pairs: Sequence[Pair]) -> Floats:
    claims, evidence = (network.embed([pair[side] for pair in pairs]) for side in (0, 1))
    return softmax(
        np.concatenate([network.classify(u, v[None]) for u, v in zip(claims, evidence, strict=True)])
    )


def accuracy(found: Floats, pairs: Sequence[Pair]) -> Figures:
    """The paper also scores SUPPORTS and REFUTES alone, since only their evidence is not sampled."""
    is_right = found.argmax(axis=1) == _labels(pairs)
    settled = [pair.label is not Verdict.NOT_ENOUGH_INFO for pair in pairs]
    return {
        "held_out_accuracy": float(is_right.mean()),
        "held_out_accuracy_supports_refutes": float(is_right[settled].mean()) if any(settled) else 0.0,
    }


def _labels(pairs: Sequence[Pair]) -> list[int]:
    return [list(Verdict).index(pair.label) for pair in pairs]
