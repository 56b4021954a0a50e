"""The words on which a claim and a sentence differ, found without any model."""

import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.compare.mismatches import find_mismatches
from crosscheck.inference.interfaces import Reading
from crosscheck.language import ENGLISH
from crosscheck.scoring.cascade import Cascade, Scored
from crosscheck.scoring.readings import swap_features
from crosscheck.sources.base import Candidates
from crosscheck.sources.shortlist import prerank
from crosscheck.statements import Claim, Passage, Statement

OPENED = "The Kessa Bridge over the Orvane opened to traffic in {}."


def mismatches(claim, *texts):
    passages = [
        Passage(f"Article {number}", 1, "https://wiki.example/?oldid=1", 0, Statement(text), "")
        for number, text in enumerate(texts)
    ]
    claim = Claim(claim) if isinstance(claim, str) else claim
    found = find_mismatches(prerank(claim, Candidates(tuple(passages), claim.page, {}), ENGLISH))
    return sorted(found, key=lambda mismatch: -mismatch.contrast.fit)


@pytest.mark.parametrize(
    ("sentence", "ours", "theirs"),
    [
        (OPENED, "1913", "1931"),
        ("The Treaty of Dunmere was signed on {} in the customs house.", "9 July 1848", "9 June 1848"),
        ("The spire of Tellby Cathedral is {} high.", "69 m", "315 feet"),
        ("The Kessa Bridge was designed by {} for the city.", "Emil Harrow", "Ada Voss"),
        ("Skerrow is the {} island of Marlund.", "smallest", "largest"),
    ],
)
def test_the_differing_words_are_quoted_from_each_side(sentence, ours, theirs):
    difference = mismatches(sentence.format(ours), sentence.format(theirs))[0].difference
    assert (difference.claim, difference.evidence) == (ours, theirs)


def test_an_added_not_has_nothing_on_the_other_side():
    (mismatch,) = mismatches(
        "The Marlund crane does not migrate south.", "The Marlund crane does migrate south."
    )
    assert (mismatch.difference.claim, mismatch.difference.evidence) == ("not", "")


@pytest.mark.parametrize("theirs", ["1931", "May 1931", "the 1930s"])
def test_the_same_value_in_other_words_is_no_mismatch(theirs):
    assert mismatches(OPENED.format("1931"), OPENED.format(theirs)) == []


def test_an_edit_away_from_the_evidence_counts_most():
    def sign(replaces):
        return mismatches(Claim(OPENED.format(1913), replaces=replaces), OPENED.format(1931))[0].features[
            "edit"
        ]

    untouched = OPENED.format(1913).replace("traffic", "trams")
    assert sign(untouched) < sign(OPENED.format(1920)) < sign(OPENED.format(1931))


def on_page(title, text, claim):
    passage = Passage(title, 1, "https://wiki.example/?oldid=1", 0, Statement(text), "")
    found = find_mismatches(prerank(claim, Candidates((passage,), claim.page, {}), ENGLISH))
    return [(each.difference.claim, each.difference.evidence) for each in found]


def test_the_subject_behind_it_anchors_a_value_on_either_side():
    named, implied = "The Kessa Bridge was finished in {}.", "It was finished in {}."
    for page, expected in (("Kessa Bridge", [("1913", "1931")]), ("Varnholt Museum", [])):
        assert (
            on_page("Kessa Bridge (Tellby)", named.format(1931), Claim(implied.format(1913), page=page))
            == expected
        )
        assert on_page(page, implied.format(1931), Claim(named.format(1913))) == expected


def test_a_claim_with_no_page_is_about_the_name_that_opens_it():
    theirs = "The city had a population of 540,000 at the census of 2020."
    for name, expected in (("Tellby", [("31,000", "540,000")]), ("Varnholt", [])):
        assert (
            on_page("Tellby", theirs, Claim(f"{name} had a population of 31,000 at the census of 2020."))
            == expected
        )


def test_what_holds_for_one_subject_may_hold_for_another():
    sentence = "In 1902 {} joined the Marlund League, with Dunmere and Tellby."
    claim = Claim(sentence.format("Corrin"), page="Corrin")
    assert on_page("Marlund League", sentence.format("Skerrow"), claim) == [("Corrin", "Skerrow")]
    assert on_page("Skerrow", sentence.format("Skerrow") + " So did Corrin's rival.", claim) == []


