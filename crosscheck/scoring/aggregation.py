"""The trained aggregation: a few small models, and the thresholds that were calibrated for them."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field

from crosscheck.compare.properties import Properties
from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import FileRecord, Origin
from crosscheck.scoring.cascade import Cascade
from crosscheck.scoring.meaning import MeaningScorer
from crosscheck.scoring.subjects import SubjectScorer
from crosscheck.scoring.trees import Trees

FORMAT = 3
RECORD = "aggregation.json"
SHIPPED = Path(__file__).parent.parent / "data" / "aggregation"
PARTS = ("screen", "reading", "swap", "verdict")
SUBJECT_TREES, PROPERTIES = "subjects.onnx", "properties.tsv"
MEANING_PARTS = ("meaning-conflict", "meaning-verdict")
RETRAIN = "`crosscheck-models train aggregation`"
# What format 2 calls two parts, their files, and the feature that holds the first one's logit.
NAMES_IN_FORMAT_2 = {"reading": "inspector", "swap": "judge"}
FILE_STEMS = {
    *PARTS,
    *MEANING_PARTS,
    *NAMES_IN_FORMAT_2.values(),
    *(Path(n).stem for n in (RECORD, SUBJECT_TREES, PROPERTIES)),
}


class Part(BaseModel, frozen=True):
    file: FileRecord
    features: list[str]


class SubjectsPart(Part, frozen=True):
    properties: FileRecord
    scale: list[tuple[float, float]]


class MeaningPart(BaseModel, frozen=True):
    """`trained_on` has a fingerprint of each labelled claim."""

    conflict: Part
    verdict: Part
    scale: list[tuple[float, float]]
    typed_scale: list[tuple[float, float]]
    trained_on: str


class Record(BaseModel, frozen=True):
    """`thresholds` gives the least `conflict_score` of an alarm for each false-alarm rate.

    `kinds` are the kinds of claim that may raise one. `unrelated` is how often nothing settles a claim that
    is not read. `trained_on` has a fingerprint of each labelled row, so that none is ever scored as new.
    """

    format_version: int
    trained_with: dict[str, Origin]
    parts: dict[str, Part]
    subjects: SubjectsPart | None = None
    meaning: MeaningPart | None = None
    read_gate: float = Field(validation_alias=AliasChoices("read_gate", "gate"))
    swap_gate: float = Field(validation_alias=AliasChoices("swap_gate", "hearing_gate"))
    thresholds: dict[float, float]
    kinds: list[str]
    unrelated: float
    trained_on: str


class Aggregation:
    def __init__(self, folder: Path, record: Record) -> None:
        self.record = record
        screen, reading, swap, self.verdict = (_open_part(folder, record, name) for name in PARTS)
        subjects = _open_subjects(folder, record.subjects) if record.subjects else None
        self.cascade = Cascade(screen, reading, swap, record.read_gate, record.swap_gate, subjects)
        self.meaning = _open_meaning(folder, record.meaning) if record.meaning else None


def load_aggregation(folder: Path, models: Mapping[str, Origin]) -> Aggregation:
    """Scores from another reader or ranker would void the calibration, so those are an error."""
    record = read_record(folder)
    for role, wanted in record.trained_with.items():
        if models[role] != wanted:
            raise ModelsError(
                f"The aggregation was trained with the {role} {wanted}, but the models hold {models[role]}."
                f" Run `crosscheck-models build`, or {RETRAIN} for the models that you have."
            )
    return Aggregation(folder, record)


def read_record(folder: Path) -> Record:
    if not (folder / RECORD).is_file():
        raise ModelsError(f"There is no aggregation in {folder}. Name a folder that {RETRAIN} wrote.")
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        if (version := fields["format_version"]) not in (2, FORMAT):
            advice = "Upgrade Crosscheck" if version > FORMAT else f"Run {RETRAIN}"
            raise ModelsError(
                f"The aggregation in {folder} is in format {version}, and this release reads 2 and {FORMAT}."
                f" {advice}."
            )
        return Record.model_validate(fields)
    except (ValueError, KeyError, TypeError) as error:
        raise ModelsError(
            f"{folder / RECORD} is damaged ({type(error).__name__}). Restore it, or run {RETRAIN}."
        ) from error


def _open_part(folder: Path, record: Record, name: str) -> Trees:
    stored_as = NAMES_IN_FORMAT_2 if record.format_version == 2 else {}
    path, part = folder / f"{stored_as.get(name, name)}.onnx", record.parts.get(stored_as.get(name, name))
    today = {old: new for new, old in stored_as.items()}
    return Trees(
        _intact(path, part.file if part else None),
        [today.get(each, each) for each in (part.features if part else ())],
    )


def _open_subjects(folder: Path, part: SubjectsPart) -> SubjectScorer:
    trees = Trees(_intact(folder / SUBJECT_TREES, part.file), part.features)
    return SubjectScorer(trees, Properties.read(_intact(folder / PROPERTIES, part.properties)), part.scale)


def _open_meaning(folder: Path, part: MeaningPart) -> MeaningScorer:
    conflict, verdict = (
        Trees(_intact(folder / f"{name}.onnx", each.file), each.features)
        for name, each in zip(MEANING_PARTS, (part.conflict, part.verdict), strict=True)
    )
    return MeaningScorer(conflict, verdict, part.scale, part.typed_scale)


def _intact(path: Path, expected: FileRecord | None) -> Path:
    if not path.is_file() or FileRecord.of(path) != expected:
        raise ModelsError(f"{path} is missing or damaged. Restore it, or run {RETRAIN}.")
    return path
