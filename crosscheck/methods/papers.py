"""The stages of the papers' methods, from the settings."""

from collections.abc import Callable
from pathlib import Path

from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.interfaces import Ranker, Reader, Tagger
from crosscheck.methods.articles import ArticleSearch
from crosscheck.methods.calibration import Calibration
from crosscheck.methods.extras import FlairTagger, SpacyModel, SpacyTagger
from crosscheck.methods.gplsi.method import Gplsi, TripletSelector
from crosscheck.methods.gplsi.phrases import NounPhrases
from crosscheck.methods.trained import Trained, read_trained
from crosscheck.methods.wikicheck.folder import load_wikicheck
from crosscheck.methods.wikicheck.method import WikiCheck
from crosscheck.methods.wikicheck.queries import EnhancedQueries
from crosscheck.settings import Settings
from crosscheck.sources.base import ArticleSource

SHIPPED_GPLSI = Path(__file__).parent / "data" / "gplsi"
# The models that the papers used.
SPACY_MODELS = {"wikicheck": "en_core_web_sm", "gplsi": "en_core_web_lg"}


def calibrated_flags(settings: Settings) -> str:
    """The settings that decide which evidence is found, and so what the thresholds are good for."""
    spacy = f"--spacy-model {_spacy_model(settings)}"
    if settings.method == "gplsi":
        return f"{spacy} --articles {settings.articles} --sentences {settings.sentences}"
    model = {"spacy": f" {spacy}", "flair": f" --flair-model {settings.flair_model}"}.get(settings.tagger, "")
    return f"--tagger {settings.tagger}{model} --queries {settings.queries} --articles {settings.articles}"


def wikicheck_search(settings: Settings, source: ArticleSource, onnx: Callable[[], Tagger]) -> ArticleSearch:
    taggers: dict[str, Callable[[], Tagger | None]] = {
        "none": lambda: None,
        "onnx": onnx,
        "spacy": lambda: SpacyTagger(_spacy_model(settings)),
        "flair": lambda: FlairTagger(settings.flair_model),
    }
    queries = EnhancedQueries(taggers[settings.tagger](), merged=settings.queries == "merged")
    return ArticleSearch(source, queries, settings.articles)


def wikicheck_stages(
    settings: Settings, source: ArticleSource, onnx: Callable[[], Tagger]
) -> tuple[ArticleSearch, WikiCheck]:
    search, threads = wikicheck_search(settings, source, onnx), settings.threads or usable_cpus()
    return search, load_wikicheck(Path(settings.models) / "wikicheck", calibrated_flags(settings), threads)


def gplsi_stages(
    settings: Settings,
    source: ArticleSource,
    ranker: Ranker,
    reader: Reader,
    calibration: Calibration | None = None,
) -> tuple[ArticleSearch, Gplsi]:
    """Unless given a calibration, it takes the user's own, or else the shipped one."""
    model = SpacyModel(_spacy_model(settings), needs="parser")
    if calibration is None:
        own = Path(settings.models) / "gplsi"
        record = read_trained(own if own.exists() else SHIPPED_GPLSI, "gplsi", Trained)
        calibration = record.calibration.under(calibrated_flags(settings))
    search = ArticleSearch(source, NounPhrases(model), settings.articles)
    selector = TripletSelector(ranker, model, settings.sentences)
    return search, Gplsi(calibration, selector, reader)


def _spacy_model(settings: Settings) -> str:
    return settings.spacy_model or SPACY_MODELS[settings.method]
