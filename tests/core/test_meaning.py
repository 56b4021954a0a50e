"""Claims against statements that are worded unlike them. Every text here is invented."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck import Claim, Difference, Verdict
from crosscheck.compare.contrasts import Kind
from crosscheck.compare.mismatches import find_mismatches
from crosscheck.compare.pairings import pair_up
from crosscheck.compare.repairs import find_repairs
from crosscheck.language import ENGLISH
from crosscheck.scoring.examination import Examination
from crosscheck.sources.base import Candidates
from crosscheck.sources.shortlist import prerank
from crosscheck.statements import Article, Statement


class OneArticle:
    def __init__(self, title, *sentences):
        self.passages = tuple(Article(title, 1, "", tuple(map(Statement, sentences))).passages())

    def candidates(self, claim):
        return Candidates(self.passages, claim.page, {})

    def resolve(self, names):
        return {}


@pytest.mark.parametrize(
    ("page", "claim", "wrong", "right"),
    [
        ("Orvane", "The flood killed {} people.", "187", "87"),
        ("Corrin Ironworks", "The ironworks closed in {}.", "1993", "1983"),
        ("Tellby tramway", "The network was electrified in {}.", "1909", "1899"),
    ],
)
def test_a_paraphrase_with_another_value_alarms(checker, page, claim, wrong, right):
    changed, sound = (checker.check(Claim(claim.format(each), page=page)) for each in (wrong, right))
    assert (changed.alarm, changed.evidence[0].differences) == (True, (Difference(wrong, right),))
    assert (sound.alarm, sound.verdict) == (False, Verdict.SUPPORTS)


@pytest.mark.parametrize(
    ("page", "claim"),
    [
        ("Dunmere", "The composer Tomas Lindqvar was born in Dunmere in 1861."),
        ("Tellby", "Wool merchants founded Tellby in 1214."),
        ("Emil Harrow", "His marriage to the engineer Ada R. Voss took place in 1912."),
        ("Ingrid Solvane", "Solvane was born on Skerrow, the daughter of a lighthouse keeper."),
        ("Kessa Bridge", "The deck carries four lanes of traffic and two lines of the Tellby tramway."),
        ("Tellby tramway", "It has nine lines and 84 km of track in Tellby."),
    ],
)
def test_the_readers_word_alone_refutes_nothing_in_an_article(checker, page, claim):
    assert checker.check(Claim(claim, page=page)).verdict is not Verdict.REFUTES


@pytest.mark.parametrize(
    ("count", "differs"),
    [("three squadrons of the", False), ("the three squadrons of the", True), ("20 squadrons of the", True)],
)
def test_a_part_disputes_the_whole_only_by_being_larger(count, differs):
    claim = Claim(f"The harbour serves {count} Sarn Fleet.", page="Dunmere")
    source = OneArticle("Sarn Fleet", "The harbour serves the Sarn Fleet, which has twelve squadrons.")
    mismatches = find_mismatches(prerank(claim, source.candidates(claim), ENGLISH))
    assert any(each.difference.evidence == "twelve" for each in mismatches) == differs


def test_words_that_describe_two_people_do_not_differ(checker):
    result = checker.check(Claim("Voss married the painter Emil Harrow in 1912.", page="Ada R. Voss"))
    assert result.verdict is not Verdict.REFUTES
    assert result.evidence[0].differences == ()


@pytest.mark.parametrize(
    ("claim", "evidence", "words"),
    [
        (
            "Tellby beat Dunmere 2–0 in the 1926 Sarn Cup final.",
            "Dunmere beat Tellby 2–0 in the 1926 Sarn Cup final.",
            ("Tellby beat Dunmere", "Dunmere beat Tellby"),
        ),
        (
            "The Sarn Cup was never shown on television.",
            "The Sarn Cup was shown on television.",
            ("never", ""),
        ),
    ],
)
def test_an_alarm_needs_no_paired_values(checker, claim, evidence, words):
    alone = replace(checker, source=OneArticle("Sarn Cup", evidence))
    result = alone.check(Claim(claim, page="Sport in Marlund"))
    assert (result.alarm, result.evidence[0].differences) == (True, (Difference(*words),))
    assert alone.check(Claim(evidence, page="Sport in Marlund")).verdict is Verdict.SUPPORTS


@pytest.mark.parametrize(
    ("page", "title"),
    [("Marlund S-class ferry", "Marlund T-class ferry"), ("4th Tellby Rifles", "9th Tellby Rifles")],
)
def test_a_sister_articles_figure_is_left_to_the_cascade(checker, page, title):
    claim, sister = (
        Claim("Twenty boats were ordered in 1940.", page),
        OneArticle(title, "Nine boats were ordered in 1940."),
    )
    examination = Examination(
        prerank(claim, sister.candidates(claim), ENGLISH), checker.method.ranker, checker.reader
    )
    assert (examination.first[0].reading.refutes > 0.5, examination.disputes()) == (True, [])


LONG = (
    "The Varnholt Tower was designed by Ada Voss for the wool merchants' guild, and was struck by lightning"
    " in {}, but it remains a favourite haunt of peregrine falcons and photographers."
)


def test_a_long_claim_is_checked_part_by_part(checker):
    tower = OneArticle(
        "Varnholt Tower",
        "Ada Voss designed the tower for the guild of wool merchants.",
        "It stands on a hill.",
        "Lightning struck the tower in 1952.",
    )
    alone = replace(checker, source=tower)
    wrong, right = (alone.check(Claim(LONG.format(year), page="Corrin")) for year in (1962, 1952))
    parts = {each.part: each.label for each in wrong.evidence if each.part}
    assert (wrong.verdict, wrong.evidence[0].part) == (Verdict.REFUTES, "was struck by lightning in 1962")
    assert parts[LONG.partition(",")[0]] is Verdict.SUPPORTS
    assert right.verdict is Verdict.NOT_ENOUGH_INFO


def test_the_sentence_before_is_read_only_where_it_names_the_subject():
    town = OneArticle(
        "Corrin", "Dahlby built the Varnholt Mill.", "The mill shut in 1983.", "A mill burnt in 1990."
    )
    claim = Claim("The Varnholt Mill closed in 1993.", page="Varnholt Mill")
    premises = [each.premise for each in pair_up(prerank(claim, town.candidates(claim), ENGLISH))]
    assert "Corrin: Dahlby built the Varnholt Mill. The mill shut in 1983." in premises
    assert not any("shut" in each and "burnt" in each for each in premises)


@pytest.mark.parametrize(
    ("claim", "evidence", "kind", "repaired"),
    [
        ("Voss taught Harrow.", "In Corrin, Harrow taught Voss.", Kind.ROLES, "Harrow taught Voss."),
        ("It was not rebuilt.", "It was rebuilt twice.", Kind.NEGATION, "It was rebuilt."),
        ("It was rebuilt.", "It was never rebuilt.", Kind.NEGATION, "It was never rebuilt."),
        ("It fell before the war.", "It fell after the war.", Kind.OPPOSITE, "It fell after the war."),
        ("He died of cholera.", "He died in a duel.", Kind.WORDING, "He died of duel."),
    ],
)
def test_a_repair_gives_the_claim_the_statements_words(claim, evidence, kind, repaired):
    found = find_repairs(ENGLISH.parse(claim), ENGLISH.parse(evidence), ENGLISH)
    assert (kind, repaired) in [(each.kind, each.text) for each in found]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "In 1908, Ada Voss, an engineer, moved to Corrin and later built a bridge there.",
            ["In 1908, Ada Voss, an engineer, moved to Corrin.", "Ada Voss later built a bridge there."],
        ),
        (
            "The mill was sold to Emil Harrow, who turned it into a studio; the wheel was kept.",
            [
                "The mill was sold to Emil Harrow.",
                "Emil Harrow turned it into a studio.",
                "The wheel was kept.",
            ],
        ),
        ("Voss, who was born in Corrin, built bridges, dams and roads.", []),
        ("The park has lynx, elk and golden eagles (which were hunted, and died out once).", []),
    ],
)
def test_each_clause_gets_its_subject(text, sentences):
    assert [each.sentence for each in ENGLISH.clauses(text)] == sentences


PIECES = [
    "Voss",
    "Harrow",
    "was",
    "built",
    "beat",
    "not",
    "it",
    "and",
    "which",
    "in 1931",
    ",",
    ";",
    "(",
    ")",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=16).map(lambda words: " ".join(words).replace(" ,", ","))


@given(TEXTS, TEXTS)
def test_parts_and_repairs_lie_in_their_texts(claim, evidence):
    assert all(each.text in claim for each in ENGLISH.clauses(claim))
    for each in find_repairs(ENGLISH.parse(claim), ENGLISH.parse(evidence), ENGLISH):
        assert each.ours.start <= each.ours.end <= len(claim)
        assert each.theirs.start <= each.theirs.end <= len(evidence)
