"""The Siamese reader: each sentence is encoded alone, so an article's vectors serve every claim."""

import threading
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Protocol

import numpy as np
from cachetools import LRUCache
from tokenizers import Tokenizer

from crosscheck.inference.interfaces import Reading
from crosscheck.inference.runtime import Floats, open_session, softmax
from crosscheck.statements import Passage

ENCODER, TOKENIZER, HEAD = "encoder.onnx", "encoder.tokenizer.json", "head.onnx"
BATCH = 16
CACHE_BYTES = 128 * 2**20  # some 87,000 of MiniLM's vectors


class Network(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """A vector for each text."""

    def classify(self, claim: Floats, sentences: Floats) -> Floats:
        """For each sentence's vector, the logits of the three verdicts on the claim's."""


class OnnxNetwork:
    def __init__(self, folder: Path, threads: int) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a claim is text
        self._encoder = open_session(folder / ENCODER, threads)
        self._head = open_session(folder / HEAD, threads)

    def embed(self, texts: Sequence[str]) -> Floats:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        # Sentences of like length go together, so that little of a batch is padding.
        order = np.argsort([len(ids) for ids in tokens], kind="stable")
        batches = [[tokens[n] for n in order[start : start + BATCH]] for start in range(0, len(order), BATCH)]
        vectors: Floats = np.concatenate([self._embed(batch) for batch in batches])[np.argsort(order)]
        return vectors

    def classify(self, claim: Floats, sentences: Floats) -> Floats:
        features = np.hstack([np.broadcast_to(claim, sentences.shape), sentences, np.abs(claim - sentences)])
        logits: Floats = self._head.run(None, {"features": features})[0]
        return logits

    def _embed(self, batch: Sequence[list[int]]) -> Floats:
        ids, mask = np.zeros((2, len(batch), max(map(len, batch))), dtype=np.int64)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        vectors: Floats = self._encoder.run(None, {"ids": ids, "mask": mask})[0]
        return vectors


class SiameseReader:
    """Safe to share between threads."""

    def __init__(self, network: Network, cache_bytes: int = CACHE_BYTES) -> None:
        self._network = network
        self._cache: LRUCache[tuple[str, int, int], Floats] = LRUCache(cache_bytes, lambda each: each.nbytes)
        self._lock = threading.Lock()

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        scores = (self._scores(claim, self._network.embed([evidence])) for evidence, claim in pairs)
        return [Reading(*each[0, :3].tolist()) for each in scores]

    def read_articles(self, claim: str, passages: Sequence[Passage]) -> Floats:
        """A row for each passage: the three verdicts' probabilities, then its cosine with the claim."""
        articles = groupby(passages, lambda passage: (passage.title, passage.revision))
        vectors = [
            self._vectors(*revision, [each.statement.sentence for each in own]) for revision, own in articles
        ]
        return self._scores(claim, np.concatenate(vectors))

    def _scores(self, claim: str, sentences: Floats) -> Floats:
        vector = self._network.embed([claim])[0]
        cosines = sentences @ vector / (np.linalg.norm(sentences, axis=1) * np.linalg.norm(vector) + 1e-9)
        return np.column_stack([softmax(self._network.classify(vector, sentences)), cosines])

    def _vectors(self, title: str, revision: int, texts: Sequence[str]) -> Floats:
        # Indexing a revision again with other templates gives it other sentences.
        key = (title, revision, hash(tuple(texts)))
        with self._lock:
            vectors = self._cache.get(key)
        if vectors is None:
            vectors = self._network.embed(texts)
            if vectors.nbytes <= self._cache.maxsize:
                with self._lock:
                    self._cache[key] = vectors
        return vectors
