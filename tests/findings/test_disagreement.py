"""A finding stands while the articles disagree on the fact, however either was reworded."""

import pytest

from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.quotes import Quote
from crosscheck.language import ENGLISH
from crosscheck.statements import Statement

OURS, THEIRS = "Kessa Bridge", "Orvane"
AROUND = ("Orvane is a river port.", "A ferry ran until 1950.")


def statement(given):
    return Statement(given) if isinstance(given, str) else given


def pair(claim, evidence, ours, theirs):
    return Quote(OURS, statement(claim), ours, ENGLISH), Quote(THEIRS, statement(evidence), theirs, ENGLISH)


def field(label, value, subject=OURS, kind="infobox"):
    wording = f"The {label.lower()} of {subject} is {value}."
    return Statement(f"{label}: {value}", kind=kind, subject=subject, field=label, wording=wording)


def version(quote, *new, beside=AROUND):
    """The quote's article, with `new` in the place of its statement."""
    first, *rest = map(statement, beside)
    return Version(quote.title, [first, *map(statement, new), *rest], [first, quote.statement, *rest])


def unchanged(quote):
    return version(quote, quote.statement)


YEAR = pair(
    "The Kessa Bridge opened in 1913.",
    "The Kessa Bridge has spanned the river since it opened in 1931.",
    "1913",
    "1931",
)
LENGTH = pair("The Kessa Bridge is 412 metres long.", "The Kessa Bridge is 214 metres long.", "412", "214")
NAME = pair(
    "The Kessa Bridge was designed by Ilse Varn.",
    "Tomas Reil designed the Kessa Bridge.",
    "Ilse Varn",
    "Tomas Reil",
)
DENIAL = pair(
    "The Kessa Bridge was not damaged in the flood.", "The Kessa Bridge was damaged in the flood.", "not", ""
)
FIELD = pair(field("Length", "460 m"), "Trams cross the Kessa Bridge, which is 640 m long.", "460 m", "640 m")


@pytest.mark.parametrize(
    ("was", "sentences", "words"),
    [
        (YEAR, [YEAR[0].statement.text], "1913"),
        (YEAR, ["In 1913, the Kessa Bridge was opened to traffic."], "1913"),
        (YEAR, ["Traffic first crossed in 1913."], "1913"),
        (YEAR, ["The Kessa Bridge opened on 4 May 1913."], "4 May 1913"),
        (YEAR, ["Work took six years.", "It opened in 1913.", "The king came."], "1913"),
        (YEAR, ["The Kessa Bridge opened in 1914."], "1914"),
        (YEAR, ["The Kessa Bridge, begun in 1908, opened in 1913."], "1913"),
        (YEAR, ["The Kessa Bridge opened in 1913, and was widened in 1931."], "1913"),
        (YEAR, [], None),
        (YEAR, ["The Kessa Bridge opened in 1931."], None),
        (YEAR, ["It has carried traffic since May 1931."], None),
        (YEAR, ["The Kessa Bridge opened in 1931, though work began in 1913."], None),
        (YEAR, ["The Kessa Bridge opened to great acclaim."], None),
        (YEAR, ["The Kessa Bridge opened in 1931.", "A storm sank two barges in 1913."], None),
        (YEAR, ["The Kessa Bridge opened between the wars.", "A storm sank two barges in 1913."], None),
        (LENGTH, ["The bridge has a length of 412 m."], "412"),
        (LENGTH, ["The Kessa Bridge is 702 feet long."], None),
        (NAME, ["Ilse Varn drew up the plans for the bridge."], "Ilse Varn"),
        (NAME, ["The Kessa Bridge was designed by Tomas Reil."], None),
        (DENIAL, ["The flood never damaged the Kessa Bridge."], "never"),
        (DENIAL, ["The Kessa Bridge was badly damaged in the flood."], None),
    ],
)
def test_either_article_may_be_rewritten(was, sentences, words):
    changed, same = version(was[0], *sentences), unchanged(was[1])
    now, mirrored = find_disagreement([was], changed, same), find_disagreement([was[::-1]], same, changed)
    if words is None:
        assert now == mirrored == []
    else:
        [(ours, theirs)] = now
        assert mirrored == [(theirs, ours)]
        assert ours.statement.text in sentences
        assert words in ours.words


@pytest.mark.parametrize(("ours", "theirs", "stands"), [("1920", "1920", False), ("1931", "1913", True)])
def test_both_articles_may_change(ours, theirs, stands):
    article, other = (
        version(q, q.statement.text.replace(q.words, year))
        for q, year in zip(YEAR, (ours, theirs), strict=True)
    )
    assert bool(find_disagreement([YEAR], article, other)) == stands


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ("The bridge is 640 m (2,100 ft) long.", "640 m"),
        ("At 640 m, it is the greatest work of its day.", "640 m"),
        ("It is 650 m long.", "650 m"),
        ("The bridge is 460 m long.", None),
        ("The bridge is 20 m wide.", None),
        ("Its main span is 200 m long.", None),
        (field("Width", "20 m"), None),
    ],
)
def test_matching_one_statement_does_not_end_what_another_still_says(lead, words):
    article = version(FIELD[0], FIELD[0].statement, beside=[lead])
    other = version(FIELD[1], "Trams cross the Kessa Bridge, which is 460 m long.")
    assert [ours.words for ours, _ in find_disagreement([FIELD], article, other)] == [words] * bool(words)


@pytest.mark.parametrize(
    "sentence",
    ["It was a great work of 1931.", "A barge struck it on 4 May.", "It is a bridge of the 1930s."],
)
def test_a_vaguer_date_is_no_repetition(sentence):
    was = pair(
        field("Opening", "4 May 1931"), "The Kessa Bridge opened on 9 June 1929.", "4 May 1931", "9 June 1929"
    )
    mended = version(was[0], field("Opening", "9 June 1929"), beside=[sentence])
    assert find_disagreement([was], mended, unchanged(was[1])) == []


def test_another_date_in_a_field_is_not_the_one_in_dispute():
    was = pair(field("Opening", "1913"), YEAR[1].statement, "1913", "1931")
    mended = version(was[0], field("Opening", "1931; 1960 (rebuilt)"))
    assert find_disagreement([was], mended, unchanged(was[1])) == []


def test_a_cell_is_not_mistaken_for_another_rows_or_columns():
    was = pair(field("Opening", "1913", kind="table"), YEAR[1].statement, "1913", "1931")
    others = field("Opening", "1913", "Brenna Bridge", "table"), field("Closure", "1977", kind="table")
    assert find_disagreement([was], version(was[0], *others), unchanged(was[1])) == []
    changed = field("Opening", "1914", kind="table")
    [(ours, _)] = find_disagreement([was], version(was[0], *others, changed), unchanged(was[1]))
    assert ours.statement == changed


@pytest.mark.parametrize(
    ("sentence", "is_back"),
    [
        ("The Kessa Bridge opened in 1913.", True),
        ("In 1913 it was opened by the king.", True),
        ("The bridge opened in 1899.", True),
        ("The Kessa Bridge opened in 1931.", False),
        ("The Kessa Bridge was painted in 1913.", False),
        ("The Kessa Bridge was widened in 1960.", False),
        ("A visitor centre opened in 1990.", False),
        ("The Brenna Dam opened in 1958.", False),
    ],
)
def test_only_the_fact_itself_brings_a_disagreement_back(sentence, is_back):
    article = Version(OURS, [Statement(sentence)])
    assert bool(find_disagreement([YEAR], article, unchanged(YEAR[1]), had_ended=True)) == is_back
