"""spaCy and Flair, which are optional and slow to import."""

import logging
import threading
from collections.abc import Iterator, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

from crosscheck.errors import ModelsError, SettingsError

# spaCy also tags dates and numbers, which are no articles.
_FIGURES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})


def _missing_extra(name: str) -> SettingsError:
    return SettingsError(f"This method needs {name}. In a checkout, run `pip install '.[{name.lower()}]'`.")


class SpacyModel:
    """A pipeline that has the component it `needs`. Its vocabulary grows as it reads, so threads queue."""

    def __init__(self, name: str, needs: str) -> None:
        try:
            import spacy
        except ImportError as error:
            raise _missing_extra("spaCy") from error
        try:
            self._pipeline = spacy.load(name, exclude=[] if needs == "ner" else ["ner"])
        except (OSError, ValueError, AttributeError, ImportError) as error:
            raise ModelsError(
                f"Cannot load the spaCy model {name}. Run `python -m spacy download {name}`,"
                " or name another with --spacy-model."
            ) from error
        if needs not in self._pipeline.pipe_names:
            raise ModelsError(f"The spaCy model {name} has no {needs}. Name another with --spacy-model.")
        self._lock = threading.Lock()

    def parse(self, texts: Sequence[str]) -> list[Any]:
        with self._lock:
            return list(self._pipeline.pipe(texts))

    def word_vectors(self) -> Iterator[tuple[str, Any]]:
        """The most frequent words first."""
        vectors, words = self._pipeline.vocab.vectors, self._pipeline.vocab.strings
        for key, row in sorted(vectors.key2row.items(), key=itemgetter(1)):
            yield words[key], vectors.data[row]


class SpacyTagger:
    def __init__(self, name: str) -> None:
        self._model = SpacyModel(name, needs="ner")

    def entities(self, text: str) -> list[str]:
        (parsed,) = self._model.parse([text])
        return list(dict.fromkeys(span.text for span in parsed.ents if span.label_ not in _FIGURES))


class FlairTagger:
    """`name` is a model on the Hugging Face hub, or a file."""

    def __init__(self, name: str) -> None:
        try:
            from flair.data import Sentence
            from flair.models import SequenceTagger
        except ImportError as error:
            raise _missing_extra("Flair") from error
        logging.getLogger("flair").setLevel(logging.CRITICAL)  # it logs to stdout, which is for results
        try:
            self._tagger = SequenceTagger.load(Path(name) if Path(name).is_file() else name)
        except Exception as error:  # whatever the hub's client, torch or pickle raises
            raise ModelsError(
                f"Cannot download or load the Flair model {name}. Check the connection,"
                " or name its file or another model with --flair-model."
            ) from error
        self._sentence, self._lock = Sentence, threading.Lock()

    def entities(self, text: str) -> list[str]:
        sentence = self._sentence(text)
        with self._lock:
            self._tagger.predict(sentence)
        return list(dict.fromkeys(span.text for span in sentence.get_spans(self._tagger.label_type)))
