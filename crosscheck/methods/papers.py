"""The stages of the papers' methods, from the settings."""

import logging
from collections.abc import Callable
from pathlib import Path

from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.interfaces import Ranker, Reader, Tagger
from crosscheck.methods.articles import ArticleSearch
from crosscheck.methods.extras import FlairTagger, SpacyModel, SpacyTagger
from crosscheck.methods.gplsi.folder import load_networks, read_record
from crosscheck.methods.gplsi.method import Gplsi, TripletSelector
from crosscheck.methods.gplsi.networks import Networks, Transformers
from crosscheck.methods.gplsi.phrases import NounPhrases
from crosscheck.methods.wikicheck.folder import load_wikicheck
from crosscheck.methods.wikicheck.method import WikiCheck
from crosscheck.methods.wikicheck.queries import EnhancedQueries
from crosscheck.settings import Settings
from crosscheck.sources.base import ArticleSource

log = logging.getLogger(__name__)

# The models that the papers used.
SPACY_MODELS = {"wikicheck": "en_core_web_sm", "gplsi": "en_core_web_lg"}


def calibrated_flags(settings: Settings) -> str:
    """The settings that decide which evidence is found, and so what the thresholds are good for."""
    spacy = f"--spacy-model {spacy_model(settings)}"
    if settings.method == "gplsi":
        return f"{spacy} --articles {settings.articles} --sentences {settings.sentences}"
    model = {"spacy": f" {spacy}", "flair": f" --flair-model {settings.flair_model}"}.get(settings.tagger, "")
    return f"--tagger {settings.tagger}{model} --queries {settings.queries} --articles {settings.articles}"


def wikicheck_search(settings: Settings, source: ArticleSource, onnx: Callable[[], Tagger]) -> ArticleSearch:
    taggers: dict[str, Callable[[], Tagger | None]] = {
        "none": lambda: None,
        "onnx": onnx,
        "spacy": lambda: SpacyTagger(spacy_model(settings)),
        "flair": lambda: FlairTagger(settings.flair_model),
    }
    queries = EnhancedQueries(taggers[settings.tagger](), merged=settings.queries == "merged")
    return ArticleSearch(source, queries, settings.articles)


def wikicheck_stages(
    settings: Settings, source: ArticleSource, onnx: Callable[[], Tagger]
) -> tuple[ArticleSearch, WikiCheck]:
    search, threads = wikicheck_search(settings, source, onnx), settings.threads or usable_cpus()
    return search, load_wikicheck(Path(settings.models) / "wikicheck", calibrated_flags(settings), threads)


def gplsi_retrieval(settings: Settings, source: ArticleSource) -> tuple[ArticleSearch, TripletSelector]:
    model = SpacyModel(spacy_model(settings), needs="parser")
    return ArticleSearch(source, NounPhrases(model), settings.articles), TripletSelector(
        model, settings.sentences
    )


def gplsi_stages(
    settings: Settings, source: ArticleSource, onnx: Callable[[], tuple[Ranker, Reader]]
) -> tuple[ArticleSearch, Gplsi]:
    record = read_record(folder := Path(settings.models) / "gplsi")
    search, selector = gplsi_retrieval(settings, source)
    networks: Networks
    if record.networks:
        networks = load_networks(folder, record.networks, settings.threads or usable_cpus())
    else:
        networks = Transformers(*onnx())
        log.warning(
            "gplsi is using Crosscheck's own ranker and reader."
            " `crosscheck-models train gplsi --data FOLDER` trains the paper's ESIM networks."
        )
    return search, Gplsi(record.calibration.under(calibrated_flags(settings)), selector, networks)


def spacy_model(settings: Settings) -> str:
    return settings.spacy_model or SPACY_MODELS[settings.method]
