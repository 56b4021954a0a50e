"""Trains the rankers and the reader, each into a run folder of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from crosscheck.methods.gplsi.vectors import WordVectors
from crosscheck.results import Verdict
from crosscheck_models.gplsi.examples import Example, Examples
from crosscheck_models.gplsi.network import Ranker, Reader
from crosscheck_models.gplsi.recipe import Plan
from crosscheck_models.neural.loop import device, optimise
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import CHECKPOINT, Figures, digest, run_once

WEIGHTS = "model.safetensors"
MARGIN = 1.0
# A CPU pays for padding, and a GPU for each call.
PAIRS_AT_ONCE = {"cpu": 64, "cuda": 4096}

Network = TypeVar("Network", bound=nn.Module)


@dataclass(frozen=True)
class Trainer:
    """`inputs` is a digest of the examples and the vectors."""

    examples: Examples
    vectors: WordVectors
    plan: Plan
    inputs: str
    cache: Path

    def ranker(self, member: int) -> tuple[Ranker, Figures]:
        plan, recipe = self.plan, self.plan.recipe(self.plan.ranker_steps, member)

        def hinge(model: Ranker, batch: Sequence[Example]) -> Tensor:
            scores = by_sentence(model, self.vectors, batch)
            return (MARGIN + scores[:, 1:] - scores[:, :1]).relu().mean()

        return self._trained(
            f"ranker-{digest(self.inputs, plan.ranker_units, plan.negatives, recipe)}",
            lambda: Ranker(self.vectors.width, plan.ranker_units),
            hinge,
            self.examples.for_ranker(plan.negatives, Random(recipe.seed)),
            recipe,
        )

    def reader(self, ranker: Ranker) -> tuple[Reader, Figures]:
        plan, recipe = self.plan, self.plan.recipe(self.plan.reader_steps)

        def make() -> Reader:
            model = Reader(self.vectors.width, plan.reader_units)
            # The ranker has learnt to align words, which a short run on the labels is slow to teach.
            if {*plan.reader_units[:2]} == {plan.ranker_units}:
                model.esim.load_state_dict(ranker.esim.state_dict())
            return model

        def cross_entropy(model: Reader, batch: Sequence[Example]) -> Tensor:
            logits = model.pooled(by_sentence(model.weighted, self.vectors, batch))
            return nn.functional.cross_entropy(logits, torch.tensor(labels(batch), device=logits.device))

        return self._trained(
            f"reader-{digest(self.inputs, replace(plan, rankers=1))}",
            make,
            cross_entropy,
            self.examples.for_reader(Random(recipe.seed)),
            recipe,
        )

    def _trained(
        self,
        name: str,
        make: Callable[[], Network],
        loss: Callable[[Network, Sequence[Example]], Tensor],
        examples: Iterator[Example],
        recipe: Recipe,
    ) -> tuple[Network, Figures]:
        torch.manual_seed(recipe.seed)
        model, folder = make().to(device()), self.cache / name

        def work() -> Figures:
            stream = iter(lambda: list(islice(examples, recipe.batch_size)), [])
            losses = optimise(model, lambda batch: loss(model, batch), stream, recipe, folder / CHECKPOINT)
            # On a GPU, an LSTM's weights are views of one block.
            save_file({key: each.clone() for key, each in model.state_dict().items()}, folder / WEIGHTS)
            return losses

        figures = run_once(folder, name, work)
        model.load_state_dict(load_file(folder / WEIGHTS))
        return model.eval(), figures


def tensors(vectors: WordVectors, pairs: Sequence[tuple[str, str]]) -> list[Tensor]:
    """The networks' inputs for some (claim, sentence)."""
    sides = zip(*pairs, strict=True)
    return [torch.from_numpy(each).to(device()) for side in sides for each in vectors.embed(side)]


def by_sentence(network: Callable[..., Tensor], vectors: WordVectors, batch: Sequence[Example]) -> Tensor:
    """The output for each claim and each of its sentences. Those of like length go together."""
    pairs = [(each.claim, sentence) for each in batch for sentence in each.sentences]
    order = torch.tensor([len(sentence) for _, sentence in pairs]).argsort(stable=True)
    parts = order.split(PAIRS_AT_ONCE.get(device().type, PAIRS_AT_ONCE["cuda"]))  # type: ignore[no-untyped-call]
    outputs = torch.cat([network(*tensors(vectors, [pairs[place] for place in part])) for part in parts])
    return outputs[order.argsort()].view(len(batch), -1, *outputs.shape[1:])


def labels(examples: Sequence[Example]) -> list[int]:
    return [list(Verdict).index(each.label) for each in examples]
