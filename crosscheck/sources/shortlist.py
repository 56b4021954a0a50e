"""The lexical pre-ranker that both sources' sentences pass through, so that one calibration serves both."""

from dataclasses import dataclass, field, replace
from operator import attrgetter

from crosscheck.language import Language, Name, Parsed
from crosscheck.sources.base import Candidates
from crosscheck.sources.subjects import ClaimSubjects, Relation
from crosscheck.statements import Claim, Passage
from crosscheck.titles import subject_of

CLOSEST = 12
LIKELIEST = 12
RELATED = 50
FARTHER = 24
# What a word is worth when it is not in the sentences themselves.
IN_TITLE = 0.8
IN_CONTEXT = 0.2
FROM_PAGE = 0.5
FROM_REPLACED = 0.7
LENGTH_PENALTY = 0.008  # a stem
# What it is worth, in words, to stand in an article that the claim names, in the one that it opens with,
# in a lead, and first in a lead. A short claim shares few words with its evidence, and these decide.
NAMED = 1.1
SUBJECT = 0.7
LEAD = 0.8
OPENING = 0.5


@dataclass(frozen=True, slots=True)
class Match:
    """`coverage` is the share of the claim's words, by weight, in the sentence or its article's names.

    `score` adds the other words that they share, and `promise` adds to that where the sentence stands.
    """

    passage: Passage
    score: float
    promise: float
    coverage: float
    named: bool
    is_subject: bool
    relation: Relation | None
    language: Language = field(compare=False, repr=False)

    @property
    def in_lead(self) -> bool:
        return not self.passage.statement.section

    @property
    def text(self) -> str:
        return self.passage.statement.sentence

    @property
    def subject(self) -> str:
        return self.passage.statement.subject or self.passage.title

    @property
    def resolved(self) -> str:
        """The sentence with its subject named."""
        passage = self.passage
        return self.language.with_subject(self.text, self.subject, passage.context, passage.statement.section)

    @property
    def premise(self) -> str:
        """The sentence as a model needs it, away from its article."""
        return f"{self.subject}: {self.resolved}"


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The best few by `score` and the best few by `promise`, best first.

    `related` are the best of those whose subject or links tie them to the claim, which is about `subject`.
    `farther` follow the closest, and may say the same in other words.
    """

    claim: Claim
    subject: str | None
    closest: tuple[Match, ...]
    likeliest: tuple[Match, ...]
    related: tuple[Match, ...]
    language: Language = field(compare=False, repr=False)
    farther: tuple[Match, ...] = ()

    def hypothesis(self, text: str | None = None) -> str:
        """The claim, or a variant of it, with its subject named."""
        claim = self.claim
        return self.language.with_subject(
            text or claim.sentence, claim.subject or claim.page, claim.context, claim.section
        )


def prerank(claim: Claim, candidates: Candidates, language: Language) -> Shortlist:
    claim = replace(claim, page=candidates.page)
    text = language.with_subject(claim.sentence, claim.subject or claim.page, claim.context, claim.section)
    wanted, opening = (
        language.stems(text),
        next((word.stem for word in language.split_words(text) if word.stem), ""),
    )
    from_page = language.stems(subject_of(claim.page or "")) - wanted
    replaced = language.stems(claim.replaces) - wanted - from_page
    subject = claim.subject or claim.page or _opening_name(language.parse(text))
    subjects = ClaimSubjects.of(claim, subject, candidates)
    whole = language.total_weight(wanted) or 1.0

    names = {passage.title: language.stems(subject_of(passage.title)) for passage in candidates.passages}
    named = {title for title, words in names.items() if words and words <= wanted}
    for name, title in candidates.named.items():
        if title in names and not name.islower():
            names[title] |= language.stems(name)
            named.add(title)

    def match(passage: Passage) -> Match:
        words = language.stems(passage.statement.sentence)
        title = names[passage.title] - words
        in_text, in_title = language.total_weight(wanted & words), language.total_weight(wanted & title)
        score = (
            in_text
            + IN_TITLE * in_title
            + IN_CONTEXT * language.total_weight((wanted & language.stems(passage.context)) - words - title)
            + FROM_PAGE * language.total_weight(from_page & (words | title))
            + FROM_REPLACED * language.total_weight(replaced & words)
        ) / (whole * (1 + LENGTH_PENALTY * len(words)))
        is_named, is_subject = passage.title in named, opening in names[passage.title]
        lead = 0 if passage.statement.section else LEAD + OPENING * _opens_article(passage)
        promise = score + (NAMED * is_named + SUBJECT * is_subject + lead) / max(whole, whole**2 / 4)
        coverage, relation = (in_text + in_title) / whole, subjects.relation(passage)
        return Match(passage, score, promise, coverage, is_named, is_subject, relation, language)

    matches = [
        each for each in map(match, candidates.passages) if each.score and not _is_offshoot(each, wanted)
    ]
    # So that ties fall alike in any source.
    matches.sort(key=lambda each: (each.passage.title, each.passage.position))
    by_score, likeliest = _best(matches, "score", CLOSEST + FARTHER), _best(matches, "promise", LIKELIEST)
    related = _best([each for each in matches if each.relation and any(each.relation)], "score", RELATED)
    return Shortlist(claim, subject, by_score[:CLOSEST], likeliest, related, language, by_score[CLOSEST:])


def _is_offshoot(match: Match, wanted: frozenset[str]) -> bool:
    """Is it about a soundtrack or a cover, under the name that the claim gives the original?"""
    subject, title, stems = match.subject, match.passage.title, match.language.stems
    if subject == title or subject_of(subject) != subject_of(title):
        return False
    is_meant = match.relation and (match.relation.same_subject or match.relation.we_link_subject)
    return not (is_meant or (stems(subject) - stems(title)) & wanted)


def _opening_name(parsed: Parsed) -> str | None:
    names = (slot for slot in parsed.slots[:1] if isinstance(slot.value, Name))
    return next(
        (parsed.quote(each) for each in names if not any(w.stem for w in parsed.words[: each.first])), None
    )


def _opens_article(passage: Passage) -> bool:
    return passage.statement.kind == "prose" and not passage.context


def _best(matches: list[Match], by: str, count: int) -> tuple[Match, ...]:
    """A sentence copied into five articles counts once."""
    distinct: dict[str, Match] = {}
    for match in sorted(matches, key=attrgetter(by), reverse=True):
        distinct.setdefault(match.text, match)
    return tuple(distinct.values())[:count]
