"""GPLSI has nothing to learn but its alarm's thresholds."""

from pathlib import Path

from diskcache import Cache

from crosscheck.assembly import load_ranker_and_reader
from crosscheck.checker import Checker
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.manifest import read_manifest
from crosscheck.methods.calibration import Calibration
from crosscheck.methods.papers import calibrated_flags, gplsi_stages
from crosscheck.methods.trained import FORMAT, RECORD, Trained
from crosscheck.settings import Settings
from crosscheck.sources.local import LocalIndex
from crosscheck_models.alarms import calibrate, conflict_scores, sound_claims
from crosscheck_models.folder import replacing


def calibrate_gplsi(settings: Settings, index: Path, cache: Path, count: int, seed: int) -> Calibration:
    source, flags, models = LocalIndex(index), calibrated_flags(settings), Path(settings.models)
    silent = Calibration(flags=flags, sentences=0, thresholds={})
    checker = Checker(*gplsi_stages(settings, source, *load_ranker_and_reader(settings), silent))
    origins = [record.origin for record in read_manifest(models).models.values()]
    with (
        replacing(models / "gplsi", [Path(RECORD).stem]) as new,
        Cache(cache, eviction_policy="none") as kept,
    ):
        inputs = (flags, origins, IndexFolder(index).last_commit())
        calibration = calibrate(
            conflict_scores(checker, sound_claims(source, count, seed), kept, inputs), flags
        )
        record = Trained(format_version=FORMAT, calibration=calibration)
        (new / RECORD).write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return calibration
