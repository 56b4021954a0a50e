"""(subject, action, object) triplets from a dependency parse, and how alike two sentences' are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from crosscheck.inference.runtime import Floats

_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj"})
_OBJECTS = frozenset({"dobj", "attr", "acomp", "oprd", "dative", "npadvmod", "pobj"})
_MODIFIERS = frozenset({"compound", "amod", "nummod", "nmod", "poss"})
# An object's list, its other names and its prepositions' objects are objects too.
_LINKS = frozenset({"prep", "agent", "advmod"})
_LEADS_TO_OBJECTS = _OBJECTS | _LINKS | {"conj", "appos"}


@dataclass(frozen=True)
class Phrase:
    text: str
    direction: Floats

    def similarity(self, other: "Phrase") -> float:
        """From 0 to 1. A rare name has no vector, and is still the same as itself."""
        return 1.0 if self.text == other.text else float(np.clip(self.direction @ other.direction, 0, 1))


class Triplet(NamedTuple):
    """A negation is no part of the action: the paper found that a penalty for it hides refuting evidence."""

    subject: Phrase
    action: Phrase
    object: Phrase


class Likeness(NamedTuple):
    """Compares as the paper ranks: by the least of the three similarities, then by their mean."""

    least: float
    mean: float


def likeness(ours: Sequence[Triplet], theirs: Sequence[Triplet]) -> Likeness:
    """That of the two triplets that are most alike."""
    pairs = ([a.similarity(b) for a, b in zip(one, other, strict=True)] for one in ours for other in theirs)
    return max((Likeness(min(parts), sum(parts) / 3) for parts in pairs), default=Likeness(0, 0))


def triplets(parsed: Any) -> list[Triplet]:
    """One for each object of each verb. A verb with none stands for its own."""
    found = []
    for verb in (word for word in parsed if _is_verb(word)):
        if (subject := _subject(verb)) is not None:
            doer, action = _noun_phrase(subject), _phrase([verb], verb.lemma_)
            found += [
                Triplet(doer, action, each) for each in [*map(_noun_phrase, _objects(verb))] or [action]
            ]
    return found


def _is_verb(word: Any) -> bool:
    return word.pos_ in ("VERB", "AUX") and word.dep_ not in ("aux", "auxpass", "amod")


def _subject(word: Any) -> Any:
    """In "X is a film directed by Y", the verb has no subject of its own and takes that of "is"."""
    for each in (word, *word.ancestors):
        for child in each.children:
            if child.dep_ in _SUBJECTS and not child.tag_.startswith("W"):
                return child
    return None


def _objects(word: Any) -> Iterator[Any]:
    for child in word.children:
        if child.dep_ in _LEADS_TO_OBJECTS and not (_is_verb(child) and child.dep_ == "conj"):
            if child.dep_ not in _LINKS:
                yield child
            yield from _objects(child)


def _noun_phrase(head: Any) -> Phrase:
    modifiers = [word for child in head.children if child.dep_ in _MODIFIERS for word in child.subtree]
    words = sorted([head, *(word for word in modifiers if not word.is_punct)], key=lambda word: word.i)
    return _phrase(words, " ".join(word.text for word in words))


def _phrase(words: Sequence[Any], text: str) -> Phrase:
    vector = np.sum([word.vector for word in words], axis=0)
    return Phrase(text.lower(), vector / (np.linalg.norm(vector) or 1))
