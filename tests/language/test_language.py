"""The language as one object: which wikis it serves, how it travels, and whom a pronoun means."""

import pickle
import re

import pytest

from crosscheck import CrosscheckError
from crosscheck.language import ENGLISH, language_for


@pytest.mark.parametrize("code", ["en", "en-GB", "EN_ca", "simple", "en-simple", " en "])
def test_variants_of_english_are_english(code):
    assert language_for(code) is ENGLISH


@pytest.mark.parametrize(
    ("code", "name"),
    [("de", "German"), ("de-CH", "German"), ("zh-Hans", "Chinese"), ("enm", "'enm'"), ("x\ny", "x")],
)
def test_another_language_is_refused_in_one_line_that_names_it(code, name):
    with pytest.raises(CrosscheckError, match=name) as refusal:
        language_for(code)
    assert "\n" not in str(refusal.value)


def test_it_reaches_a_worker_and_a_cache_key_as_its_code():
    assert pickle.loads(pickle.dumps(ENGLISH)) is ENGLISH
    assert repr(ENGLISH) == "Language('en')"


def test_the_words_of_one_property_share_a_stem():
    words = ["long", "Length", "tall", "heights", "born", "birth", "bridge"]
    found = [ENGLISH.property_stem(ENGLISH.stem(word)) for word in words]
    assert found == ["length", "length", "height", "height", "birth", "birth", "bridg"]


def test_ordinals_in_figures():
    numbers = ["1", "2", "3", "4", "11", "12", "21", "100", "113"]
    assert " ".join(map(ENGLISH.ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 21st 100th 113th"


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
    assert ENGLISH.with_subject(text, title, context) == named


@pytest.mark.parametrize(
    ("text", "is_harmless"),
    [
        ("The mill was built[ by Voss] in 1920.", True),
        ("Voss[, who was a smith,] died in 1920.", True),
        ("In 1850, Voss[, who was a smith,] died.", True),
        ("The mill opened in 1850[, and closed in 1920].", True),
        ("The mill was built[ by Voss but demolished] in 1920.", False),
        ("The mill opened[ near Tellby before closing] in 1920.", False),
        ("Voss married Ada[, who died,] in 1920.", False),
        ("In 1850,[ the mill opened, and in 1920,] it closed.", False),
    ],
)
def test_a_cut_that_gives_a_year_to_another_verb_is_more_than_a_shortening(text, is_harmless):
    old, new = re.sub(r"[][]", "", text), re.sub(r"\[.*\]", "", text)
    assert ENGLISH.is_shortened(old, new) is is_harmless
