"""Writing an aggregation's folder."""

import shutil
from pathlib import Path

from crosscheck.inference.manifest import FileRecord
from crosscheck.scoring.aggregation import FORMAT, PARTS, RECORD, Part, Record
from crosscheck_models.training.datasets import Data, fingerprint
from crosscheck_models.training.fit import Fitted
from crosscheck_models.training.runner import Runner


def save(
    folder: Path,
    fitted: Fitted,
    fold: int,
    runner: Runner,
    data: Data,
    thresholds: dict[float, float],
    kinds: list[str],
) -> None:
    cascade, parts = fitted.cascades[fold], {}
    files = cascade.screen, cascade.reading, cascade.swap, fitted.verdicts[fold]
    for name, part in zip(PARTS, filter(None, files), strict=True):
        path = shutil.copyfile(part.path, folder / f"{name}.onnx")
        parts[name] = Part(file=FileRecord.of(path), features=[*part.features])
    record = Record(
        format_version=FORMAT,
        trained_with={role: runner.stages.origins[role] for role in ("reader", "ranker")},
        read_gate=cascade.read_gate,
        swap_gate=cascade.swap_gate,
        thresholds=thresholds,
        kinds=kinds,
        unrelated=fitted.unrelated,
        parts=parts,
        trained_on=" ".join(sorted({fingerprint(row) for row in data.labelled if row.fold != fold})),
    )
    (folder / RECORD).write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
