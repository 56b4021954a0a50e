"""`crosscheck-models train wikicheck` and `crosscheck-models train gplsi`."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from crosscheck.cli.common import json_option, setting
from crosscheck.cli.options import PAPER_OPTIONS, PATH, models_option, percent, threads_option
from crosscheck.errors import InputError
from crosscheck.inference.cpus import usable_cpus
from crosscheck.methods.calibration import Calibration
from crosscheck.methods.papers import spacy_model
from crosscheck.settings import FALSE_ALARM_RATES, Settings
from crosscheck_models.cache import cache_option, cached_index
from crosscheck_models.gplsi.recipe import Plan as GplsiPlan
from crosscheck_models.neural.datasets import Labelled, read_labelled
from crosscheck_models.neural.options import seed_option, show_figures, shown_option, wiki_pages_option
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.terminal import needing_build_extra
from crosscheck_models.wikicheck.cli import head_only_option, recipe_options

MAX_RANKERS, MAX_UNITS, MAX_STEPS, MAX_NEGATIVES, MAX_BATCH = 50, 4096, 10**7, 100, 4096
CLAIM_FILES = ("fever_train.jsonl.gz", "fever_train.jsonl", "train.jsonl", "train.jsonl.gz")
NEEDED = (
    "This needs FEVER's training claims, and articles that they are about. Give --data FOLDER, with"
    " fever_train.jsonl.gz (or FEVER's own train.jsonl and wiki-pages/) and articles.xml.bz2 (or --index)."
)

_index_option = setting(
    "index", "The articles.  [default: made from articles.xml.bz2 beside the claims]", type=PATH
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
@_index_option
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
    from crosscheck_models.wikicheck.chain import Plan
    from crosscheck_models.wikicheck.chain import train_wikicheck as train

    settings = Settings(method="wikicheck", **options)
    rows, index = _claims_and_index(data, wiki_pages, index, cache)
    plan = Plan(encoder, recipe, head_only, language_steps, reader, claims, sound)
    record = train(rows, index, settings, plan, cache / "wikicheck")
    show_figures(record.figures, as_json)
    _announce(settings, record.calibration, f"The reader is {record.recipe}. ")


def _plan_option(
    name: str, text: str, most: int, **more: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    default = getattr(GplsiPlan, name.replace("-", "_"))
    return shown_option(f"--{name}", type=click.IntRange(1, most), default=default, help=text, **more)


@click.command("gplsi")
@click.option("--data", type=PATH, help="FEVER's claims, or their folder. Without it, only the alarm is set.")
@wiki_pages_option
@_index_option
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="Word vectors as text, such as GloVe's. Repeat it to add FastText's.  [default: the spaCy model's]",
)
@_plan_option("rankers", "Members of the ranker's ensemble.", MAX_RANKERS)
@_plan_option("ranker-units", "Of each LSTM of a ranker.", MAX_UNITS)
@_plan_option("ranker-steps", "Batches that each ranker learns from.", MAX_STEPS)
@_plan_option("negatives", "Sentences sampled against each claim's evidence.", MAX_NEGATIVES)
@_plan_option("reader-units", "Of its two LSTMs and three hidden layers.", MAX_UNITS, nargs=5)
@_plan_option("reader-steps", "Batches that the reader learns from.", MAX_STEPS)
@_plan_option("batch-size", "Claims in a batch.", MAX_BATCH)
@shown_option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    default=GplsiPlan.learning_rate,
    help="At its peak.",
)
@_sound_option
@PAPER_OPTIONS["articles"]
@PAPER_OPTIONS["sentences"]
@PAPER_OPTIONS["spacy_model"]
@seed_option
@cache_option
@models_option
@threads_option
@json_option
def train_gplsi(
    data: Path | None,
    wiki_pages: Path | None,
    index: Path | None,
    vectors: tuple[Path, ...],
    sound: int,
    cache: Path,
    as_json: bool,
    **options: Any,
) -> None:
    """Train and install the networks of --method gplsi, and set its alarm. Run it again to resume."""
    plan = GplsiPlan(**{field.name: options.pop(field.name) for field in fields(GplsiPlan)})
    settings, train = Settings(method="gplsi", **options), None
    with needing_build_extra():
        import torch

        from crosscheck_models.gplsi.chain import train_networks
        from crosscheck_models.gplsi.folder import install

    if data:
        torch.set_num_threads(threads := settings.threads or usable_cpus())
        rows, index = _claims_and_index([data], wiki_pages, index, cache)
        train = partial(
            train_networks, rows, vectors or spacy_model(settings), plan, cache / "gplsi", threads
        )
    elif not index or vectors or plan != GplsiPlan(seed=plan.seed):
        raise click.UsageError(f"{NEEDED} With --index alone, it only sets the alarm again.")
    record = install(settings, index, train, cache / "gplsi", sound, plan.seed)
    used = "It uses Crosscheck's own ranker and reader. "
    if record.networks:
        show_figures(record.networks.figures, as_json)
        used = f"It uses its ESIM networks, with the word vectors of {record.networks.vectors}. "
    _announce(settings, record.calibration, used)


def _claims_and_index(
    data: Sequence[Path], wiki_pages: Path | None, index: Path | None, cache: Path
) -> tuple[list[Labelled], Path]:
    from crosscheck_models.training.datasets import CORPUS

    files = [_claims_file(path) for path in data]
    beside = files[0].parent
    rows = read_labelled(files, wiki_pages or next(beside.glob("wiki-pages"), None))
    if not index and not (beside / CORPUS).is_file():
        raise InputError(f"There is no {beside / CORPUS}. {NEEDED}")
    return rows, index or cached_index(beside / CORPUS, cache)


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
