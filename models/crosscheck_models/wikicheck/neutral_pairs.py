"""Evidence for NOT ENOUGH INFO: a sentence on the claim's subject that nobody marked as its evidence."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from crosscheck.sources.base import ArticleSource
from crosscheck_models.neural.datasets import Labelled
from crosscheck_models.training.labelled import is_same_sentence

ARTICLES = 2
TRIES = 5


class NeutralSampler:
    """Half the sentences come from the articles that a search finds, as in the paper.

    The rest are other claims' evidence on the same subject. Without those, and with an index that lacks
    FEVER's articles, the reader could tell the label from a sentence's style or topic alone.
    """

    def __init__(self, rows: Sequence[Labelled], source: ArticleSource | None, chance: Random) -> None:
        self._source, self._chance = source, chance
        self._gold: dict[str, list[str]] = defaultdict(list)
        self._on_topic: dict[str, dict[str, None]] = defaultdict(dict)
        self._topics = {row.claim: row.topic for row in rows}
        for row in rows:
            self._gold[row.claim] += row.evidence
            self._on_topic[row.topic].update(dict.fromkeys(row.evidence[:1]))
        self._any = [row.evidence[0] for row in rows if row.evidence]
        self._sentences = lru_cache(maxsize=10_000)(self._read)

    def sample(self, claim: str) -> str:
        """Empty if every sentence tried was the claim's evidence."""
        places = [self._beside, self._searched]
        self._chance.shuffle(places)
        for place in (*places, self._anywhere):
            sentences = place(claim)
            for text in self._chance.sample(sentences, min(TRIES, len(sentences))):
                if not any(is_same_sentence(gold, text) for gold in self._gold[claim]):
                    return text
        return ""

    def _anywhere(self, _claim: str) -> list[str]:
        return self._any

    def _beside(self, claim: str) -> list[str]:
        return list(self._on_topic[self._topics[claim]])

    def _searched(self, claim: str) -> list[str]:
        if not self._source or not (titles := self._source.search(claim, ARTICLES)):
            return []
        # FEVER's evidence is all from leads, so half of this is too.
        return self._chance.choice(self._sentences(self._chance.choice(titles)))

    def _read(self, title: str) -> tuple[list[str], list[str]]:
        sentences = self._source.article(title).statements if self._source else ()
        return [each.text for each in sentences if not each.section], [each.text for each in sentences]
