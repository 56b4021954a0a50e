"""The articles here are invented."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck import Claim, Difference
from crosscheck.assembly import build_joiner
from crosscheck.settings import FALSE_ALARM_RATES, Settings
from crosscheck.statements import Article
from crosscheck.wikitext import added_claims, page_claims, read_sentences

TITLE = "Ada Voss"
PERSON = """{{Infobox person
| name = Ada Voss
| birth_date = 4 May 1931
| birth_place = Tellby
| death_date = 2 June 2004
}}
'''Ada Voss''' (4 May 1931 – 2 June 2004) was a Marlundish engineer.

== Life ==
Voss was born in Tellby on 4 May 1931. She graduated from the Polytechnic in 1954.
A storm flooded her parents' farm in 1954, and they left for the coast.
"""
SHIP = """{{Infobox ship career
| Ship laid down = 3 March 1913
| Ship launched = 18 February 1915
| Ship commissioned = 9 July 1916
}}
'''SMS ''Marten''''' was a cruiser of the Marlundish navy.

== Construction ==
She was laid down on 3 March 1913, launched on 18 February 1915 and commissioned on 9 July 1916.
"""


def article(wikitext, title=TITLE):
    return Article(title, 7, "https://wiki.example/index.php?oldid=7", tuple(read_sentences(wikitext, title)))


def after_edit(checker, old, new, title=TITLE):
    revision = article(new, title)
    return [each for claim in added_claims(old, new, title) for each in checker.within(claim, revision)]


def standing(checker, wikitext, title=TITLE):
    revision = article(wikitext, title)
    claims = page_claims(revision.statements, title)
    return [each for claim in claims for each in checker.within(claim, revision)]


def test_an_edit_to_the_lead_meets_the_infobox_and_the_body(checker):
    new = PERSON.replace("(4 May 1931", "(4 May 1913")
    (claim,) = added_claims(PERSON, new, TITLE)
    result = checker.check(claim, article(new))
    assert {(each.kind, each.section) for each in result.within} == {("infobox", ""), ("prose", "Life")}
    assert {each.differences for each in result.within} == {(Difference("4 May 1913", "4 May 1931"),)}
    assert {(each.title, each.revision) for each in result.within} == {(TITLE, 7)}
    assert all(each.title != TITLE for each in result.evidence)
    assert len(result.to_dict()["within"]) == 2


def test_a_changed_year_meets_the_field_that_still_has_it(checker):
    old = (
        "{{Infobox bridge\n| opened = 1931\n}}\n'''Otter Bridge''' crosses the Sarn.\n\n"
        "It was begun in 1927 and opened in 1931. It was widened in 1964."
    )
    (found,) = after_edit(checker, old, old.replace("opened in 1931", "opened in 1913"), "Otter Bridge")
    assert (found.text, found.differences) == ("Opened: 1931", (Difference("1913", "1931"),))


def test_the_verdict_and_the_alarm_keep_to_other_pages(checker):
    new = SHIP.replace("launched on 18", "launched on 19")
    (claim,) = added_claims(SHIP, new, "SMS Marten")
    alone, beside = checker.check(claim), checker.check(claim, article(new, "SMS Marten"))
    assert beside.within
    assert not beside.alarm
    assert replace(beside, within=None, timings={}) == replace(alone, timings={})
    assert "within" not in alone.to_dict()
    assert checker.alarm(claim) is None
    assert checker.alarm(claim, article(new, "SMS Marten")).within == beside.within


@pytest.mark.parametrize(
    "new",
    [
        PERSON.replace("4 May 1931", "4 May 1913"),
        PERSON.replace("(4 May 1931", "(May 4, 1931"),
        PERSON.replace("Polytechnic in 1954", "Polytechnic in 1953"),
        PERSON.replace("on 4 May 1931.", "on 4 May 1931 or 9 May 1932."),
        PERSON + "Some sources say that she was born on 9 May 1931.",
    ],
    ids=["every mention", "restyled", "another event of that year", "both values", "sources differ"],
)
def test_a_sound_edit_raises_nothing(checker, new):
    assert after_edit(checker, PERSON, new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("As of 19 May 2021, the lake covered", "As of 5 June 2021, the lake covered"),
        ("the lake covered 4,213 hectares", "the lake covered 4,377 hectares as of 5 June 2021"),
        ("until 25 June 2019", "in 2014–2019"),
    ],
    ids=["a later as-of", "a later figure", "a vaguer date"],
)
def test_an_update_leaves_the_older_statement_true(checker, old, new):
    lead = "As of 19 May 2021, the lake covered the valley. It was closed until 25 June 2019. "
    lead += "Now the lake covered 4,213 hectares.\n\n== History ==\n"
    body = "On 19 May 2021, the lake covered the valley. It was closed until June 2019. "
    body += "As of 2 March 2020 the lake covered 4,213 hectares."
    assert after_edit(checker, lead + body, lead.replace(old, new) + body, "Lake Sarn") == []


def test_an_edit_that_mends_the_odd_value_raises_nothing(checker):
    assert after_edit(checker, PERSON.replace("(4 May 1931", "(4 May 1913"), PERSON) == []


def test_a_standing_disagreement_is_of_its_own_event(checker):
    found = standing(checker, SHIP.replace("launched on 18", "launched on 19"), "SMS Marten")
    assert {each.differences for each in found} == {
        (Difference("19 February 1915", "18 February 1915"),),
        (Difference("18 February 1915", "19 February 1915"),),
    }


def test_a_year_beside_a_day_of_it_does_not_hide_that_day(checker):
    old = SHIP.replace("She was laid", "Named in 1915, she was laid")
    (found,) = after_edit(checker, old, old.replace("launched on 18", "launched on 19"), "SMS Marten")
    assert found.differences == (Difference("19 February 1915", "18 February 1915"),)


def test_an_edit_answers_only_for_the_values_that_it_changes(checker):
    old = SHIP.replace("launched on 18", "launched on 19")
    assert (
        after_edit(checker, old, old.replace("She was laid", "The fast cruiser was laid"), "SMS Marten") == []
    )


def test_a_sentence_that_has_the_fields_figure_as_a_bound_agrees(checker):
    box = "{{Infobox ship characteristics\n| Ship displacement = 2,506 t\n}}\n"
    assert standing(checker, box + "She displaced 2,208 t and up to 2,506 t when full.", "SMS Marten") == []


def test_two_careers_of_one_ship_are_no_disagreement(checker):
    second = "{{Infobox ship career\n| Ship commissioned = 9 July 1921\n}}\n"
    text = SHIP.replace("'''SMS", second + "'''SMS") + "Sold to Norland, she was commissioned on 9 July 1921."
    assert standing(checker, text, "SMS Marten") == []


def test_an_estimate_beside_a_census_is_no_disagreement(checker):
    box = "{{Infobox settlement\n| population_total = 41,236\n| population_as_of = 2010\n}}\n"
    lead = "'''Tellby''' is a town. Its population was estimated at 43,871 in 2019."
    assert standing(checker, box + lead, "Tellby") == []


def test_an_article_that_says_that_sources_differ_gives_both_on_purpose(checker):
    text = SHIP.replace("launched on 18", "launched on 19")
    note = "Sources differ on whether the launch was on 18 February 1915 or 19 February 1915."
    assert standing(checker, text + note, "SMS Marten") == []


def test_a_claim_that_is_not_saved_yet_takes_the_place_of_what_it_replaces(checker):
    old = "Voss was born in Tellby on 4 May 1931."
    claim = Claim(old.replace("1931", "1913"), page=TITLE, replaces=old)
    found = checker.within(claim, article(PERSON))
    assert {each.kind for each in found} == {"infobox", "prose"}
    assert old not in {each.text for each in found}


def test_a_stricter_rate_never_finds_more(checker):
    new = PERSON.replace("in Tellby on 4 May 1931", "in Tellby in 1932")
    found = [
        {each.text for each in after_edit(replace(checker, false_alarm_rate=rate), PERSON, new)}
        for rate in FALSE_ALARM_RATES
    ]
    assert found[0] <= found[1] <= found[2]
    assert found[2]


@settings(max_examples=25)
@given(st.dates(), st.sampled_from(["{day} {month} {year}", "{month} {day}, {year}"]))
def test_one_date_in_any_notation_agrees_with_itself(checker, date, notation):
    parts = {"day": date.day, "month": f"{date:%B}", "year": 1000 + date.year % 1000}
    new = SHIP.replace("18 February 1915", notation.format(**parts), 1)
    new = new.replace("18 February 1915", "{day} {month} {year}".format(**parts))
    assert after_edit(checker, SHIP, new, "SMS Marten") == []


def test_a_sweep_gives_one_conflict_for_a_fact_with_all_its_sides():
    header = "{{| class=wikitable\n! Ship !! Launched\n|-\n"
    row = header + "| [[SMS Marten]] || {}\n|-\n| [[SMS Otter]] || 2 May 1916\n|}}"
    articles = [
        article(SHIP, "SMS Marten"),
        article(row.format("18 February 1915"), "List of cruisers"),
        article(row.format("18 February 1916"), "Marten class"),
    ]
    passages = [each for own in articles for each in own.passages()]
    (conflict,) = build_joiner(Settings()).conflicts("SMS Marten", passages)
    assert sorted((side.passage.title, side.words) for side in conflict.sides) == [
        ("List of cruisers", "18 February 1915"),
        ("Marten class", "18 February 1916"),
        ("SMS Marten", "18 February 1915"),
        ("SMS Marten", "18 February 1915"),
    ]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("She was commissioned into the [[Northern Fleet]] at Tellby on {} 1910.", 0),
        ("The [[Northern Fleet]] was founded at Tellby by royal decree on {} 1910.", 1),
    ],
)
def test_a_sweep_tells_two_ships_own_facts_from_a_fact_that_both_give(sentence, count):
    ships = [
        article(sentence.format(day), title)
        for title, day in [("SMS Marten", "1 May"), ("SMS Otter", "2 May")]
    ]
    passages = [each for own in ships for each in own.passages()]
    assert len(build_joiner(Settings()).conflicts("Northern Fleet", passages)) == count
