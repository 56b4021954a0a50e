"""Writing an aggregation's folder."""

from pathlib import Path

from crosscheck.inference.manifest import FileRecord
from crosscheck.scoring.aggregation import FORMAT, PARTS, RECORD, Part, Record
from crosscheck_models.export.trees import export_linear, export_trees
from crosscheck_models.training.datasets import Data, fingerprint
from crosscheck_models.training.learning import Learnt
from crosscheck_models.training.workbench import Workbench

PARITY_ROWS = 2000


def save(
    folder: Path,
    learnt: Learnt,
    fold: int,
    bench: Workbench,
    data: Data,
    thresholds: dict[float, float],
    kinds: list[str],
) -> Record:
    parts = {}
    for name in PARTS:
        path, table = folder / f"{name}.onnx", learnt.tables[name]
        if name in learnt.trees:
            export_trees(learnt.trees[name][fold], path, table.features[:PARITY_ROWS])
        else:
            export_linear(learnt.inspectors[fold].weights, learnt.inspectors[fold].bias, path)
        parts[name] = Part(file=FileRecord.of(path), features=[*table.names])
    record = Record(
        format_version=FORMAT,
        trained_with={role: bench.stages.origins[role] for role in ("reader", "ranker")},
        gate=learnt.gate,
        hearing_gate=learnt.hearing_gate,
        thresholds=thresholds,
        kinds=kinds,
        unrelated=learnt.unrelated,
        parts=parts,
        trained_on=" ".join(sorted({fingerprint(row) for row in data.labelled if row.fold != fold})),
    )
    (folder / RECORD).write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return record
