"""From FEVER's claims to the files of GPLSI's networks. Each step's output is kept, so a run resumes."""

import shutil
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

from crosscheck.inference.manifest import FileRecord
from crosscheck.methods.gplsi.folder import NetworksRecord, Probe, answers, open_networks
from crosscheck.methods.gplsi.vectors import TABLE, WORDS, WordVectors
from crosscheck_models.cache import code_digest
from crosscheck_models.gplsi.examples import Examples
from crosscheck_models.gplsi.export import export_ranker, export_reader
from crosscheck_models.gplsi.network import Ensemble
from crosscheck_models.gplsi.recipe import Plan
from crosscheck_models.gplsi.training import Trainer, labels
from crosscheck_models.gplsi.vectors import from_file, from_spacy, write_vectors
from crosscheck_models.neural.datasets import Labelled
from crosscheck_models.neural.runs import digest, run_once

HELD_OUT_CLAIMS = 1500
PROBES = 3
# All that decides what the networks learn. Any change here costs an hour, so it names no more.
_CODE = tuple(str(Path(__file__).with_name(f"{name}.py")) for name in ("examples", "network", "training"))


def train_networks(
    rows: Sequence[Labelled], vectors: Sequence[Path] | str, plan: Plan, cache: Path, threads: int, out: Path
) -> NetworksRecord:
    """`vectors` are files, or the name of a spaCy model."""
    claims = [row for row in rows if row.is_fever]
    taught, held_out = (
        Examples([row for row in claims if row.is_held_out == side]) for side in (False, True)
    )
    kept = _vectors(vectors, cache)
    for name in (WORDS, TABLE):
        shutil.copyfile(kept / name, out / name)
    trainer = Trainer(taught, WordVectors(kept), plan, digest(claims, kept.name, code_digest(_CODE)), cache)
    members, losses = zip(*map(trainer.ranker, range(plan.rankers)), strict=True)
    reader, reader_losses = trainer.reader(members[0])

    chance, count = Random(plan.seed), min(HELD_OUT_CLAIMS, sum(row.is_held_out for row in claims))
    ranked, read = (
        list(islice(e, count)) for e in (held_out.for_ranker(1, chance), held_out.for_reader(chance))
    )
    ranking = export_ranker(Ensemble(members), out, ranked, threads)
    reading = export_reader(reader, out, read, threads)
    networks = open_networks(out, threads)
    return NetworksRecord(
        vectors=f"spaCy's {vectors}" if isinstance(vectors, str) else " and ".join(e.name for e in vectors),
        recipes={"ranker": ranking.recipe, "reader": reading.recipe},
        figures={
            **{f"ranker_{name}": mean(each[name] for each in losses) for name in losses[0]},
            "ranker_held_out_accuracy": float((ranking.answers.argmax(axis=1) == 0).mean()),
            "ranker_exported_agreement": ranking.agreement,
            **{f"reader_{name}": loss for name, loss in reader_losses.items()},
            "reader_held_out_accuracy": float((reading.answers.argmax(axis=1) == labels(read)).mean()),
            "reader_exported_agreement": reading.agreement,
        },
        probes=[
            Probe(claim=e.claim, sentences=[*e.sentences], answers=answers(networks, e.claim, e.sentences))
            for e in read[:PROBES]
        ],
    )


def _vectors(vectors: Sequence[Path] | str, cache: Path) -> Path:
    if isinstance(vectors, str):
        folder = cache / f"vectors-{digest(vectors)}"
        run_once(folder, folder.name, lambda: write_vectors([from_spacy(vectors)], folder))
    else:
        folder = cache / f"vectors-{digest([FileRecord.of(path) for path in vectors])}"
        run_once(folder, folder.name, lambda: write_vectors([*map(from_file, vectors)], folder))
    return folder
