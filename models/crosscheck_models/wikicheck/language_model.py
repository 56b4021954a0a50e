"""Masked-language-model tuning on a wiki's text, as in the paper's section 5.3."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random

import torch
import transformers

from crosscheck.errors import InputError, ModelsError
from crosscheck.sources.local import LocalIndex
from crosscheck_models.neural.batches import batches
from crosscheck_models.neural.loop import device, optimise
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import CHECKPOINT, Figures, digest, run_once
from crosscheck_models.wikicheck.network import MAX_TOKENS, lineage, pretrained

# Of those chosen, the collator masks 80%, swaps 10% for other tokens and leaves 10%.
CHOSEN = 0.15
_NOT_CHOSEN = -100


def wiki_text(index: LocalIndex, recipe: Recipe) -> list[str]:
    """The prose of random articles, enough for the recipe to see no sentence twice."""
    titles = index.titles()
    Random(recipe.seed).shuffle(titles)
    prose = (
        each.text for title in titles for each in index.article(title).statements if each.kind == "prose"
    )
    return list(islice(prose, recipe.steps * recipe.batch_size))


def tune_language_model(texts: Sequence[str], encoder: str, out: Path, recipe: Recipe) -> Figures:
    if not texts:
        raise InputError("There is no text to tune on. Give a file or an index that has some.")

    def work() -> Figures:
        torch.manual_seed(recipe.seed)
        tokenizer, model = pretrained(encoder, transformers.AutoModelForMaskedLM)
        if tokenizer.mask_token is None:
            raise ModelsError(f"The encoder {encoder} has no mask token. Name another.")
        collate = transformers.DataCollatorForLanguageModeling(tokenizer, mlm_probability=CHOSEN)
        model.to(device()).train()

        def loss_of(batch: list[str]) -> torch.Tensor:
            masked = collate([tokenizer(text, truncation=True, max_length=MAX_TOKENS) for text in batch])
            labels = masked["labels"].to(device()).flatten()
            logits = model(
                **{key: masked[key].to(device()) for key in ("input_ids", "attention_mask")}
            ).logits
            total = torch.nn.functional.cross_entropy(logits.flatten(end_dim=1), labels, reduction="sum")
            # A small batch may have no token chosen.
            loss: torch.Tensor = total / (labels != _NOT_CHOSEN).sum().clamp(min=1)
            return loss

        losses = optimise(model, loss_of, batches(texts, str, recipe), recipe, out / CHECKPOINT)
        model.save_pretrained(out)
        tokenizer.save_pretrained(out)
        return losses

    return run_once(out, digest(texts, lineage(encoder), recipe), work)
