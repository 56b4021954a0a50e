"""The trained aggregation: four small models, and the thresholds that were calibrated for them."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import FileRecord, Origin
from crosscheck.scoring.trees import Trees

FORMAT = 2
READABLE_FORMATS = (1, FORMAT)
RECORD = "aggregation.json"
SHIPPED = Path(__file__).parent.parent / "data" / "aggregation"
PARTS = ("screen", "inspector", "judge", "verdict")
RETRAIN = "`crosscheck-models train aggregation`"


class Part(BaseModel, frozen=True):
    file: FileRecord
    features: list[str]


class Record(BaseModel, frozen=True):
    """`gate` is the screen's logit below which a mismatch is not worth reading.

    `hearing_gate` is the inspector's, below which it is not worth reading again. Format 1 has no inspector.

    `thresholds` gives the least `conflict_score` of an alarm for each false-alarm rate, and `kinds` the
    kinds of claim that may raise one. `unrelated` is how often nothing settles a claim that is not read.
    `trained_on` has a fingerprint of each labelled row, so that none is ever scored as if it were new.
    """

    format_version: int
    trained_with: dict[str, Origin]
    parts: dict[str, Part]
    gate: float
    hearing_gate: float | None = None
    thresholds: dict[float, float]
    kinds: list[str]
    unrelated: float
    trained_on: str


class Aggregation:
    def __init__(self, folder: Path, record: Record) -> None:
        self.record = record
        parts = {name: Trees(folder / f"{name}.onnx", record.parts[name].features) for name in _parts(record)}
        self.screen, self.judge, self.verdict = parts["screen"], parts["judge"], parts["verdict"]
        self.inspector = parts.get("inspector")


def load_aggregation(folder: Path, models: Mapping[str, Origin]) -> Aggregation:
    """Scores from another reader or ranker would void the calibration, so a mismatch is an error."""
    record = _read_record(folder)
    for role, wanted in record.trained_with.items():
        if models[role] != wanted:
            raise ModelsError(
                f"The aggregation was trained with the {role} {wanted}, but the models hold {models[role]}."
                f" Run `crosscheck-models build`, or {RETRAIN} for the models that you have."
            )
    for name in _parts(record):
        path = folder / f"{name}.onnx"
        if name not in record.parts or not path.is_file() or FileRecord.of(path) != record.parts[name].file:
            raise ModelsError(f"{path} is missing or damaged. Restore it, or run {RETRAIN}.")
    return Aggregation(folder, record)


def _parts(record: Record) -> list[str]:
    return [name for name in PARTS if name != "inspector" or record.format_version > 1]


def _read_record(folder: Path) -> Record:
    if not (folder / RECORD).is_file():
        raise ModelsError(f"There is no aggregation in {folder}. Name a folder that {RETRAIN} wrote.")
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        if (version := fields["format_version"]) not in READABLE_FORMATS:
            raise ModelsError(
                f"The aggregation in {folder} is in format {version}, and this release reads up to {FORMAT}."
                " Upgrade Crosscheck."
            )
        return Record.model_validate(fields)
    except (ValueError, KeyError, TypeError) as error:
        raise ModelsError(f"{folder / RECORD} is damaged. Restore it, or run {RETRAIN}.") from error
