"""An index and an aggregation that an earlier release wrote."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from crosscheck import Claim, Settings, Verdict, build_checker
from crosscheck.index.build import index_dumps
from crosscheck.index.entries import update_index
from crosscheck.sources.local import LocalIndex
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import Dialect

HERE = Path(__file__).parent


@pytest.fixture
def index(tmp_path):
    return shutil.copytree(HERE / "index-1", tmp_path / "index")


def test_an_index_of_format_1_opens_whole(index, caplog):
    article = LocalIndex(index).article("Old Mill")
    assert (article.title, article.revision) == ("Tell Mill", 7)
    assert [(each.kind, each.field, each.text, each.links) for each in article.statements] == [
        ("infobox", None, "Tell Mill was built in 1800.", ()),
        ("prose", None, "Tell Mill is a mill in Tellby.", ("Tellby",)),
        ("prose", None, "It closed in 1931.", ()),
    ]
    assert caplog.messages == [
        f"The index has no tables. To add them, run: crosscheck index DUMP --index {index}"
    ]


def test_an_index_of_format_1_answers(index, checker):
    result = replace(checker, source=LocalIndex(index)).check(
        Claim("Tell Mill was built in 1880.", page="Tellby")
    )
    decisive = result.evidence[0]
    assert (result.alarm, decisive.kind, decisive.field, decisive.cited) == (True, "infobox", None, None)


def test_it_takes_updates_and_gains_tables_when_indexed_again(index, caplog):
    update_index(index, [Page(2, "Tellby", 0, 9, text="Tellby has a mill.", saved_at=2e9)], "", Dialect())
    assert LocalIndex(index).titles() == ["Tell Mill", "Tellby"]
    assert len(caplog.messages) == 1
    index_dumps([HERE / "wiki.xml"], index, Dialect())
    fields = [each.text for each in LocalIndex(index).article("Tell Mill").statements if each.field]
    assert fields == ["Built: 1800", "Fitted: 4 May 1822"]
    assert len(caplog.messages) == 1


def test_an_aggregation_of_format_2_checks(models):
    checker = build_checker(Settings(models=models, aggregation=HERE / "aggregation-2"))
    wrong, right = (checker.check(f"The Kessa Bridge opened in {year}.") for year in (1913, 1931))
    assert (wrong.alarm, right.alarm, right.verdict) == (True, False, Verdict.SUPPORTS)
