"""A folder that one step of training fills, and that knows whether it is finished."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from crosscheck.errors import InputError, ModelsError
from crosscheck.methods.trained import require_format

FORMAT = 1
RUN = "run.json"
CHECKPOINT = "checkpoint.pt"

Figures = dict[str, float]


def digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def run_once(folder: Path, inputs: str, work: Callable[[], Figures]) -> Figures:
    """Does `work` unless it was done for the same `inputs`. Only those inputs resume from a checkpoint."""
    if (folder / RUN).is_file():
        before, figures = read_run(folder)
        if before == inputs and figures is not None:
            return figures
        if before != inputs:
            (folder / CHECKPOINT).unlink(missing_ok=True)
    elif folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} holds other files. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder, inputs, None)
    figures = work()
    _write(folder, inputs, figures)
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return figures


def read_run(folder: Path) -> tuple[str, Figures | None]:
    """The digest of its inputs, and its figures if it is finished."""
    try:
        fields = json.loads((folder / RUN).read_bytes())
        require_format(folder, fields["format_version"], FORMAT)
        return fields["inputs"], fields["figures"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelsError(f"{folder / RUN} is missing or damaged. Train into a new folder.") from error


def finished_run(folder: Path) -> tuple[str, Figures]:
    inputs, figures = read_run(folder)
    if figures is None:
        raise ModelsError(f"The training in {folder} is not finished. Run its command again to resume it.")
    return inputs, figures


def _write(folder: Path, inputs: str, figures: Figures | None) -> None:
    draft = folder / f"{RUN}.new"
    draft.write_text(json.dumps({"format_version": FORMAT, "inputs": inputs, "figures": figures}))
    draft.replace(folder / RUN)
