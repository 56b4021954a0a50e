"""From a trained reader to the folder that `--method wikicheck` loads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from diskcache import Cache

from crosscheck.checker import Checker
from crosscheck.inference.manifest import FileRecord
from crosscheck.methods.articles import ArticleSearch
from crosscheck.methods.calibration import Calibration
from crosscheck.methods.trained import FORMAT, RECORD
from crosscheck.methods.wikicheck.folder import PairProbe, WikiCheckRecord
from crosscheck.methods.wikicheck.method import WikiCheck, read_candidates
from crosscheck.methods.wikicheck.siamese import OnnxNetwork, SiameseReader
from crosscheck.statements import Claim
from crosscheck_models.alarms import calibrate, conflict_scores
from crosscheck_models.cache import code_digest
from crosscheck_models.folder import replacing
from crosscheck_models.neural.runs import Figures
from crosscheck_models.terminal import track
from crosscheck_models.wikicheck.export import export_reader
from crosscheck_models.wikicheck.network import Siamese
from crosscheck_models.wikicheck.pairs import Pair
from crosscheck_models.wikicheck.reader import accuracy
from crosscheck_models.wikicheck.trees import Example, Lesson, grow_trees

STEMS = ("method", "encoder", "head", "ranker", "verdict")
COMPARED_PAIRS = 1000
PROBES = 3
TRAINING_CACHE_BYTES = 2**31


@dataclass(frozen=True)
class Material:
    """`flags` name the settings of `search`. `cache` belongs to one reader, index and search."""

    search: ArticleSearch
    flags: str
    lessons: Sequence[Lesson]
    sound: Sequence[Claim]
    held_out: Sequence[Pair]
    cache: Path


def install(
    model: Siamese, material: Material, folder: Path, figures: Figures, seed: int, threads: int
) -> WikiCheckRecord:
    """The old folder stays until the new one is whole."""
    with replacing(folder, STEMS) as new, Cache(material.cache, eviction_policy="none") as cache:
        pairs = Random(seed).sample(material.held_out, min(COMPARED_PAIRS, len(material.held_out)))
        exported = export_reader(model, new, pairs, threads)
        reader = bulk_reader(model, new, threads)
        examples: list[Example] = []
        for lesson in track(material.lessons, "Reading the claims' articles"):
            if (key := (code_digest(), repr(lesson))) not in cache:
                cache[key] = _example(material.search, reader, lesson)
            examples += filter(None, [cache[key]])
        grow_trees(examples, new, seed, threads)

        silent = Calibration(flags=material.flags, sentences=0, thresholds={})
        checker = Checker(material.search, WikiCheck.open(new, reader, silent))
        files = {path.name: FileRecord.of(path) for path in sorted(new.iterdir())}
        scores = conflict_scores(checker, material.sound, cache, (material.lessons, seed))
        quantized = {f"exported_{name}": each for name, each in accuracy(exported.answers, pairs).items()}
        record = WikiCheckRecord(
            format_version=FORMAT,
            calibration=calibrate(scores, material.flags),
            files=files,
            encoder=model.encoder.model.config.model_type,
            recipe=exported.recipe,
            probes=[
                PairProbe(evidence=pair.evidence, claim=pair.claim, probabilities=found.tolist())
                for pair, found in zip(pairs[:PROBES], exported.answers, strict=False)
            ],
            figures=figures | quantized | {"exported_agreement": exported.agreement, "claims": len(examples)},
        )
        (new / RECORD).write_text(record.model_dump_json(indent=1), encoding="utf-8")
    return record


def bulk_reader(model: Siamese, exported: Path, threads: int) -> SiameseReader:
    """Training reads a million sentences or so. On a CPU it uses the very reader that checks will."""
    on_cpu = next(model.parameters()).device.type == "cpu"
    return SiameseReader(OnnxNetwork(exported, threads) if on_cpu else model, TRAINING_CACHE_BYTES)


def _example(search: ArticleSearch, reader: SiameseReader, lesson: Lesson) -> Example | None:
    claim = Claim(lesson.claim)
    candidates = search.candidates(claim)
    gold = [
        place
        for place, each in enumerate(candidates.passages)
        if each.title == lesson.subject and each.statement.text in lesson.evidence
    ]
    return (
        Example(lesson.label, read_candidates(reader, claim, candidates), gold)
        if candidates.passages
        else None
    )
