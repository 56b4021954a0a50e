"""The live source against a stand-in for Wikimedia's API, whose CirrusSearch cannot run here."""

import json
import re

import pytest
import responses
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import SettingsError, UnknownTitleError, WikiError, WikiUnavailableError
from crosscheck.language import ENGLISH
from crosscheck.sources.live import LiveWiki
from crosscheck.sources.queries import as_query, claim_query, piece_queries, search_words
from crosscheck.statements import Claim
from crosscheck.wiki import api as api_module
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect

URL = "https://wiki.example/w/api.php"
OPERATOR = re.compile(r'["*~?\\:|&!()^+<>\-]|\b(?:AND|OR|NOT)(?: |$)')
TIMED_OUT = "The search has timed out, only partial results are available."
CLAIM = Claim("Maria Berg moved to Oslo in 1913.", page="own")


class Wikimedia:
    """Page `n` is at revision `n + 1`. `hits` maps a query to titles, best first."""

    def __init__(self):
        self.titles = ["Own", "Choices", *(f"Hit {n}" for n in range(20))]
        self.hits, self.texts, self.hidden, self.requests = {}, {}, set(), []
        self.search_reply, self.lang = None, "en"
        self.texts_in_reply = 50

    def __call__(self, request):
        self.requests.append(asked := request.params)
        if "meta" in asked:
            general = {"case": "first-letter", "server": "//wiki.example", "script": "/w/index.php"}
            general["lang"] = self.lang
            extensions = [{"name": "CirrusSearch"}, {"name": "Disambiguator"}]
            reply = {"query": {"general": general, "extensions": extensions}}
        elif "rvprop" in asked:
            reply = self.revisions(asked)
        elif self.search_reply and asked.keys() & {"gsrsearch", "srsearch"}:
            reply = self.search_reply
        else:
            reply = self.search(asked)
        return 200, {}, json.dumps(reply)

    def info(self, title):
        if title not in self.titles:
            return {"ns": 0, "title": title, "missing": True}
        props = {"pageprops": {"disambiguation": ""}} if title == "Choices" else {}
        return {"ns": 0, "title": title, "lastrevid": self.titles.index(title) + 1, **props}

    def search(self, asked):
        """Titles or a generator, and perhaps a list."""
        query, more = {}, {}
        for prefix in ("gsr", "sr"):
            hits = self.hits.get(asked.get(f"{prefix}search"), [])[: int(asked.get(f"{prefix}limit", 0))]
            if hits and prefix == "gsr":
                query["pages"] = [self.info(title) | {"index": n} for n, title in enumerate(hits, 1)][::-1]
            elif hits:
                query["search"] = [{"ns": 0, "title": title} for title in hits]
            if hits:
                more |= {f"{prefix}offset": len(hits), "continue": "-||"}
        if "titles" in asked:
            query["pages"] = [self.info(title) for title in asked["titles"].split("|")]
        return {"batchcomplete": True} | {
            key: part for key, part in [("query", query), ("continue", more)] if part
        }

    def revisions(self, asked):
        pages = [self.info(title) for title in asked["titles"].split("|")]
        start = int(asked.get("rvcontinue", 0))
        end = start + self.texts_in_reply
        for page in pages[start:end]:
            wikitext = self.texts.get(page["title"], f"It is number {page['lastrevid']}.")
            text = {"texthidden": True} if page["title"] in self.hidden else {"content": wikitext}
            page["revisions"] = [{"revid": page["lastrevid"], "slots": {"main": text}}]
        more = {"continue": {"rvcontinue": str(end), "continue": "||"}} if end < len(pages) else {}
        return {"query": {"pages": pages}, **more}

    def fetched(self):
        return [each["titles"].split("|") for each in self.requests if "rvprop" in each]

    def asked(self, parameter):
        return [each[parameter] for each in self.requests if parameter in each]


@pytest.fixture
def wikimedia(monkeypatch):
    monkeypatch.setattr(api_module, "SECONDS_BETWEEN_REQUESTS", 0)
    monkeypatch.setattr(api_module, "FIRST_BACKOFF_SECONDS", 0)
    with responses.RequestsMock() as server:
        server.add_callback("GET", URL, wikimedia := Wikimedia())
        wikimedia.hits = {
            "Maria Berg moved Oslo": ["Own", "Choices", "Hit 0", "Hit 1", "Hit 2", "Hit 3"],
            "Maria Berg": ["Choices", "Hit 7", "Hit 6", "Hit 5", "Hit 4"],
            "Oslo": ["Hit 0", "Hit 8"],
        }
        yield wikimedia


