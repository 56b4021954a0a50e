"""Text as people paste it. Every text here is invented."""

import textwrap

import pytest

from crosscheck.wikitext import clean_pasted, pasted_statements, read_sentences, unread_pasted

CLEAN = [
    "Marlund lies on the Sarn Sea.",
    "Its capital is Port Ste. Anne, which Ada Voss founded on 4 May 1884 with 1,200 settlers.",
    "The Kessa Bridge opened in 1931.",
]
A, B, C = CLEAN
PASTED = {
    "clean": f"{A} {B} {C}",
    "numbers": f"{A}[5] {B}[6][17] {C}[8]",
    "no space": f"{A}[5]{B}[6]{C}",
    "letters": f"{A}[a] {B}[note 2] {C}[nb 1]",
    "inside": f"{A} {B} {C}".replace("Marlund", "Marlund[b]")
    .replace("Anne,", "Anne,[3]")
    .replace("1884", "1884[4]"),
    "after a word": f"{A.replace('lies', 'lies[3]')} {B} {C}",
    "pages": f"{A}[5]:\u200a12–13\u200a {B}[6]: 4 {C}",
    "tags": f"{A}[citation needed] {B}[when?][dubious – discuss] {C}[better source needed]",
    "edit links": f"Geography[edit]\n{A} {B}\nRoads and bridges [ edit | edit source ]\n{C}",
    "edit links in one line": f"Geography[edit]{A} {B}[2] Transport[edit] {C}",
    "headings": f"Geography\n{A} {B}\nRoads and bridges\n{C}",
    "crlf": f"\ufeffGeography\r\n\r\n{A}\r\n{B}\r\n\r\n{C}\r\n",
    "bullets": f"• {A}\n• {B}\n• {C}",
    "numbered": f"1. {A}\n2. {B}\n3. {C}",
    "wikitext": f"== Geography ==\n'''Marlund''' lies on the [[Sarn Sea]].<ref>A.</ref> {B}{{{{cn}}}}\n\n{C}",
    **{f"wrapped at {width}": textwrap.fill(f"{A}[5] {B} {C}", width) for width in range(24, 100, 3)},
}


@pytest.mark.parametrize("name", PASTED)
def test_pasted_text_gives_the_sentences_of_clean_text(name):
    assert [each.text for each in pasted_statements(PASTED[name])] == CLEAN
    assert clean_pasted(PASTED[name]) == " ".join(CLEAN)


def test_list_lines_are_not_glued_to_the_next_sentence():
    found = pasted_statements(f"Towns:\nTellby has 900 people\nCorrin has 40 people\n{A}")
    assert [each.text for each in found] == ["Towns:", "Tellby has 900 people", "Corrin has 40 people", A]


def test_headings_and_marks_say_where_a_sentence_stood():
    found = pasted_statements(f"History[edit]\n{A}[1] {C}[citation needed]", "Marlund")
    assert [(each.section, each.subject, each.cited) for each in found] == [
        ("History", "Marlund", True),
        ("History", "Marlund", False),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The array x[1] holds the vowel [a] and [H2O].",
        'She wrote "it is old [sic]" in 1900.',
        "It is 5' 3'' tall, and 2 < 3 = true.",
        "Population (2011): 1,200; 1,450",
        "* is a sign.",
    ],
)
def test_a_clean_sentence_is_left_alone(sentence):
    assert clean_pasted(sentence) == sentence
    for each in read_sentences(sentence):
        assert clean_pasted(each.text) == each.text


def test_what_is_left_out_is_named():
    text = f"It has {{{{towers|3}}}} towers. {C}\n== Notes ==\n{A}"
    assert [each.text for each in pasted_statements(text)] == [C]
    assert unread_pasted(text) == ["It has … towers.", A]


def test_a_claim_that_cannot_be_rendered_is_not_cut_down():
    claim = "It is old. It has {{Marlund population}} people."
    assert clean_pasted(claim) == claim
