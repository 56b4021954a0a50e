"""Installs what `--method gplsi` loads: the alarm's thresholds, and the networks that they are for."""

import shutil
from collections.abc import Callable
from pathlib import Path

from diskcache import Cache

from crosscheck.assembly import load_ranker_and_reader
from crosscheck.checker import Checker
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.manifest import FileRecord, read_manifest
from crosscheck.methods.calibration import Calibration
from crosscheck.methods.gplsi.folder import GplsiRecord, NetworksRecord, load_networks, read_record
from crosscheck.methods.gplsi.method import Gplsi
from crosscheck.methods.gplsi.networks import Networks, Transformers
from crosscheck.methods.papers import calibrated_flags, gplsi_retrieval
from crosscheck.methods.trained import FORMAT, RECORD
from crosscheck.settings import Settings
from crosscheck.sources.local import LocalIndex
from crosscheck_models.alarms import calibrate, conflict_scores, sound_claims
from crosscheck_models.folder import replacing

STEMS = ("method", "vectors", "ranker", "reader")
# Writes the networks' files into a folder.
Train = Callable[[Path], NetworksRecord]


def install(
    settings: Settings, index: Path, train: Train | None, cache: Path, sound: int, seed: int
) -> GplsiRecord:
    """Without `train`, installed networks are kept. The old folder stays until the new is whole."""
    source, flags, models = LocalIndex(index), calibrated_flags(settings), Path(settings.models)
    search, selector = gplsi_retrieval(settings, source)
    with replacing(models / "gplsi", STEMS) as new, Cache(cache / "scores", eviction_policy="none") as kept:
        trained = train(new) if train else _keep_networks(models / "gplsi", new)
        files = {path.name: FileRecord.of(path) for path in sorted(new.iterdir())}
        networks: Networks = (
            load_networks(new, trained, settings.threads or usable_cpus())
            if trained
            else Transformers(*load_ranker_and_reader(settings))
        )
        checker = Checker(
            search, Gplsi(Calibration(flags=flags, sentences=0, thresholds={}), selector, networks)
        )
        origins = files or [each.origin for each in read_manifest(models).models.values()]
        inputs = (flags, origins, IndexFolder(index).last_commit())
        calibration = calibrate(
            conflict_scores(checker, sound_claims(source, sound, seed), kept, inputs), flags
        )
        record = GplsiRecord(format_version=FORMAT, calibration=calibration, files=files, networks=trained)
        (new / RECORD).write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return record


def _keep_networks(old: Path, new: Path) -> NetworksRecord | None:
    if not any(path.name != RECORD for path in old.glob("*")):
        return None
    record = read_record(old)
    for name in record.files:
        shutil.copyfile(old / name, new / name)
    return record.networks