@pytest.fixture
def connect(wikimedia, tagger):
    return lambda **options: LiveWiki(
        Wiki(ActionApi(URL, "operator@wiki.example"), Dialect()), tagger, **options
    )


def numbers(candidates):
    return sorted(int(passage.title.removeprefix("Hit ")) for passage in candidates.passages)


def test_the_claim_and_each_name_bring_their_top_three(wikimedia, connect):
    found = connect().candidates(CLAIM)
    assert numbers(found) == [0, 1, 2, 5, 6, 7, 8]
    links = {each.title: each.revision_url for each in found.passages}
    assert links["Hit 0"] == "https://wiki.example/w/index.php?oldid=3"
    assert wikimedia.asked("srsearch") == ["Maria Berg moved Oslo", "Oslo"]
    assert wikimedia.asked("gsrsearch") == ["Maria Berg"]
    assert {*wikimedia.asked("gsrqdprofile"), *wikimedia.asked("srqdprofile")} == {"perfield_builder_relaxed"}
    assert len(wikimedia.requests) == len(["setup", "titles and claim", "names", "wikitext"])


def test_a_claim_with_many_names_takes_four_requests(wikimedia, connect):
    claim = Claim("Maria Berg left Oslo for Lisbon, Madrid, Vienna, Prague, Warsaw and Dublin.")
    assert numbers(connect().candidates(claim)) == [0, 5, 6, 7, 8]
    assert len(wikimedia.requests) - len(wikimedia.asked("meta")) == 4


def test_names_that_are_titles_need_neither_the_tagger_nor_a_search(wikimedia):
    wikimedia.hits = {"Hit 3 leans": ["Hit 4"], "Hit leans": ["Hit 4"]}
    source = LiveWiki(Wiki(ActionApi(URL, "operator@wiki.example"), Dialect()), None)
    assert numbers(source.candidates(Claim("Hit 3 leans."))) == [3, 4]
    assert wikimedia.asked("gsrsearch") == []


def test_names_are_resolved_without_their_text(wikimedia, connect):
    assert connect().resolve(["hit_3", "Choices", "Nowhere"]) == {"hit_3": "Hit 3"}
    assert wikimedia.fetched() == []


def test_a_revision_is_fetched_once(wikimedia, connect):
    wikimedia.hits["Maria Berg moved Oslo"].remove("Choices")
    source = connect()
    assert source.candidates(CLAIM) == source.candidates(CLAIM)
    assert len(wikimedia.fetched()) == len(wikimedia.asked("meta")) == 1


@pytest.mark.parametrize(("cache_bytes", "kept"), [(1000, 2), (10, 0)])
def test_the_cache_is_bounded(wikimedia, connect, cache_bytes, kept):
    wikimedia.hits = {"Maria Berg": wikimedia.hits["Maria Berg"]}
    source = connect(cache_bytes=cache_bytes)
    assert source.candidates(CLAIM) == source.candidates(CLAIM)
    assert len(wikimedia.fetched()[1]) == 3 - kept


def test_of_a_long_article_only_the_lead_and_likely_paragraphs_are_read(wikimedia, connect):
    filler = [f"Barley was carted along road {n}. It was slow work in winter." for n in range(200)]
    evidence = "She settled there. Maria Bérg moved to [[Oslo]] in 1931."
    paragraphs = ["It is a town.", "== Past ==", *filler[:150], evidence, *filler[150:]]
    wikimedia.texts["Hit 0"] = "\n\n".join(paragraphs)
    found = [each for each in connect().candidates(CLAIM).passages if each.title == "Hit 0"]
    assert [(each.context, each.statement.text) for each in found] == [
        ("", "It is a town."),
        ("It was slow work in winter.", "She settled there."),
        ("She settled there.", "Maria Bérg moved to Oslo in 1931."),
    ]
    assert len(connect().article("Hit 0").statements) == 403


def test_text_that_overflows_a_reply_is_continued(wikimedia, connect):
    wikimedia.texts_in_reply = 3
    assert numbers(connect().candidates(CLAIM)) == [0, 1, 2, 5, 6, 7, 8]
    assert wikimedia.asked("rvcontinue") == ["3", "6"]


def test_hidden_text_is_left_out(wikimedia, connect):
    wikimedia.hidden = {"Hit 1"}
    assert numbers(connect().candidates(CLAIM)) == [0, 2, 5, 6, 7, 8]
    with pytest.raises(UnknownTitleError):
        connect().article("Hit 1")


