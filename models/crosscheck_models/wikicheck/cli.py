"""The steps of WikiCheck's training, each as a command."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from crosscheck.cli.common import json_option, setting
from crosscheck.cli.options import PATH, threads_option
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.cpus import usable_cpus
from crosscheck.rows import read_lines
from crosscheck.sources.local import LocalIndex
from crosscheck_models.neural.datasets import read_labelled
from crosscheck_models.neural.options import seed_option, show_figures, shown_option, wiki_pages_option
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import digest, run_once
from crosscheck_models.terminal import needing_build_extra

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# About an hour on two cores with MiniLM. A base-size encoder wants a lower rate.
RECIPE = Recipe(steps=2000, batch_size=64, learning_rate=1e-4)

head_only_option = click.option("--head-only", is_flag=True, help="Leave the encoder as it is.")
_out_option = click.option("--out", type=PATH, required=True, help="The folder to write, or to resume in.")
_RECIPE_OPTIONS = (
    shown_option("--encoder", default=ENCODER, metavar="NAME", help="On the Hugging Face hub, or a folder."),
    shown_option("--steps", type=click.IntRange(1), default=RECIPE.steps, help="Batches to learn from."),
    shown_option("--batch-size", type=click.IntRange(1), default=RECIPE.batch_size, help="Rows in a batch."),
    shown_option(
        "--learning-rate",
        type=click.FloatRange(0, 1, min_open=True),
        default=RECIPE.learning_rate,
        help="The encoder's, at its peak.",
    ),
    seed_option,
    threads_option,
)


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command `encoder`, `recipe` and `threads`, and makes sure of torch."""

    @wraps(command)
    def run(threads: int | None, **options: Any) -> None:
        recipe = Recipe(**{field.name: options.pop(field.name) for field in fields(Recipe)})
        if "out" in options and options["out"].resolve() == Path(options["encoder"]).resolve():
            raise click.UsageError("--out would overwrite --encoder. Name another folder.")
        with needing_build_extra():
            import torch

            torch.set_num_threads(threads := threads or usable_cpus())
            command(recipe=recipe, threads=threads, **options)

    for option in reversed(_RECIPE_OPTIONS):
        option(run)
    return run


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@_out_option
@wiki_pages_option
@setting("index", "Sample half of the NOT ENOUGH INFO evidence from this index.", type=PATH)
@shown_option(
    "--most", type=click.IntRange(3), default=RECIPE.steps * RECIPE.batch_size, help="Pairs to keep."
)
@seed_option
@json_option
def pairs(
    files: tuple[Path, ...],
    out: Path,
    wiki_pages: Path | None,
    index: Path | None,
    most: int,
    seed: int,
    as_json: bool,
) -> None:
    """Clean, complete and filter FEVER's, SNLI's or MNLI's rows, for `train siamese`."""
    with needing_build_extra():
        from crosscheck_models.wikicheck.pair_sets import prepare

    rows, source = read_labelled(files, wiki_pages), LocalIndex(index) if index else None
    inputs = digest(rows, index and IndexFolder(index).last_commit(), most, seed)
    show_figures(run_once(out, inputs, partial(prepare, rows, source, out, most, seed)), as_json)


@click.command("language-model")
@click.option("--text", type=PATH, help="A file of plain text, such as WikiText, with a passage a line.")
@setting("index", "Without --text, take the sentences of this index.", type=PATH)
@_out_option
@recipe_options
@json_option
def train_language_model(
    text: Path | None,
    index: Path | None,
    out: Path,
    encoder: str,
    recipe: Recipe,
    threads: int,
    as_json: bool,
) -> None:
    """Tune an encoder on a wiki's text, by masking words."""
    from crosscheck_models.wikicheck.language_model import tune_language_model, wiki_text

    if text:
        texts = [line.strip() for _, line in read_lines(text)]
    elif index:
        texts = wiki_text(LocalIndex(index), recipe)
    else:
        raise click.UsageError("Give --text or --index.")
    show_figures(tune_language_model(texts, encoder, out, recipe), as_json)


@click.command("siamese")
@click.option("--pairs", "folder", type=PATH, required=True, help="A folder from `crosscheck-models pairs`.")
@_out_option
@head_only_option
@recipe_options
@json_option
def train_siamese(
    folder: Path, out: Path, head_only: bool, encoder: str, recipe: Recipe, threads: int, as_json: bool
) -> None:
    """Train WikiCheck's reader. With an earlier one's folder as --encoder, go on from that."""
    from crosscheck_models.wikicheck.reader import train_reader

    show_figures(train_reader(folder, encoder, out, recipe, head_only=head_only), as_json)
