"""Every sentence is read, one set of trees picks the evidence, and another gives the verdict."""

from dataclasses import dataclass
from pathlib import Path

from crosscheck.inference.interfaces import Reading
from crosscheck.inference.runtime import Floats, open_session, softmax
from crosscheck.methods.articles import standalone
from crosscheck.methods.base import Assessment, Resolve, Stopwatch
from crosscheck.methods.calibration import NOTHING_FOUND, Calibrated, Calibration, assessment
from crosscheck.methods.wikicheck.features import best_places, sentence_features, verdict_features
from crosscheck.methods.wikicheck.siamese import SiameseReader
from crosscheck.sources.base import Candidates
from crosscheck.statements import Claim

RANKER, VERDICT = "ranker.onnx", "verdict.onnx"
SHOWN = 5


class Trees:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path, threads=1)

    def __call__(self, rows: Floats) -> Floats:
        logits: Floats = self._session.run(None, {"features": rows})[0]
        return logits


def read_candidates(reader: SiameseReader, claim: Claim, candidates: Candidates) -> Floats:
    text = standalone(claim, candidates.page)
    return sentence_features(text, candidates.passages, reader.read_articles(text, candidates.passages))


@dataclass(frozen=True)
class WikiCheck(Calibrated):
    reader: SiameseReader
    ranker: Trees
    verdict: Trees

    @classmethod
    def open(cls, folder: Path, reader: SiameseReader, calibration: Calibration) -> "WikiCheck":
        return cls(calibration, reader, Trees(folder / RANKER), Trees(folder / VERDICT))

    def assess(self, claim: Claim, candidates: Candidates, resolve: Resolve, timed: Stopwatch) -> Assessment:
        if not candidates.passages:
            return NOTHING_FOUND
        with timed("read"):
            sentences = read_candidates(self.reader, claim, candidates)
        with timed("rank"):
            relevance = self.ranker(sentences)[:, 0]
            best = best_places(relevance)[:SHOWN]
            shown = [(candidates.passages[n], Reading(*sentences[n, :3].tolist())) for n in best]
        with timed("read"):
            overall = Reading(
                *softmax(self.verdict(verdict_features(sentences, relevance)[None]))[0].tolist()
            )
        return assessment(overall, shown)
