"""From settings to a checker."""

from functools import partial
from pathlib import Path

from crosscheck.checker import Checker
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.lazy import LazyModel
from crosscheck.inference.manifest import read_manifest
from crosscheck.inference.ranker import OnnxRanker
from crosscheck.inference.reader import OnnxReader
from crosscheck.inference.runtime import Model, load_model
from crosscheck.inference.tagger import OnnxTagger
from crosscheck.join import Joiner, load_join_model
from crosscheck.methods.base import Method
from crosscheck.methods.default import DefaultMethod
from crosscheck.scoring.aggregation import SHIPPED, load_aggregation
from crosscheck.settings import Settings
from crosscheck.sources.base import ArticleSource, Source
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.sample import sample_source
from crosscheck.wikidata.source import Wikidata
from crosscheck.wikidata.store import LocalItems
from crosscheck.wikitext import Dialect


def build_checker(settings: Settings | None = None) -> Checker:
    """Loads the models and opens the evidence. That takes a second or two, so keep the checker."""
    settings = settings or Settings()
    return checker_on(open_source(settings), settings)


def checker_on(source: ArticleSource, settings: Settings) -> Checker:
    return Checker(
        *_stages(source, settings),
        settings.false_alarm_rate,
        _dialect(settings),
        open_wikidata(source, settings),
    )


def open_wikidata(source: ArticleSource, settings: Settings) -> Wikidata | None:
    """The items that go with a source. The papers' methods read only articles."""
    if not settings.wikidata or settings.method != "default":
        return None
    if isinstance(source, LocalIndex):
        return (
            Wikidata(LocalItems(IndexFolder(Path(settings.index))), source.language)
            if settings.index
            else None
        )
    from crosscheck.sources.live import LiveWiki
    from crosscheck.wikidata.live import live_wikidata

    return live_wikidata(source.wiki) if isinstance(source, LiveWiki) else None


def build_joiner(settings: Settings) -> Joiner:
    return Joiner(load_join_model(), _dialect(settings).language, settings.false_alarm_rate)


def open_source(settings: Settings) -> ArticleSource:
    if settings.index:
        return LocalIndex(Path(settings.index))
    if settings.wiki:
        return _live_wiki(settings.wiki, settings)
    return sample_source(_dialect(settings))


def _live_wiki(url: str, settings: Settings) -> ArticleSource:
    # Imported here, since a check against an index starts faster without an HTTP client.
    from crosscheck.sources.live import LiveWiki
    from crosscheck.wiki.api import ActionApi
    from crosscheck.wiki.client import Wiki

    return LiveWiki(Wiki(ActionApi(url, settings.contact), _dialect(settings)), load_tagger(settings))


def _stages(source: ArticleSource, settings: Settings) -> tuple[Source, Method]:
    """Only a paper's method loads the papers' code."""
    if settings.method == "wikicheck":
        from crosscheck.methods.papers import wikicheck_stages

        return wikicheck_stages(settings, source, partial(load_tagger, settings))
    if settings.method == "gplsi":
        from crosscheck.methods.papers import gplsi_stages

        return gplsi_stages(settings, source, partial(load_ranker_and_reader, settings))
    ranker, reader = load_ranker_and_reader(settings)
    origins = {role: record.origin for role, record in read_manifest(Path(settings.models)).models.items()}
    aggregation = load_aggregation(Path(settings.aggregation or SHIPPED), origins)
    return source, DefaultMethod(ranker, reader, aggregation, source.language)


def _dialect(settings: Settings) -> Dialect:
    return Dialect.load(Path(settings.templates) if settings.templates else None)


def load_tagger(settings: Settings) -> OnnxTagger:
    return OnnxTagger(_model(settings, "tagger"))


def load_ranker_and_reader(settings: Settings) -> tuple[OnnxRanker, OnnxReader]:
    return OnnxRanker(_model(settings, "ranker")), OnnxReader(_model(settings, "reader"))


def _model(settings: Settings, role: str) -> Model:
    load = LazyModel if settings.load_on_first_use else load_model
    return load(Path(settings.models), role, settings.threads or usable_cpus())
