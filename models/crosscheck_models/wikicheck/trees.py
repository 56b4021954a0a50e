"""The CatBoost ranker that picks the evidence, and the CatBoost classifier that gives the verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from catboost import CatBoost, Pool

from crosscheck.errors import InputError
from crosscheck.inference.runtime import Floats
from crosscheck.language import ENGLISH
from crosscheck.methods.wikicheck.features import SENTENCE, VERDICT, verdict_features
from crosscheck.methods.wikicheck.method import RANKER, Trees
from crosscheck.methods.wikicheck.method import VERDICT as VERDICT_FILE
from crosscheck.results import Verdict
from crosscheck.sources.base import ArticleSource
from crosscheck.sources.mentions import title_guesses
from crosscheck.statements import MAX_CLAIM_LENGTH, Claim
from crosscheck_models.export.trees import export_trees
from crosscheck_models.neural.datasets import Labelled
from crosscheck_models.terminal import track
from crosscheck_models.training.labelled import is_same_sentence

LEAD_SENTENCES = 40
# The ranker meets, beside the evidence, this many rivals that are best by each sign, and as many at random.
RIVALS = 20
_SIGNS = ("supports", "refutes", "cosine", "words_covered")
_COMMON = {"logging_level": "Silent", "allow_writing_files": False, "border_count": 32, "depth": 5}
_RANKER = {"loss_function": "QuerySoftMax", "iterations": 200, "learning_rate": 0.12}
_VERDICT = {
    "loss_function": "MultiClass",
    "classes_count": 3,
    "iterations": 300,
    "learning_rate": 0.04,
    "rsm": 0.3,
}


@dataclass(frozen=True)
class Lesson:
    """A claim about an article in the index, and the sentences of it that are its evidence."""

    claim: str
    label: Verdict
    subject: str
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Example:
    """`gold` has the rows of `sentences` that are evidence."""

    label: Verdict
    sentences: Floats
    gold: list[int]


def choose_lessons(rows: Sequence[Labelled], source: ArticleSource, most: int, seed: int) -> list[Lesson]:
    """Only claims that the reader never saw, for it is too sure of the others. The labels are balanced."""
    by_label = defaultdict(list)
    unseen = [row for row in rows if row.is_fever and row.is_held_out and len(row.claim) <= MAX_CLAIM_LENGTH]
    for lesson in _lessons(unseen, source):
        by_label[lesson.label].append(lesson)
    # Else the trees would learn that NOT ENOUGH INFO means an article that this index lacks.
    covered = {each.subject for label in (Verdict.SUPPORTS, Verdict.REFUTES) for each in by_label[label]}
    pools = [[each for each in by_label[label] if each.subject in covered] for label in Verdict]
    if not (count := min(most // len(Verdict), *map(len, pools))):
        raise InputError(
            "Too few of FEVER's claims have their evidence in the index to train the trees."
            " Give more claims, or an index with more of their articles."
        )
    chance = Random(seed)
    return sorted(
        (each for pool in pools for each in chance.sample(pool, count)), key=lambda each: each.subject
    )


def _lessons(rows: Sequence[Labelled], source: ArticleSource) -> Iterator[Lesson]:
    leads: dict[str, list[str]] = {}
    for row in track(
        [row for row in rows if any(map(str.isalnum, row.claim))], "Finding the claims' articles"
    ):
        openings = (row.claim, row.claim.removeprefix("The "))
        names = [
            name
            for name in title_guesses(Claim(row.claim), ENGLISH)
            if any(o.startswith(name) for o in openings)
        ]
        if not (titles := source.resolve(names)):
            continue
        subject = titles[max(titles, key=len)]
        if subject not in leads:
            leads[subject] = [each.text for each in source.article(subject).statements[:LEAD_SENTENCES]]
        gold = dict.fromkeys(row.evidence)
        found = tuple(text for text in leads[subject] if any(is_same_sentence(each, text) for each in gold))
        if found or row.label is Verdict.NOT_ENOUGH_INFO:
            yield Lesson(row.claim, row.label, subject, found)


def grow_trees(examples: Sequence[Example], folder: Path, seed: int, threads: int) -> None:
    common = _COMMON | {"random_seed": seed, "thread_count": threads}
    if not (ranked := [each for each in examples if each.gold]):
        raise InputError(
            "The search found no claim's evidence, so the ranker cannot learn. Raise --articles."
        )
    chance = np.random.default_rng(seed)
    places = [_contenders(each, chance) for each in ranked]
    rows = np.concatenate([each.sentences[own] for each, own in zip(ranked, places, strict=True)])
    is_gold = [float(place in each.gold) for each, own in zip(ranked, places, strict=True) for place in own]
    groups = [number for number, own in enumerate(places) for _ in own]
    ranker = CatBoost(common | _RANKER).fit(Pool(rows, is_gold, group_id=groups, feature_names=[*SENTENCE]))
    export_trees(ranker, folder / RANKER, rows[:1000])

    rank = Trees(folder / RANKER)
    rows = np.array([verdict_features(each.sentences, rank(each.sentences)[:, 0]) for each in examples])
    labels = [list(Verdict).index(each.label) for each in examples]
    verdict = CatBoost(common | _VERDICT).fit(Pool(rows, labels, feature_names=[*VERDICT]))
    export_trees(verdict, folder / VERDICT_FILE, rows[:1000])


def _contenders(example: Example, chance: np.random.Generator) -> list[int]:
    orders = [np.argsort(-example.sentences[:, SENTENCE.index(sign)]) for sign in _SIGNS]
    orders.append(chance.permutation(len(example.sentences)))
    return sorted({*example.gold, *(int(place) for order in orders for place in order[:RIVALS])})
