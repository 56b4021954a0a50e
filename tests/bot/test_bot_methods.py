"""A paper's method in the bot: a dry run on the live wiki, and nothing more."""

from dataclasses import replace

from bot_rig import TOWER

from crosscheck.assembly import checker_on
from crosscheck.methods.calibration import Calibration

GPLSI = ("--method", "gplsi", "--spacy-model", "en_core_web_sm")


def test_a_papers_findings_are_shown_and_never_posted(bot, admin, wiki, monkeypatch):
    def calibrated(source, settings):
        checker = checker_on(source, settings)
        calibration = Calibration(flags="", sentences=0, thresholds={0.005: 0.5, 0.001: 0.5})
        return replace(checker, method=replace(checker.method, calibration=calibration))

    monkeypatch.setattr("crosscheck_bot.walk.worker.checker_on", calibrated)
    admin.replace(*TOWER.wrong)
    bot.walk(*GPLSI)
    assert bot.findings("page", "status") == [(TOWER.page, "open")]
    assert TOWER.wrong_year in bot("report", "--settle", 0, "--method", "gplsi").stdout
    for post in ("userspace", "talk"):
        assert "never posted" in bot("report", "--post", post, "--settle", 0, status=1).stderr
    assert not wiki.bot_edits()


def test_a_database_keeps_to_one_method(bot, admin):
    bot.walk()
    assert "its own --db" in bot("run", "--once", *GPLSI, status=1).stderr
    assert "never posted" in bot("report", "--post", "talk", "--method", "gplsi", status=1).stderr
