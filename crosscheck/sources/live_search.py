"""WikiCheck's query enhancement: search for the claim and for each name in it, and keep the top three."""

import math
import re
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from cachetools import TTLCache

from crosscheck.language import Language
from crosscheck.sources.queries import as_query, claim_query, piece_queries, search_words
from crosscheck.statements import Claim
from crosscheck.titles import subject_of
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.search import Hit, Search, run_searches

TOP = 3
# An article that speaks of the claim's subject is the likeliest evidence, so more of those are read.
TOP_ABOUT_SUBJECT = 8
# Of two searches each. With the look-up and the wikitext, a claim alone takes four requests at most.
ROUNDS = 2
# Where requests are scarce, a claim gets this many. A figure earns one more, and so does an earlier version,
# since few alarms come without them. While there is no hit, each earns two.
SEARCHES_IF_SPARING = 2
# Room for the claim's own page and for disambiguation pages, so that they take no article's place.
CIRRUS_HITS = TOP + 3
# Stock search on SQLite lists hits in the order that pages were created, so we ask for more and rank them.
STOCK_HITS = 50
MAX_RECENT = 5000


@dataclass(frozen=True, slots=True)
class Found:
    """`best` has the top hits of every search, all the firsts before the seconds. `seen` has every hit."""

    best: list[Hit]
    seen: list[Hit]


def claim_search(wiki: Wiki, claim: Claim) -> Search | None:
    return _search(wiki, claim_query(claim, wiki.language))


class Searching:
    """One claim's searches, which go out beside those of other claims.

    `first_hits` are those of `claim_search`. `titled` holds the names that lead to other articles.
    """

    def __init__(
        self,
        wiki: Wiki,
        claim: Claim,
        first_hits: list[Hit],
        entities: Sequence[str],
        own_title: str | None,
        titled: Collection[str],
        *,
        sparingly: bool,
    ) -> None:
        self._wiki, self._claim, self._own_title = wiki, claim, own_title
        self._hits = {claim_search(wiki, claim): [hit for hit in first_hits if hit.title != own_title]}
        self._untitled = [_name_search(wiki, name) for name in entities if name not in titled]
        queries = () if any(self._hits.values()) else piece_queries(claim, wiki.language)
        signs = bool(claim.replaces) + any(map(str.isdigit, claim.text))
        self._most, self._most_without_hits = (
            SEARCHES_IF_SPARING + n * signs if sparingly else 1 + 2 * ROUNDS for n in (1, 2)
        )
        pairs = zip_longest(self._untitled, [_search(wiki, query) for query in queries])
        self._about = _subject_search(wiki, claim)
        self._needed = [self._about, *(each for pair in pairs for each in pair)]
        # Their own articles are read anyway, so these only fill a request, unless nothing else is found.
        self._spare = [_name_search(wiki, name) for name in entities if name in titled]

    def wanted(self) -> list[Search]:
        """The next two at most."""
        needed, most = self._unasked(self._needed), self._most
        if not any(self._hits.values()):
            needed, most = needed or self.spare(), self._most_without_hits
        return needed[: max(0, min(2, most - len(self._hits)))]

    def spare(self) -> list[Search]:
        return self._unasked(self._spare)

    def note(self, search: Search, hits: list[Hit]) -> None:
        self._hits[search] = [hit for hit in hits if hit.title != self._own_title]
        # Past the limit, stock search may have left out the very article that has this name.
        if len(hits) >= STOCK_HITS - TOP and search in self._untitled:
            self._needed.insert(0, search._replace(in_titles=True))

    def found(self) -> Found:
        rankings = list(self._hits.values())
        if not self._wiki.site.has_cirrus:
            rankings = _ranked(rankings, self._claim, self._wiki.language)
        # A hit without its revision may yet prove a disambiguation page, so such a search brings one more.
        tops = [
            ranking[: (TOP_ABOUT_SUBJECT if search == self._about else TOP) + (ranking[0].revision is None)]
            for search, ranking in zip(self._hits, rankings, strict=True)
            if ranking
        ]
        best = [hit for place in zip_longest(*tops) for hit in place if hit]
        seen = [hit for ranking in rankings for hit in ranking]
        known = {hit: hit for hit in seen if hit.revision}
        return Found(*([known.get(hit, hit) for hit in dict.fromkeys(each)] for each in (best, seen)))

    def _unasked(self, searches: Sequence[Search | None]) -> list[Search]:
        return [search for search in dict.fromkeys(searches) if search and search not in self._hits]


class RecentSearches:
    """Edits come in runs on one page, and what speaks of its subject seldom changes meanwhile."""

    def __init__(self, seconds: float) -> None:
        self._hits: TTLCache[Search, list[Hit]] = TTLCache(MAX_RECENT, seconds)
        self._lock = threading.Lock()

    def recall(self, searches: Iterable[Search]) -> dict[Search, list[Hit]]:
        with self._lock:
            return {each: hits for each in searches if (hits := self._hits.get(each)) is not None}

    def keep(self, found: Mapping[Search, list[Hit]]) -> None:
        """Without their revisions, which must be asked for again."""
        with self._lock:
            self._hits.update({each: [Hit(hit.title, None) for hit in hits] for each, hits in found.items()})


def search_together(wiki: Wiki, searchings: Sequence[Searching], recent: RecentSearches) -> None:
    """A search that several claims want is made once."""
    known: dict[Search, list[Hit]] = {}
    for _ in range(ROUNDS):
        wanted = [(each, search) for each in searchings for search in each.wanted()]
        known = recent.recall(search for _, search in wanted) | known
        if len({search for _, search in wanted} - known.keys()) % 2:
            spare = ((each, search) for each in searchings for search in each.spare())
            wanted += [pair for pair in spare if pair not in wanted][:1]
        recent.keep(found := run_searches(wiki, (search for _, search in wanted if search not in known)))
        known |= found
        for each, search in wanted:
            each.note(search, known[search])


def _search(wiki: Wiki, query: str) -> Search | None:
    return Search(query, CIRRUS_HITS if wiki.site.has_cirrus else STOCK_HITS) if query else None


def _name_search(wiki: Wiki, name: str) -> Search | None:
    return _search(wiki, as_query(search_words(name, wiki.language)))


def _subject_search(wiki: Wiki, claim: Claim) -> Search | None:
    """For the other articles that speak of the claim's subject, such as the list that it stands in."""
    if not claim.subject or not (claim.field or claim.links or claim.subject != claim.page):
        return None
    if not wiki.site.has_cirrus:
        # Stock search reads wikitext, where a link and a ship's template both spell out the whole title.
        phrase = as_query(re.findall(r"[^\W_]+", claim.subject))
        return _search(wiki, phrase and f'"{phrase}"')
    words = as_query(search_words(subject_of(claim.subject), wiki.language))
    title = claim.subject.replace("\\", "\\\\").replace('"', '\\"')
    return _search(wiki, f'linksto:"{title}" {words}'.strip())


def _ranked(searches: list[list[Hit]], claim: Claim, language: Language) -> list[list[Hit]]:
    """First the articles that many searches found, narrow ones above all, and whose title is in the claim."""
    claimed = {word.casefold() for word in search_words(claim.sentence, language)}
    merit: dict[Hit, float] = defaultdict(float)
    for hits in searches:
        for hit in hits:
            merit[hit] += math.log(2 * STOCK_HITS / len(hits))
    for hit in merit:
        title = {word.casefold() for word in search_words(subject_of(hit.title), language)}
        merit[hit] += 3 * len(title & claimed) / max(len(title), 1)
    return [sorted(hits, key=lambda hit: -merit[hit]) for hits in searches]
