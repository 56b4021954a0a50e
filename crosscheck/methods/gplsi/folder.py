"""The folder that `crosscheck-models train gplsi` installs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from crosscheck.methods.gplsi.esim import RANKER, READER, EsimRanker, EsimReader
from crosscheck.methods.gplsi.networks import Athene
from crosscheck.methods.gplsi.vectors import WordVectors
from crosscheck.methods.trained import PROBE_TOLERANCE, Trained, read_trained, retrain

SHIPPED = Path(__file__).parent.parent / "data" / "gplsi"


class Probe(BaseModel, frozen=True):
    claim: str
    sentences: list[str]
    answers: list[float]


class NetworksRecord(BaseModel, frozen=True):
    """All but the probes are kept for people."""

    vectors: str
    recipes: dict[str, str]
    figures: dict[str, float]
    probes: list[Probe]


class GplsiRecord(Trained, frozen=True):
    """With no `networks`, the calibration is of Crosscheck's own ranker and reader."""

    networks: NetworksRecord | None = None


def read_record(own: Path) -> GplsiRecord:
    """The user's own, or else the shipped one."""
    return read_trained(own if own.exists() else SHIPPED, "gplsi", GplsiRecord)


def open_networks(folder: Path, threads: int) -> Athene:
    vectors = WordVectors(folder)
    return Athene(
        EsimRanker(folder / RANKER, vectors, threads), EsimReader(folder / READER, vectors, threads)
    )


def load_networks(folder: Path, record: NetworksRecord, threads: int) -> Athene:
    try:
        networks = open_networks(folder, threads)
    except Exception as error:  # the runtime has no narrower base class
        raise retrain("gplsi", "The ESIM networks cannot be loaded") from error
    for probe in record.probes:
        found = answers(networks, probe.claim, probe.sentences)
        if not np.allclose(found, probe.answers, atol=PROBE_TOLERANCE, rtol=PROBE_TOLERANCE):
            raise retrain("gplsi", "The ESIM networks give wrong answers to their probes on this CPU")
    return networks


def answers(networks: Athene, claim: str, sentences: Sequence[str]) -> list[float]:
    return [*networks.ranker.rank(claim, sentences), *networks.reader.read_together(claim, sentences)]
