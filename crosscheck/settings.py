"""What an operator chooses. Each setting is a flag and a CROSSCHECK_* variable too."""

from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_cache_path

from crosscheck.errors import SettingsError

METHODS = ("default", "wikicheck", "gplsi")
TAGGERS = ("none", "onnx", "spacy", "flair")
QUERIES = ("separate", "merged")
MAX_ARTICLES = 50
MAX_SENTENCES = 5
FALSE_ALARM_RATES = (0.001, 0.005, 0.02)
DEFAULT_FALSE_ALARM_RATE = 0.005


def default_models() -> Path:
    return user_cache_path("crosscheck", appauthor=False) / "models"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Evidence comes from `index` if given, else from `wiki`, else from the invented sample wiki."""

    index: Path | str | None = None
    wiki: str | None = None
    contact: str | None = None
    models: Path | str = field(default_factory=default_models)
    templates: Path | str | None = None
    method: str = "default"
    false_alarm_rate: float = DEFAULT_FALSE_ALARM_RATE
    aggregation: Path | str | None = None
    threads: int | None = None
    # Only the default method asks it, and only if the wiki or the index has it.
    wikidata: bool = True
    # No flag: it is for a single claim, and whatever runs for long should fail at its start.
    load_on_first_use: bool = False
    # The rest are for the papers' methods.
    tagger: str = "onnx"
    queries: str = "separate"
    articles: int = 3
    sentences: int = MAX_SENTENCES
    spacy_model: str | None = None
    flair_model: str = "flair/ner-english-fast"

    @property
    def reads_live_wiki(self) -> bool:
        return bool(self.wiki and not self.index)

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("method", self.method, METHODS),
            ("tagger", self.tagger, TAGGERS),
            ("kind of queries", self.queries, QUERIES),
        ):
            if value not in choices:
                raise SettingsError(f"There is no {name} {value!r}. Choose {' or '.join(choices)}.")
        for name, most in (("articles", MAX_ARTICLES), ("sentences", MAX_SENTENCES)):
            if not 1 <= getattr(self, name) <= most:
                raise SettingsError(f"The number of {name} is {getattr(self, name)}. Give 1 to {most}.")
        if self.false_alarm_rate not in FALSE_ALARM_RATES:
            rates = ", ".join(map(str, FALSE_ALARM_RATES))
            raise SettingsError(f"The false-alarm rate is {self.false_alarm_rate}. Choose one of {rates}.")
        if self.threads is not None and self.threads < 1:
            raise SettingsError(f"The number of threads is {self.threads}. Give 1 or more.")
