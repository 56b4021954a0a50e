"""All of WikiCheck's training, step after step. Each step's output is kept, so a run resumes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from crosscheck.assembly import load_tagger
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.cpus import usable_cpus
from crosscheck.methods.papers import calibrated_flags, wikicheck_search
from crosscheck.methods.wikicheck.folder import WikiCheckRecord
from crosscheck.settings import Settings
from crosscheck.sources.local import LocalIndex
from crosscheck_models.alarms import sound_claims
from crosscheck_models.cache import PAIR_CODE, code_digest
from crosscheck_models.neural.datasets import Labelled
from crosscheck_models.neural.recipe import Recipe
from crosscheck_models.neural.runs import Figures, digest, finished_run, run_once
from crosscheck_models.wikicheck.folder import Material, install
from crosscheck_models.wikicheck.language_model import tune_language_model, wiki_text
from crosscheck_models.wikicheck.network import Siamese, lineage
from crosscheck_models.wikicheck.pair_sets import prepare
from crosscheck_models.wikicheck.pairs import HELD_OUT, read_pairs
from crosscheck_models.wikicheck.reader import train_reader
from crosscheck_models.wikicheck.trees import choose_lessons


@dataclass(frozen=True)
class Plan:
    """A `reader` is taken as it is. `claims` teach the trees, and `sound` sentences set the alarm."""

    encoder: str
    recipe: Recipe
    head_only: bool
    language_steps: int
    reader: Path | None
    claims: int
    sound: int


def train_wikicheck(
    rows: Sequence[Labelled], index: Path, settings: Settings, plan: Plan, cache: Path
) -> WikiCheckRecord:
    source, recipe = LocalIndex(index), plan.recipe
    # Whatever can refuse the data or the settings comes before the hours of training.
    trained = finished_run(plan.reader)[1] if plan.reader else None
    search = wikicheck_search(settings, source, partial(load_tagger, settings))
    lessons = choose_lessons(rows, source, plan.claims, recipe.seed)

    commit, most = IndexFolder(index).last_commit(), recipe.steps * recipe.batch_size
    pairs = cache / f"pairs-{(inputs := digest(rows, commit, most, recipe.seed, code_digest(PAIR_CODE)))}"
    figures = run_once(pairs, inputs, partial(prepare, rows, source, pairs, most, recipe.seed))
    reader = plan.reader or cache / f"reader-{digest(inputs, replace(plan, claims=0, sound=0))}"
    figures |= trained or _train_reader(source, pairs, reader, plan)

    flags, sound = calibrated_flags(settings), sound_claims(source, plan.sound, recipe.seed)
    readings = cache / f"readings-{digest(lineage(str(reader)), commit, flags)}"
    material = Material(search, flags, lessons, sound, read_pairs(pairs / HELD_OUT), readings)
    folder, threads = Path(settings.models) / "wikicheck", settings.threads or usable_cpus()
    return install(Siamese(str(reader)), material, folder, figures, recipe.seed, threads)


def _train_reader(source: LocalIndex, pairs: Path, out: Path, plan: Plan) -> Figures:
    encoder = plan.encoder
    if plan.language_steps:
        recipe, tuned = replace(plan.recipe, steps=plan.language_steps), out.with_name(f"{out.name}-language")
        tune_language_model(wiki_text(source, recipe), encoder, tuned, recipe)
        encoder = str(tuned)
    return train_reader(pairs, encoder, out, plan.recipe, head_only=plan.head_only)
