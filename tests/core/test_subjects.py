"""Edits to articles with links, infoboxes and tables, checked by subject."""

from dataclasses import replace

import pytest
from support.exports import export
from support.linked_wiki import ARTICLES, LINKED_PAGES

from crosscheck import Claim, Verdict
from crosscheck.compare.facts import facts_of
from crosscheck.compare.rules import can_refute
from crosscheck.index.build import index_dumps
from crosscheck.language import ENGLISH
from crosscheck.scoring.subjects import rescaled
from crosscheck.sources.base import Candidates
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.shortlist import prerank
from crosscheck.statements import Passage, Statement
from crosscheck.wikitext import Dialect, added_claims


@pytest.fixture(scope="module")
def linked(checker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("linked")
    (folder / "wiki.xml").write_bytes(export(LINKED_PAGES))
    index_dumps([folder / "wiki.xml"], folder / "index", Dialect())
    return replace(checker, source=LocalIndex(folder / "index"))


@pytest.mark.parametrize("is_told", [True, False], ids=["overwriting", "added"])
@pytest.mark.parametrize(
    ("title", "right", "wrong", "other", "kind"),
    [
        ("MV Aurelia", "17 June 1922", "27 June 1922", "Aurelia-class ferry", "table"),
        ("Aurelia-class ferry", "29 July 1922", "29 May 1922", "MV Borealis", "infobox"),
        ("Edvard Rusk", "12 August 1759", "21 August 1759", "Battle of Skerrow Sound", "infobox"),
    ],
)
def test_a_wrong_value_meets_its_subject_in_another_kind(linked, title, right, wrong, other, kind, is_told):
    (claim,) = added_claims(ARTICLES[title], ARTICLES[title].replace(right, wrong), title)
    result = linked.check(claim if is_told else replace(claim, replaces=None))
    decisive = result.evidence[0]
    assert (result.alarm, decisive.title, decisive.kind) == (True, other, kind)
    assert [(each.claim, each.evidence) for each in decisive.differences] == [(wrong, right)]
    assert decisive.text == f"{decisive.field}: {right}"
    (mended,) = added_claims(ARTICLES[title].replace(right, wrong), ARTICLES[title], title)
    assert linked.check(mended).verdict is not Verdict.REFUTES


@pytest.mark.parametrize("title", ["MV Borealis", "Aurelia-class ferry", "Edvard Rusk"])
def test_sister_subjects_and_other_events_refute_nothing(linked, title):
    claims = linked.claims(title)
    assert claims
    assert [each.text for each in claims if linked.check(each).verdict is Verdict.REFUTES] == []


def test_each_value_has_its_own_event():
    text = "The ferry was laid down in 1913, launched on 18 February 1915 and sold in 1930."
    assert [fact.event[0] for fact in facts_of(Statement(text), text, ENGLISH)] == ["laid", "launch", "sold"]


@pytest.mark.parametrize(
    ("claim", "title", "evidence", "can"),
    [
        ("Edvard Rusk died on 19 May 1780.", "Skerrow", "Edvard Rusk died on 9 May 1780.", True),
        ("Edvard Rusk died on 19 May 1780.", "Edvard, King of Marlund", "He died on 9 May 1216.", False),
        ("Edvard Rusk died on 19 May 1780.", "Skerrow", "Edvard Rusk died on 19 May 1780.", False),
        ("Rusk Tower is 100 m high.", "Rusk Tower", "Rusk Tower is 328 feet high.", False),
        ("Rusk Tower cost US$7 million.", "Rusk Tower", "Rusk Tower cost A$15 million.", False),
        ("Rusk Tower is 100 m high.", "Rusk Tower", "Rusk Tower is not 100 m high.", True),
        ("Skerrow has 900 people.", "Skerrow", "Skerrow had 400 people at the 1950 census.", False),
    ],
)
def test_only_a_different_word_on_the_same_subject_can_refute(claim, title, evidence, can):
    passage = Passage(title, 1, "", 0, Statement(evidence), "")
    shortlist = prerank(Claim(claim), Candidates((passage,), None, {}), ENGLISH)
    assert can_refute(shortlist, shortlist.closest[0]) is can


def test_a_sentence_repeated_but_for_a_value_in_another_notation_alarms(checker):
    class OneSentence:
        def candidates(self, claim):
            passage = Passage("Edvard Rusk", 1, "", 0, Statement("Edvard Rusk was 6 ft 9 in tall."), "")
            return Candidates((passage,), None, {})

        def resolve(self, names):
            return {}

    alone = replace(checker, source=OneSentence())
    assert alone.check("Edvard Rusk was 1.75 m tall.").alarm
    assert alone.check("Edvard Rusk was 2.06 m tall.").verdict is not Verdict.REFUTES


def test_logits_keep_their_order_on_the_calibrated_scale():
    assert rescaled([-3, 0, 1, 2, 5], [(0, -1), (2, 3)]) == pytest.approx([-4, -1, 1, 3, 6])