def test_no_hits_is_an_empty_answer(wikimedia, connect):
    wikimedia.hits = {}
    assert connect().candidates(CLAIM).passages == ()
    assert wikimedia.fetched() == []


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ({"error": {"code": "cirrussearch-backend-error"}}, WikiUnavailableError),
        ({"batchcomplete": True, "warnings": {"search": {"warnings": TIMED_OUT}}}, WikiUnavailableError),
        ({"query": {"search": []}, "warnings": [{"code": "cirrussearch-timed-out"}]}, WikiUnavailableError),
        ({"error": {"code": "search-text-disabled"}}, WikiError),
        ({"query": {"pages": {"1": {"title": "Hit 0"}}}}, WikiError),
        ({"query": {"pages": [{"title": ["Hit 0"]}]}}, WikiError),
    ],
)
def test_a_failed_search_is_not_an_empty_answer(wikimedia, connect, reply, failure):
    wikimedia.search_reply = reply
    with pytest.raises(failure):
        connect().candidates(CLAIM)


def test_a_wiki_in_another_language_is_refused_by_name(wikimedia, connect):
    wikimedia.lang = "en-gb"
    assert connect().candidates(CLAIM).passages
    wikimedia.lang = "de"
    with pytest.raises(SettingsError, match="German"):
        connect().candidates(CLAIM)


SYNTAX = st.sampled_from([*' "-!*~?\\:|&(é橋5', "AND", "OR", "NOT", " insource:", " bridge ", "w" * 59, " "])


@given(st.lists(SYNTAX | st.text(max_size=5), max_size=30).map("".join))
def test_queries_are_short_and_free_of_operators(text):
    claim = Claim(f"{text} 1")
    for query in [
        claim_query(claim, ENGLISH),
        as_query(search_words(text, ENGLISH)),
        *piece_queries(claim, ENGLISH),
    ]:
        assert len(query) <= 300
        assert not OPERATOR.search(query)


def test_a_long_claim_is_cut_between_words():
    words = [f"word{n}" for n in range(200)]
    assert claim_query(Claim(" ".join(words)), ENGLISH).split() == words[:44]


def test_the_doubtful_value_is_not_searched_for():
    assert claim_query(Claim("Voss's bridge opened in 1913."), ENGLISH) == "Voss bridge opened"
    edit = Claim("Voss was born in Dunmere.", replaces="Voss was born in Corrin.")
    assert claim_query(edit, ENGLISH) == "Voss born"


def test_claims_that_are_prefetched_share_their_requests_and_are_used_once(wikimedia, connect):
    claims = [Claim(f"Maria Berg moved to Oslo in {year}.", page="own") for year in range(1910, 1920)]
    source = connect()
    source.prefetch(claims)
    assert len(wikimedia.requests) == len(["setup", "titles and claim", "more titles", "names", "wikitext"])
    assert {tuple(numbers(source.candidates(each))) for each in claims} == {(0, 1, 2, 5, 6, 7, 8)}
    assert len(wikimedia.requests) == 5
    source.candidates(claims[0])
    assert len(wikimedia.requests) > 5


def searched(wikimedia):
    return [each[key] for each in wikimedia.requests for key in ("gsrsearch", "srsearch") if key in each]


@pytest.mark.parametrize(("seconds", "searches"), [(0, 2), (60, 1)])
def test_a_name_may_be_searched_once_and_its_articles_are_still_current(
    wikimedia, connect, seconds, searches
):
    source = connect(search_seconds=seconds)
    first = source.candidates(CLAIM)
    wikimedia.titles.insert(2, "New")  # which gives every later page a new revision
    second = source.candidates(CLAIM)
    assert searched(wikimedia).count("Maria Berg") == searches
    assert searched(wikimedia).count(claim_query(CLAIM, ENGLISH)) == 2
    before, after = ({e.title: e.revision for e in each.passages} for each in (first, second))
    assert {title: after[title] - 1 for title in before} == before


@pytest.mark.parametrize(
    ("claim", "is_pressed", "searches"),
    [
        ("Maria Berg left Oslo for a quiet village beside the northern fjords.", True, 2),
        ("Maria Berg left Oslo for a quiet village beside the fjords in 1913.", True, 4),
        ("Maria Berg left Oslo for a quiet village beside the northern fjords.", False, 5),
    ],
)
def test_searches_are_spared_only_under_pressure(wikimedia, connect, claim, is_pressed, searches):
    wikimedia.hits = {}
    connect(is_pressed=lambda: is_pressed).candidates(Claim(claim, page="own"))
    assert len(searched(wikimedia)) == searches
