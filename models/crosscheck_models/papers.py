"""`crosscheck-models train wikicheck` and `crosscheck-models train gplsi`."""

from pathlib import Path
from typing import Any

import click

from crosscheck.cli.common import json_option, setting
from crosscheck.cli.options import PAPER_OPTIONS, PATH, models_option, percent, threads_option
from crosscheck.errors import InputError
from crosscheck.methods.calibration import Calibration
from crosscheck.settings import FALSE_ALARM_RATES, Settings
from crosscheck_models.cache import cache_option, cached_index
from crosscheck_models.terminal import needing_build_extra
from crosscheck_models.wikicheck.cli import (
    head_only_option,
    recipe_options,
    seed_option,
    show_figures,
    shown_option,
    wiki_pages_option,
)
from crosscheck_models.wikicheck.datasets import read_labelled
from crosscheck_models.wikicheck.recipe import Recipe

CLAIM_FILES = ("fever_train.jsonl.gz", "fever_train.jsonl", "train.jsonl", "train.jsonl.gz")
NEEDED = (
    "This needs FEVER's training claims, and articles that they are about. Give --data FOLDER, with"
    " fever_train.jsonl.gz (or FEVER's own train.jsonl and wiki-pages/) and articles.xml.bz2 (or --index)."
)

_sound_option = shown_option(
    "--sound", type=click.IntRange(0), default=1000, help="Random sentences of the index that set the alarm."
)


@click.command("wikicheck")
@click.option(
    "--data",
    type=PATH,
    multiple=True,
    help="FEVER's claims, or their folder. Repeat it to add SNLI's or MNLI's file.",
)
@wiki_pages_option
@setting("index", "The articles.  [default: made from articles.xml.bz2 beside the claims]", type=PATH)
@recipe_options
@head_only_option
@shown_option(
    "--language-steps", type=click.IntRange(0), default=0, help="First tune the encoder on the index."
)
@click.option("--reader", type=PATH, help="Take the reader in this folder, from `train siamese`, as it is.")
@shown_option(
    "--claims", type=click.IntRange(3), default=1800, help="Held-out claims that the trees learn from."
)
@_sound_option
@PAPER_OPTIONS["tagger"]
@PAPER_OPTIONS["queries"]
@PAPER_OPTIONS["articles"]
@PAPER_OPTIONS["spacy_model"]
@PAPER_OPTIONS["flair_model"]
@cache_option
@models_option
@json_option
def train_wikicheck(
    data: tuple[Path, ...],
    wiki_pages: Path | None,
    index: Path | None,
    encoder: str,
    recipe: Recipe,
    head_only: bool,
    language_steps: int,
    reader: Path | None,
    claims: int,
    sound: int,
    cache: Path,
    as_json: bool,
    **options: Any,
) -> None:
    """Train and install all that --method wikicheck needs. Run it again to resume."""
    if not data:
        raise click.UsageError(NEEDED)
    from crosscheck_models.training.datasets import CORPUS
    from crosscheck_models.wikicheck.chain import Plan
    from crosscheck_models.wikicheck.chain import train_wikicheck as train

    files, settings = [_claims_file(path) for path in data], Settings(method="wikicheck", **options)
    beside = files[0].parent
    rows = read_labelled(files, wiki_pages or next(beside.glob("wiki-pages"), None))
    if not index and not (beside / CORPUS).is_file():
        raise InputError(f"There is no {beside / CORPUS}. {NEEDED}")
    plan = Plan(encoder, recipe, head_only, language_steps, reader, claims, sound)
    record = train(rows, index or cached_index(beside / CORPUS, cache), settings, plan, cache / "wikicheck")
    show_figures(record.figures, as_json)
    _announce(settings, record.calibration, f"The reader is {record.recipe}. ")


@click.command("gplsi")
@setting("index", "The articles.", type=PATH, required=True)
@_sound_option
@PAPER_OPTIONS["articles"]
@PAPER_OPTIONS["sentences"]
@PAPER_OPTIONS["spacy_model"]
@seed_option
@cache_option
@models_option
@threads_option
def train_gplsi(index: Path, sound: int, seed: int, cache: Path, **options: Any) -> None:
    """Measure the alarm of --method gplsi again, for other settings or another wiki."""
    with needing_build_extra():
        from crosscheck_models.gplsi import calibrate_gplsi

    settings = Settings(method="gplsi", **options)
    _announce(settings, calibrate_gplsi(settings, index, cache / "gplsi", sound, seed))


def _claims_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    if found := [path / name for name in CLAIM_FILES if (path / name).is_file()]:
        return found[0]
    raise InputError(f"{path} has no {CLAIM_FILES[0]}. {NEEDED}")


def _announce(settings: Settings, calibration: Calibration, more: str = "") -> None:
    known = calibration.thresholds
    limits = ", ".join(
        f"{f'{known[rate]:.4f}' if rate in known else 'too few sentences'} at {percent(rate)}"
        for rate in FALSE_ALARM_RATES
    )
    click.echo(f"Installed {Path(settings.models) / settings.method}. {more}Thresholds: {limits}.", err=True)