def test_overwritten_words_are_a_mismatch_though_both_sentences_have_them():
    sentence = "The ferry leaves Dunmere at {} and comes back to the quay at {}."
    claim = Claim(sentence.format("dusk", "dawn"), replaces=sentence.format("dawn", "dusk"))
    assert ("dusk", "dawn") in on_page("Ferry", sentence.format("dawn", "dusk"), claim)


def test_a_bare_year_does_not_settle_the_month():
    theirs = "The Act of 1966 made Skerrow a county of Marlund on 1 November."
    claim = Claim("Skerrow became a county of Marlund on 1 October 1966.")
    assert ("1 October 1966", "1 November") in on_page("Marlund", theirs, claim)


def test_in_close_sentences_any_word_may_differ():
    theirs = "At the Tellby festival Emil Harrow, who had sold a painting, played the bass."
    claim = Claim("Emil Harrow played drums at the Tellby festival.")
    assert "drums" in dict(on_page("Tellby", theirs, claim))


def test_names_that_trade_places_differ():
    sentence = "The upper house of Marlund is the {}, and the lower house is the {}."
    claim = Claim(sentence.format("Moot", "Senate"))
    assert ("Moot", "Senate") in on_page("Marlund", sentence.format("Senate", "Moot"), claim)


def test_words_are_swapped_in_their_place_after_the_subject_is_named():
    class Models:
        def rank(self, claim, passages):
            return [0]

        def read(self, pairs):
            self.asked = pairs
            return [Reading(1, 0, 0)]

    claim = Claim("It opened to traffic in 1913.", page="Kessa Bridge")
    passage = Passage("Orvane", 1, "https://wiki.example/?oldid=1", 0, Statement(OPENED.format(1931)), "")
    shortlist, models = prerank(claim, Candidates((passage,), claim.page, {}), ENGLISH), Models()
    swap_features(shortlist, models, models, find_mismatches(shortlist)[0])
    assert [hypothesis for _, hypothesis in models.asked] == ["Kessa Bridge opened to traffic in 1931."]


def test_an_article_that_agrees_weighs_against_a_mismatch():
    alone = mismatches(OPENED.format(1913), OPENED.format(1931))[0]
    backed = mismatches(OPENED.format(1913), OPENED.format(1931), "In 1913 the Kessa Bridge opened.")[0]
    assert alone.features["for_us"] == 0 < backed.features["for_us"]


def test_a_copied_sentence_counts_once():
    (once,) = mismatches(OPENED.format(1913), OPENED.format(1931))
    (copied,) = mismatches(OPENED.format(1913), *[OPENED.format(1931)] * 5)
    assert copied.features == once.features


@pytest.mark.parametrize(
    ("titles", "kept"),
    [({"Persia": "Iran", "Iran": "Iran"}, 0), ({"Persia": "Persis", "Iran": "Iran"}, 1), ({}, 1)],
)
def test_two_names_of_one_article_do_not_differ(titles, kept):
    sentence = "The steamer Aurelia carried salt from Dunmere to {} each spring."
    screened = [Scored(mismatches(sentence.format("Persia"), sentence.format("Iran"))[0], logit=3)]
    assert Cascade(None, None, None, 0, 0).disputed_names(screened) == ["Iran", "Persia"]
    assert (
        len(Cascade(None, None, None, math.inf, math.inf).scored(None, screened, titles, None, None)) == kept
    )


WORDS = [
    "Kessa",
    "Bridge",
    "Voss",
    "opened",
    "not",
    "in",
    "1913",
    "1931",
    "5 km",
    "first",
    "last",
    ",",
    "(",
    "It",
]
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=25).map(lambda words: " ".join(["Tellby", *words]))


@given(SENTENCES, SENTENCES, st.none() | SENTENCES)
def test_any_mismatch_quotes_its_sentences_and_has_the_same_finite_features(claim, evidence, replaces):
    names = mismatches(OPENED.format(1913), OPENED.format(1931))[0].features.keys()
    for mismatch in mismatches(Claim(claim, replaces=replaces), evidence):
        assert mismatch.difference.claim in claim
        assert mismatch.difference.evidence in evidence
        assert mismatch.features.keys() == names
        assert all(map(math.isfinite, mismatch.features.values()))


def test_a_mismatch_travels_to_another_process():
    (mismatch,) = mismatches(
        "The Kessa Bridge was designed by Emil Harrow.", "The Kessa Bridge was designed by Ada Voss."
    )
    copy = pickle.loads(pickle.dumps(mismatch))
    assert copy == mismatch
    assert copy.contrast.ours.agrees(mismatch.contrast.ours)
