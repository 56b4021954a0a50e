import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.language import ENGLISH
from crosscheck.sources.mentions import MAX_GUESSES, by_promise, title_guesses
from crosscheck.statements import Claim


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("It was built by Ada R. Voss in 1931.", "Ada R. Voss"),
        ("He signed the Treaty of Dunmere.", "Treaty of Dunmere"),
        ("The Salt Road is an opera.", "The Salt Road"),
        ("It closed during World War I.", "World War I"),
        ("It was sold to Henrik Dahlby Jr.", "Henrik Dahlby Jr."),
        ("Tellby’s trams are yellow.", "Tellby"),
        ("It began in the Nine Years’ War.", "Nine Years' War"),
        ("It is a Tellby-based firm.", "Tellby"),
        ("Vell (painter) was born there.", "Vell (painter)"),
        ("She was born in Corrin, Marlund.", "Corrin, Marlund"),
        ("It is a steel arch bridge.", "arch bridge"),
        ("It is written in C++.", "C++"),
    ],
)
def test_a_title_is_guessed(text, title):
    assert title in title_guesses(Claim(text), ENGLISH)


def test_a_list_of_names_does_not_push_out_a_long_one():
    towns = ", ".join(f"Town{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    assert "Great Flood of Tellby" in title_guesses(
        Claim(f"It hit {towns} in the Great Flood of Tellby."), ENGLISH
    )


@given(st.text(max_size=300))
def test_links_come_first_and_guesses_fit_one_request(text):
    guesses = title_guesses(Claim(f"Tellby {text}", links=("Orvane",)), ENGLISH)
    assert guesses[0] == "Orvane"
    assert len(set(guesses)) == len(guesses) <= MAX_GUESSES


def test_whole_names_come_before_their_parts():
    names = ["Tellby", "Cathedral", "Tellby Cathedral", "Tell", "Orvane"]
    assert by_promise(names, links=["Orvane"]) == [
        "Orvane",
        "Tellby Cathedral",
        "Tell",
        "Tellby",
        "Cathedral",
    ]
