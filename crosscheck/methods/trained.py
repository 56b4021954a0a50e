"""What a user trained for a method. It lies in the models folder under the method's name."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import FileRecord
from crosscheck.methods.calibration import Calibration

FORMAT = 1
RECORD = "method.json"
# Another CPU's rounding moves a probability by hundredths; a wrong kernel moves it by tenths.
PROBE_TOLERANCE = 0.15


class Trained(BaseModel, frozen=True):
    format_version: int
    calibration: Calibration
    files: dict[str, FileRecord] = {}


Record = TypeVar("Record", bound=Trained)


def retrain(method: str, problem: str) -> ModelsError:
    return ModelsError(f"{problem}. Run `crosscheck-models train {method}`.")


def require_format(folder: Path, found: object, known: int) -> None:
    if found != known:
        raise ModelsError(
            f"{folder} is in format {found}, and this release reads {known}. Upgrade Crosscheck."
        )


def read_trained(folder: Path, method: str, shape: type[Record]) -> Record:
    if not (folder / RECORD).is_file():
        raise retrain(method, f"The {method} method has not been trained: there is no {folder / RECORD}")
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        require_format(folder, fields["format_version"], FORMAT)
        record = shape.model_validate(fields)
    except (ValueError, KeyError, TypeError) as error:
        raise retrain(method, f"{folder / RECORD} is damaged") from error
    for name, expected in record.files.items():
        if not (folder / name).is_file() or FileRecord.of(folder / name) != expected:
            raise retrain(method, f"{folder / name} is missing or damaged")
    return record
