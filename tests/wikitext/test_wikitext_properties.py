import re

from hypothesis import given
from hypothesis import strategies as st

from crosscheck.language import ENGLISH
from crosscheck.statements import Claim
from crosscheck.text import tidy
from crosscheck.wikitext import added_claims, page_claims, read_sentences, worded

PIECES = [
    *["{{", "}}", "{{{", "}}}", "[[", "]]", "[", "]", "{|", "|}"],
    *["|", "=", "==", "''", "'''", "<", ">", "*", ":"],
    *["<ref>", "</ref>", "<ref name=a/>", "<!--", "-->", "<nowiki>", "</nowiki>", "<sup>", "</sup>", "<br>"],
    *["<blockquote>", "</blockquote>", "&amp;", "&#0;", "&#xD800;"],
    *["[http://a.example ", "[[File:a|", "[[Tell|"],
    *["{{convert|", "{{age|", "{{coord|", "{{as of|", "{{val|", "{{frac|", "{{dda|", "{{formatnum:", "{{sc|"],
    *["{{Infobox a|", "label1=", "data1=", "name=", "born=", "{{IPAc-en|a}}", "{{x}}", "{{quote|", "{{ubl|"],
    *["{{music|", "{{langx|de|", "{{percentage|", "{{round|", "{{ayd|", "{{age in days|"],
    *["{{IPA|", "1900|2|29|", "{{HMS|", "{{film date|", "disp=out|", "<small>", "<sub>", "{{cn}}", "{{yes}}"],
    *[
        "\n{|\n!Name!!Born\n|-\n|",
        "\n|-\n|",
        "||",
        "\n!",
        "\n|}",
        "rowspan=2|",
        "colspan=2|",
        "{{fs player|name=",
    ],
    *["\n", "\n\n", " ", ". ", ",", "(", ")", '"', "1931", "5", "-", "²", "m", "It is old", "The mill", "é"],
]
markup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
pages = markup | st.text()
words = st.lists(st.sampled_from(["mill", "weir", "tower", "bell", "[[gate]]"]), min_size=1, max_size=4)
paragraphs = words.map(lambda chosen: f"The {' '.join(chosen)} was built in 1887.")


@given(pages)
def test_any_text_gives_tidy_sentences_that_make_claims(page):
    sentences = read_sentences(page)
    for sentence in sentences:
        assert sentence.text == tidy(sentence.text) != ""
        assert not re.search("[\ufdd0-\ufdef]", sentence.text + sentence.section + "".join(sentence.links))
    assert len(page_claims(sentences, "Tell")) <= len(sentences)


@given(st.lists(markup, min_size=3, max_size=3))
def test_a_row_of_a_diff_is_worded_as_the_page_is(parts):
    page = "{{{{Infobox a|office={0}|term_start={1}}}}}\n{{|\n!Name!!{0}\n|-\n|{2}||{1}\n|}}".format(*parts)
    for claim in page_claims(read_sentences(page, "Tell"), "Tell"):
        row = Claim(claim.text, claim.page, kind=claim.kind, subject=claim.subject, field=claim.field)
        assert worded(row).wording == claim.wording


@given(st.permutations(range(5)))
def test_sorting_a_table_adds_nothing(order):
    def table(numbers):
        rows = (
            f"|-\n|{place}||[[Mill {'ABCDE'[n]}]]||{1800 + n}||{n % 2}\n"
            for place, n in enumerate(numbers, 1)
        )
        return f"{{|\n!#!!Name!!Built!!Wheels\n{''.join(rows)}|}}"

    assert len(read_sentences(table(order))) == 10
    assert added_claims(table(range(5)), table(order)) == []


@given(pages, pages)
def test_every_claim_is_a_sentence_of_the_new_page(old, new):
    assert {claim.text for claim in added_claims(old, new)} <= {s.text for s in read_sentences(new)}


@given(pages)
def test_a_page_against_itself_adds_nothing(page):
    assert added_claims(page, page) == []
    assert added_claims(page, "[[Category:Mills]]\n\n" + page) == []


@given(st.lists(markup | paragraphs, max_size=6), st.data())
def test_shuffled_paragraphs_add_nothing(parts, data):
    shuffled = data.draw(st.permutations(parts))
    assert added_claims("\n\n".join(parts), "\n\n".join(shuffled)) == []


@given(st.lists(paragraphs, max_size=6), st.data())
def test_sentences_shuffled_into_one_paragraph_add_nothing(parts, data):
    assert added_claims("\n\n".join(parts), " ".join(data.draw(st.permutations(parts)))) == []


@given(st.lists(paragraphs, min_size=1, max_size=6), st.data())
def test_one_changed_digit_is_one_claim(parts, data):
    changed = list(parts)
    index = data.draw(st.integers(0, len(parts) - 1))
    changed[index] = parts[index].replace("1887", "1897")
    (claim,) = added_claims("\n\n".join(parts), "\n\n".join(changed))
    assert "1897" in claim.text
    assert claim.replaces == claim.text.replace("1897", "1887")


@given(markup)
def test_broken_markup_spares_the_paragraphs_around_it(broken):
    sentences = read_sentences(f"The mill closed.\n\n{broken}\n\nIt is now a [[museum]].<ref>{{{{a}}}}</ref>")
    prose = [sentence.text for sentence in sentences if sentence.kind == "prose"]
    assert (prose[0], prose[-1]) == ("The mill closed.", "It is now a museum.")


@given(pages)
def test_splitting_loses_nothing(text):
    assert " ".join(ENGLISH.split_sentences(text)) == tidy(text)
