"""A finding stands while the two values disagree, however either sentence was reworded."""

import pytest

from crosscheck.statements import Claim, Statement
from crosscheck_bot.standing import Disagreement, Rewrite, still_standing
from crosscheck_bot.walk.edit_checker import changes_fact

AROUND = ("Orvane is a river port.", "A ferry ran until 1950.")
YEAR = Disagreement(
    "The Kessa Bridge opened in 1913.",
    "The Kessa Bridge has spanned the river since it opened in 1931.",
    (("1913", "1931"),),
)
LENGTH = Disagreement(
    "The Kessa Bridge is 412 metres long.", "The Kessa Bridge is 214 metres long.", (("412", "214"),)
)
NAME = Disagreement(
    "The Kessa Bridge was designed by Ilse Varn.",
    "Tomas Reil designed the Kessa Bridge.",
    (("Ilse Varn", "Tomas Reil"),),
)
DENIAL = Disagreement(
    "The Kessa Bridge was not damaged in the flood.",
    "The Kessa Bridge was damaged in the flood.",
    (("not", ""),),
)


def rewrite(old, *new):
    first, last = AROUND
    return Rewrite(*([Statement(text) for text in (first, *each, last)] for each in ([old], new)))


@pytest.mark.parametrize(
    ("was", "sentences", "words"),
    [
        (YEAR, [YEAR.claim], "1913"),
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
    changed, same = rewrite(was.claim, *sentences), Rewrite.unchanged(was.evidence)
    mirrored = Disagreement(was.evidence, was.claim, tuple(pair[::-1] for pair in was.differences))
    now, from_the_other_side = still_standing(was, changed, same), still_standing(mirrored, same, changed)
    if words is None:
        assert (now, from_the_other_side) == (None, None)
    else:
        assert now.claim == from_the_other_side.evidence
        assert now.claim in sentences
        assert words in now.differences[0][0]


@pytest.mark.parametrize(("ours", "theirs", "stands"), [("1920", "1920", False), ("1931", "1913", True)])
def test_both_articles_may_change(ours, theirs, stands):
    article = rewrite(YEAR.claim, YEAR.claim.replace("1913", ours))
    other = rewrite(YEAR.evidence, YEAR.evidence.replace("1931", theirs))
    assert bool(still_standing(YEAR, article, other)) == stands


def test_a_value_that_the_article_gives_twice_stands_until_both_are_gone():
    again = Statement("Since the Kessa Bridge opened in 1913, the town has grown.")
    article = Rewrite([Statement(YEAR.claim), again], [again])
    assert still_standing(YEAR, article, Rewrite.unchanged(YEAR.evidence)).claim == again.text


@pytest.mark.parametrize(
    ("replaces", "is_changed"),
    [
        ("The Kessa Bridge opened in 1931.", True),
        ("The Orvane Bridge opened in 1913.", True),
        ("The Kessa Bridge never opened in 1913.", True),
        ("In 1913 the Kessa Bridge was opened.", False),
        (None, False),
    ],
)
def test_a_changed_fact(replaces, is_changed):
    assert changes_fact(Claim(YEAR.claim, replaces=replaces)) == is_changed
