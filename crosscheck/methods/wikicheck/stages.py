"""Every sentence is read, one set of trees picks the evidence, and another gives the verdict."""

from dataclasses import dataclass
from pathlib import Path

from crosscheck.inference.interfaces import Reading
from crosscheck.inference.runtime import Floats, open_session, softmax
from crosscheck.methods.articles import standalone
from crosscheck.methods.calibration import NOTHING_FOUND, Calibrated, ruling
from crosscheck.methods.stages import Ruling, Stopwatch
from crosscheck.methods.wikicheck.features import best_places, sentence_features, verdict_features
from crosscheck.methods.wikicheck.siamese import SiameseReader
from crosscheck.sources.base import Candidates, Source
from crosscheck.statements import Claim, Passage

RANKER, VERDICT = "ranker.onnx", "verdict.onnx"
SHOWN = 5


class Trees:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path, threads=1)

    def __call__(self, rows: Floats) -> Floats:
        logits: Floats = self._session.run(None, {"features": rows})[0]
        return logits


@dataclass(frozen=True)
class Picked:
    """The best sentences, and the numbers that the verdict rests on."""

    shown: list[tuple[Passage, Reading]]
    features: Floats


def read_candidates(reader: SiameseReader, claim: Claim, candidates: Candidates) -> Floats:
    text = standalone(claim, candidates.page)
    return sentence_features(text, candidates.passages, reader.read_articles(text, candidates.passages))


@dataclass(frozen=True)
class SiameseSelector:
    reader: SiameseReader
    ranker: Trees

    def select(self, claim: Claim, candidates: Candidates, timed: Stopwatch) -> Picked | None:
        if not candidates.passages:
            return None
        with timed("read"):
            sentences = read_candidates(self.reader, claim, candidates)
        with timed("rank"):
            relevance = self.ranker(sentences)[:, 0]
            best = best_places(relevance)[:SHOWN]
            shown = [(candidates.passages[n], Reading(*sentences[n, :3].tolist())) for n in best]
            return Picked(shown, verdict_features(sentences, relevance))


@dataclass(frozen=True)
class TreeJudge(Calibrated):
    reader: SiameseReader
    trees: Trees

    def rule(self, picked: Picked | None, source: Source, threshold: float, timed: Stopwatch) -> Ruling:
        if picked is None:
            return NOTHING_FOUND
        with timed("read"):
            overall = Reading(*softmax(self.trees(picked.features[None]))[0].tolist())
        return ruling(overall, picked.shown, threshold)
