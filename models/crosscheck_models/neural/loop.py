"""The optimisation that every network goes through."""

import pickle
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click
import torch
from torch import nn

from crosscheck.errors import ModelsError
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.terminal import track

Item = TypeVar("Item")

SECONDS_BETWEEN_CHECKPOINTS = 120
WARM_UP = 0.06
# A head starts from noise, and an encoder from something worth keeping.
HEAD_RATE_FACTOR = 10


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _products() -> torch.autocast:
    """In bfloat16 on a CPU that has it, where a step then takes a third of the time. Weights stay in fp32."""
    is_native = device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", enabled=is_native)


def optimise(
    model: nn.Module,
    loss_of: Callable[[list[Item]], torch.Tensor],
    stream: Iterator[list[Item]],
    recipe: Recipe,
    checkpoint: Path,
) -> dict[str, float]:
    """Each step is seeded by its number, so a run that resumes ends as one that never stopped."""
    learning = [(name, each) for name, each in model.named_parameters() if each.requires_grad]
    groups = [
        {"params": [each for name, each in learning if name.startswith("head.") == is_head], "factor": factor}
        for is_head, factor in ((False, 1), (True, HEAD_RATE_FACTOR))
    ]
    optimiser = torch.optim.AdamW([group for group in groups if group["params"]], fused=True)
    losses = _resume(checkpoint, model, optimiser)
    for _ in losses:
        next(stream)
    saved_at, tenth = time.monotonic(), max(recipe.steps // 10, 1)
    for step in track(range(len(losses), recipe.steps), f"Training on {device()}"):
        torch.manual_seed(recipe.seed * recipe.steps + step)
        share = min((step + 1) / (WARM_UP * recipe.steps + 1), 1 - step / recipe.steps)
        for group in optimiser.param_groups:
            group["lr"] = recipe.learning_rate * group["factor"] * share
        optimiser.zero_grad()
        with _products():
            loss = loss_of(next(stream))
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        if not len(losses) % tenth:
            click.echo(f"Step {len(losses):,}: loss {sum(losses[-tenth:]) / tenth:.3f}", err=True)
        if time.monotonic() - saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
            draft = checkpoint.with_suffix(".new")
            torch.save((losses, model.state_dict(), optimiser.state_dict()), draft)
            draft.replace(checkpoint)
            saved_at = time.monotonic()
    return {"first_loss": sum(losses[:tenth]) / tenth, "last_loss": sum(losses[-tenth:]) / tenth}


def _resume(checkpoint: Path, model: nn.Module, optimiser: torch.optim.Optimizer) -> list[float]:
    if not checkpoint.exists():
        return []
    try:
        losses, weights, moments = torch.load(checkpoint, map_location=device())
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    except (RuntimeError, ValueError, EOFError, pickle.UnpicklingError) as error:
        raise ModelsError(f"{checkpoint} is damaged. Delete it to start again.") from error
    click.echo(f"Resuming after step {len(losses):,}", err=True)
    return list(losses)
