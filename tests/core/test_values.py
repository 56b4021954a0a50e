"""Dates, quantities and names compare as values, and pronouns find their subject."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.language.parsing import parse
from crosscheck.language.subject import with_subject


def value(words):
    (slot,) = parse(f"it was {words} then").slots
    return slot


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.2 million", "1,214,000"),
        ("412 km", "256 miles"),
        ("2,184 m", "7,165 feet"),
        ("about 300", "310"),
        ("more than 5,000", "5,600"),
        ("more than 5,000", "over 5,200"),
        ("40 to 50 km", "45 km"),
        ("twenty-three", "23"),
        ("two million", "2,000,000"),
        ("a third", "a third"),
        ("46 percent", "46%"),
        ("third", "3rd"),
        ("21:44", "9:44"),
        ("9:44", "09:44:30"),
        ("in 1931", "on 4 May 1931"),
        ("May 4, 1931", "4 May 1931"),
        ("1931-05-04", "4 May 1931"),
        ("the 1930s", "in 1931"),
        ("the 20th century", "in 1931"),
        ("c. 500 BC", "505 BC"),
        ("Voss", "Ada R. Voss"),
        ("UN", "United Nations"),
        ("Faeroes", "Faroes"),
    ],
)
def test_these_agree(one, other):
    assert value(one).agrees(value(other))
    assert value(other).agrees(value(one))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.2 million", "1,414,000"),
        ("412 km", "412 miles"),
        ("about 300", "400"),
        ("more than 5,000", "3,600"),
        ("more than 5,000", "over 8,000"),
        ("up to 50", "up to 80"),
        ("around 197 AD", "179 AD"),
        ("41", "42"),
        ("21:44", "21:45"),
        ("in 1913", "in 1931"),
        ("4 May 1931", "5 May 1931"),
        ("4 May 1931", "June 1931"),
        ("the 1930s", "in 1941"),
        ("609 BC", "605 BC"),
        ("44 BC", "44 AD"),
        ("Ada Voss", "Emil Voss"),
        ("Henry VII", "Henry VIII"),
    ],
)
def test_these_differ(one, other):
    assert value(one).comparable(value(other))
    assert not value(one).agrees(value(other))


@pytest.mark.parametrize(("one", "other"), [("412 km", "412 kg"), ("1500 m", "in 1500"), ("5%", "five")])
def test_these_measure_different_things(one, other):
    assert not value(one).comparable(value(other))


@pytest.mark.parametrize(
    ("text", "title", "context", "named"),
    [
        ("It opened in 1931.", "Kessa Bridge", None, "Kessa Bridge opened in 1931."),
        ("The city has a port.", "Dunmere (port)", None, "Dunmere has a port."),
        ("Her father was a smith.", "Ada Voss", "Voss grew up there.", "Ada Voss's father was a smith."),
        ("He died in 1951.", "Ada Voss", "Emil Harrow was a painter.", "Emil Harrow died in 1951."),
        ("In 1908, she graduated.", "Ada Voss", None, "In 1908, Ada Voss graduated."),
        ("It is said that elk swim.", "Lake Ister", None, "It is said that elk swim."),
        ("It opened in 1931.", None, None, "It opened in 1931."),
    ],
)
def test_the_subject_is_named(text, title, context, named):
    assert with_subject(text, title, context) == named


PIECES = [
    "1931",
    "May",
    "4",
    "–",
    ",",
    " ",
    " ",
    "million",
    "km",
    "BC",
    "$",
    "about ",
    "Voss",
    "not",
    "½",
    "0",
    ".",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_every_value_lies_in_its_text_and_agrees_with_itself(text):
    for slot in parse(text).slots:
        assert 0 <= slot.start < slot.end <= len(text)
        assert slot.agrees(slot)


def test_a_time_of_day_is_no_count():
    assert not value("21:44").comparable(value("21"))
