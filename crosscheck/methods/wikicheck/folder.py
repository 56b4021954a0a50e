"""The folder that `crosscheck-models train wikicheck` installs."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel

from crosscheck.methods.trained import PROBE_TOLERANCE, Trained, read_trained, retrain
from crosscheck.methods.wikicheck.method import WikiCheck
from crosscheck.methods.wikicheck.siamese import OnnxNetwork, SiameseReader


class PairProbe(BaseModel, frozen=True):
    evidence: str
    claim: str
    probabilities: list[float]


class WikiCheckRecord(Trained, frozen=True):
    """`figures` are what training measured, kept for people."""

    encoder: str
    recipe: str
    probes: list[PairProbe]
    figures: dict[str, float]


def load_wikicheck(folder: Path, flags: str, threads: int) -> WikiCheck:
    record = read_trained(folder, "wikicheck", WikiCheckRecord)
    try:
        reader = SiameseReader(OnnxNetwork(folder, threads))
    except Exception as error:  # neither library has a narrower base class
        raise retrain("wikicheck", "The Siamese reader cannot be loaded") from error
    found = reader.read([(probe.evidence, probe.claim) for probe in record.probes])
    if not np.allclose(found, [probe.probabilities for probe in record.probes], atol=PROBE_TOLERANCE):
        raise retrain("wikicheck", "The Siamese reader gives wrong answers to its probes on this CPU")
    return WikiCheck.open(folder, reader, record.calibration.under(flags))
