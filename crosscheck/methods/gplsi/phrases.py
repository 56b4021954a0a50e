"""The noun phrases that find a claim's articles."""

from dataclasses import dataclass

from crosscheck.language import ENGLISH
from crosscheck.methods.extras import SpacyModel
from crosscheck.sources.queries import search_words


@dataclass(frozen=True)
class NounPhrases:
    model: SpacyModel

    def queries(self, text: str) -> list[str]:
        """All that stands before the verb comes first, since a title such as "Fly to Me" parses badly."""
        (parsed,) = self.model.parse([text])
        verb = next((word.i for word in parsed if word.i and word.pos_ in ("AUX", "VERB")), 0)
        phrases = [parsed[:verb], *(chunk for chunk in parsed.noun_chunks if chunk.root.pos_ != "PRON")]
        texts = (
            phrase[1:] if len(phrase) > 1 and phrase[0].text in ("a", "an", "the") else phrase
            for phrase in phrases
        )
        return [phrase.text for phrase in texts if search_words(phrase.text, ENGLISH)] or [text]
