"""Query enhancement, as in the paper's section 5.1."""

from dataclasses import dataclass

from crosscheck.inference.interfaces import Tagger


@dataclass(frozen=True)
class EnhancedQueries:
    """The claim itself, and then its names: in one query if `merged`, else in one each."""

    tagger: Tagger | None
    merged: bool

    def queries(self, text: str) -> list[str]:
        names = self.tagger.entities(text) if self.tagger else []
        return [text, " ".join(names)] if names and self.merged else [text, *names]
