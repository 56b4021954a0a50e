"""Dates, quantities and names compare as values."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck.language import ENGLISH, Name, Quantity

PAIRS = tomllib.loads(Path(__file__).with_name("values.toml").read_text(encoding="utf-8"))


def pairs(relation):
    return [line.split(" | ") for lines in PAIRS[relation].values() for line in lines.splitlines()]


def value(words):
    (slot,) = ENGLISH.parse(f"it was {words} then").slots
    return slot


def values(text):
    parsed = ENGLISH.parse(text)
    return [f"{type(slot.value).__name__[0]}:{parsed.quote(slot)}" for slot in parsed.slots]


@pytest.mark.parametrize(("one", "other"), pairs("agree"))
def test_these_agree(one, other):
    assert one != other
    assert value(one).agrees(value(other))
    assert value(other).agrees(value(one))


@pytest.mark.parametrize(("one", "other"), pairs("differ"))
def test_these_differ(one, other):
    assert value(one).comparable(value(other))
    assert not value(one).agrees(value(other))
    assert not value(other).agrees(value(one))


@pytest.mark.parametrize(("one", "other"), pairs("incomparable"))
def test_these_are_not_compared(one, other):
    assert not value(one).comparable(value(other))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 1942 troops landed.", ["D:1942"]),
        ("It won the 1950 elections.", ["D:1950"]),
        ("Between 1914 and 1918 troops held it.", ["D:1914", "D:1918"]),
        ("It cost $5 in 2019 dollars.", ["Q:$5", "D:2019"]),
        ("The population of Tellby is 1850.", ["N:Tellby", "Q:1850"]),
        ("Population: 1850", ["Q:1850"]),
        ("On 4 May, 1500 men attacked.", ["D:4 May", "Q:1500"]),
        ("In May 300 ships sailed.", ["D:May", "Q:300"]),
        ("In May 20 ships sailed.", ["D:May", "Q:20"]),
        ("It had 12 155 mm guns.", ["Q:12", "Q:155 mm"]),
        ("It had twenty six-inch guns.", ["Q:twenty", "Q:six-inch"]),
        ("It had 8 inch and 20 mm guns.", ["Q:8 inch", "Q:20 mm"]),
        ("It sank 12 in 1942.", ["Q:12", "D:1942"]),
        ("They lost 1–3 at home.", ["Q:1", "Q:3"]),
        ("It grew from 40 to 50 km.", ["Q:40", "Q:50 km"]),
        ("A third attack came in the second half.", ["Q:third", "Q:second"]),
        ("No one saw one of them.", []),
        ("Ada June led the Long March.", ["N:Ada June", "N:Long March"]),
        ("Twenty-five men left.", ["Q:Twenty-five"]),
        ("It joined the 1st and 2nd Battalions.", ["N:1st", "N:2nd Battalions"]),
        ("He was the 35th President.", ["Q:35th", "N:President"]),
        ("It gave the RAF 12 aircraft.", ["N:RAF", "Q:12"]),
        ("It kept the original 1908 plans.", ["D:1908"]),
        ("It fired 1153 rockets.", ["Q:1153"]),
        ("The casualties of 1944 Tellby fire rose.", ["D:1944", "N:Tellby"]),
        ("It won 3 vs 2.", ["Q:3", "Q:2"]),
        ("It landed 600 Marines.", ["Q:600", "N:Marines"]),
        ("Five T-34s met 40 Commando.", ["Q:Five", "N:T-34s", "N:40 Commando"]),
        ("It reached No. 5 in 1960.", ["Q:5", "D:1960"]),
        ("It stood in the 18th and 19th centuries.", ["D:18th", "D:19th centuries"]),
        ("It fell in 5708 AM.", []),
        ("It fell on 18 Brumaire.", []),
        ("It fell in 170 BE.", []),
    ],
)
def test_what_a_sentence_holds(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "held", "lacking"),
    [
        ("It lasted from 28 December to 3 January 1943.", "28 December 1942", "28 December 1944"),
        ("It lasted May–June 1940.", "May 1940", "May 1941"),
        ("He reigned 1914–18.", "in 1918", "in 1916"),
        ("He lived 100–44 BC.", "100 BC", "AD 100"),
        ("It grew from 40 to 50 km.", "40 km", "45 km"),
    ],
)
def test_one_end_of_a_range_completes_the_other(text, held, lacking):
    assert ENGLISH.parse(text).holds(value(held))
    assert not ENGLISH.parse(text).holds(value(lacking))


def test_the_start_of_one_span_is_not_the_end_of_another():
    earlier, later = ENGLISH.parse("It ran 1910–14."), ENGLISH.parse("It ran 1914–18.")
    assert not any(map(earlier.holds, later.slots))


@pytest.mark.parametrize(
    ("text", "other"), [("over 5 miles (8.0 km)", "12 km"), ("2 km (1 mi)", "1.24 miles")]
)
def test_a_conversion_is_as_rough_as_its_original(text, other):
    assert [slot.agrees(value(other)) for slot in ENGLISH.parse(text).slots] == [True, True]


def test_a_wrong_conversion_stands_alone():
    assert [slot.agrees(value("8 km")) for slot in ENGLISH.parse("5 miles (18 km)").slots] == [True, False]


def test_a_sentence_spells_a_name_in_any_of_its_forms():
    parsed = ENGLISH.parse("French and Australian ships met the Second Fleet.")
    spelt = [
        word for word in ("France", "Australia", "Austria", "2", "3") if parsed.spells(ENGLISH.stem(word))
    ]
    assert spelt == ["France", "Australia", "2"]


PIECES = """1931 1500 May Oct 4 12 000 0 – -
− / , . : ( ) [ O.S. million hundred two half a third of and to km
in ft ° C BC AH AD $ £ m about over Voss U No. nd Division not ½ ' " ± ×10 ⁶ per century s İ ſ ٣"""
PIECE = st.sampled_from([*PIECES.split(), *[" "] * 30])


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text() | st.lists(PIECE, max_size=14).map("".join) | st.lists(PIECE, max_size=9).map(" ".join))
def test_every_value_lies_in_its_text_and_agrees_with_itself(text):
    slots = ENGLISH.parse(text).slots
    for slot in slots:
        assert 0 <= slot.start < slot.end <= len(text)
        assert slot.agrees(slot)
        assert isinstance(slot.value, Name) or ENGLISH.may_have_figure(text)
        assert not isinstance(slot.value, Quantity) or slot.value.low <= slot.value.high
        assert all(slot.agrees(other) == other.agrees(slot) for other in slots)


@settings(derandomize=True, deadline=None)
@given(st.integers(3000, 10**12), st.sampled_from([",", " ", ""]))
def test_grouping_does_not_change_a_number(number, separator):
    assert value(f"{number:,}".replace(",", separator)).value.amount == number


@pytest.mark.parametrize(
    ("ours", "theirs", "worded"),
    [
        ("₹300 crore", "₹3 billion", "₹3 billion"),
        ("–10 °C", "14 °F", "14 °F"),
        ("1592", "1000 AH", "1000 AH"),
        ("21 June [O.S. 9 June] 1860", "9 June 1860", "9 June 1860"),
        ("4 May 1931", "1931", "4 May 1931"),
        ("1931", "4 May 1931", "1931"),
        ("the 1930s", "1931", "the 1930s"),
        ("over 5,000", "5,600", "over 5,000"),
        ("5,600", "over 5,000", "5,600"),
        ("40 to 90 km", "45 km", "40 to 90 km"),
        ("412 km", "412 miles", "412 km"),
    ],
)
def test_a_value_takes_the_words_of_its_equal_and_no_others(ours, theirs, worded):
    assert ENGLISH.parse(f"It was {ours}.").worded_as(ENGLISH.parse(f"So {theirs}!")) == f"It was {worded}."
