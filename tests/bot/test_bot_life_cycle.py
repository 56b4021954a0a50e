"""Whatever editors do, and wherever the bot is killed: after a whole run, every published status is true."""

import re
import shutil
from contextlib import suppress
from itertools import count, product

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from memory_wiki import ARCHIVE, WORKLIST, Killed, MemoryBot

from crosscheck.findings import Database, open_findings
from crosscheck_bot.state import HOUR

ARTICLES = (
    "{{Infobox bridge\n| length = 640 m\n}}\nThe Kessa Bridge is 640 m long. It was painted in 1988.\n\n"
    "== History ==\nThe Kessa Bridge opened in 1931.",
    "Tellby is a city.\n\n== Crossings ==\nThe Kessa Bridge has a length of 640 m. "
    "The Kessa Bridge opened in 1931. A storm sank two barges in 1950.",
)
FACTS = {"length": ("640 m", "460 m", "500 m"), "year": ("1931", "1913", "1899")}
REWORDINGS = (("Bridge opened in", "Bridge was opened to traffic in"), ("is a city", "is a large city"))
LINKS = {"fixed": "Mark as fixed", "false alarm": "Report a false alarm", "open": "Take the mark back"}
LIVING = "\n\n[[Category:Living people]]"
articles, anything = st.sampled_from([0, 1]), st.integers(0, 5)


def pick(items, number):
    return items[number % len(items)] if items else None


class Life(RuleBasedStateMachine):
    """What is true is worked out from the articles' text and the marks made, never from the database."""

    def __init__(self, folder):
        super().__init__()
        self.bot = MemoryBot(f"sqlite:///{folder}/bot.sqlite")
        # While one is open, SQLite does not write its log back after every transaction.
        self.connection = self.bot.database.engine.connect()
        self.bot.database.migrate()
        self.connection.exec_driver_sql("SELECT * FROM state").all()
        self.wiki, self.titles = self.bot.wiki, ["Kessa Bridge", "Tellby"]
        self.facts, self.marks, self.talk_pages, self.moves = {}, {}, {}, count(2)
        self.pairs, self.living, self.was_living = {}, set(), False
        for title, text in zip(self.titles, ARTICLES, strict=True):
            self.wiki.edit(title, text)

    def state(self):
        return self.wiki.now, set(self.wiki.deleted)

    def values(self, article, fact):
        return list(re.finditer("|".join(FACTS[fact]), self.wiki.text(self.titles[article])))

    def truth(self, token):
        mark = self.marks.get(token)
        if any(self.titles[article] in self.wiki.deleted for article in self.pairs[token]):
            return "withdrawn"
        if mark == "false alarm":
            return mark
        values = (self.values(article, self.facts[token]) for article in self.pairs[token])
        if any(ours[0] != theirs[0] for ours, theirs in product(*values)):
            return "open"
        return "fixed" if mark == "fixed" else "resolved"

    def note_the_living(self, *tokens):
        """Once the bot has had the chance to see the category, a finding is never quoted again."""
        for token in tokens:
            texts = (self.wiki.text(self.titles[article]) for article in self.pairs[token])
            if self.truth(token) != "withdrawn" and any(LIVING.strip() in text for text in texts):
                self.living.add(token)

    def reports(self):
        """The page, the text and the status of every report on the wiki, with its token."""
        found = []
        for title in self.wiki.pages:
            text = self.wiki.text(title)
            blocks = re.finditer(r'crosscheck-(\w+)-0".*\n.*\n\* Status: ([^<\n]*).*\n.*', text)
            rows = re.finditer(r'\|- id="crosscheck-(\w+)".*\n.*\n\| (.*)', text)
            found += [(each[1], title, each[0], each[2].strip(' "')) for each in (*blocks, *rows)]
        return found

    @initialize(fact=st.sampled_from(list(FACTS)), is_strong=st.booleans(), is_within=st.booleans())
    def begin_with_a_report(self, fact, is_strong, is_within):
        self.edit(0, fact, 0, 1, is_strong, is_within)
        self.report()

    @rule(
        article=articles,
        fact=st.sampled_from(list(FACTS)),
        place=anything,
        value=anything,
        is_strong=st.booleans(),
        is_within=st.booleans(),
    )
    def edit(self, article, fact, place, value, is_strong, is_within):
        old, new = pick(self.values(article, fact), place), pick(FACTS[fact], value)
        if old and old[0] != new:
            revision = self.wiki.edit(
                self.titles[article], old.string[: old.start()] + new + old.string[old.end() :]
            )
            other = article if is_within and len(self.values(article, fact)) > 1 else 1 - article
            if rival := next((each[0] for each in self.values(other, fact) if each[0] != new), None):
                token = self.bot.find(revision, new, self.titles[other], rival, is_strong=is_strong)
                self.facts[token], self.pairs[token] = fact, (article, other)
                self.note_the_living(token)

    @rule(article=articles, change=st.sampled_from(["undo", "blank", "reword", "move", "delete", "living"]))
    def disturb(self, article, change):
        title, text = self.titles[article], self.wiki.text(self.titles[article])
        if title in self.wiki.deleted:
            self.wiki.restore(title)
        elif change == "delete":
            self.wiki.delete(title)
        elif change == "move":
            self.titles[article] = f"{title.partition(' (')[0]} ({next(self.moves)})"
            self.wiki.move(title, self.titles[article])
        elif change == "undo" or not text:
            if len(self.wiki.pages[title].revisions) > 1:
                self.wiki.undo(title)
        elif change == "living":
            self.was_living = True
            self.wiki.edit(title, text + LIVING)
        elif change == "blank":
            self.wiki.edit(title, "")
        else:
            for old, new in REWORDINGS:
                text = text.replace(old, new) if old in text else text.replace(new, old)
            self.wiki.edit(title, text)

    @rule(which=anything, mark=st.sampled_from(list(LINKS)), how=st.sampled_from(["link", "typed", "quoted"]))
    def mark(self, which, mark, how):
        token, title, text, status = pick(self.reports(), which) or (None,) * 4
        if token and how == "link" and LINKS[mark] in text:
            self.wiki.follow(text, LINKS[mark])
        elif token and how != "link" and status != mark:
            typed = f'"{mark}"' if how == "quoted" else mark
            comment = ".*" if how == "quoted" else r"[^<\n]*"
            new = re.sub(rf"(\* Status: ){comment}|(\n\| )[^<\n]*$", rf"\1\2{typed} ", text, count=1)
            self.wiki.replace(title, text, new)
        else:
            return
        self.marks[token] = mark

    @rule(
        which=anything,
        words=st.sampled_from(["Done some digging: still wrong.", "False alarm or not?", "Fixed."]),
    )
    def reply(self, which, words):
        if title := pick([title for _, title, *_ in self.reports() if title.startswith("Talk:")], which):
            self.wiki.edit(title, f"{self.wiki.text(title)}\n:{words} [[User:Editor|Editor]]")

    @precondition(lambda self: self.reported != self.state())
    @rule(steps=st.integers(0, 60))
    def kill(self, steps):
        self.wiki.steps_left = steps
        with suppress(Killed):
            self.bot.report()
        self.wiki.steps_left = None

    @precondition(lambda self: self.reported == self.state() and not (self.wiki.deleted or self.was_living))
    @rule(article=articles)
    def revert_just_before_a_report(self, article):
        def shown():
            return {
                (token, title, status)
                for token, title, _, status in self.reports()
                if article in self.pairs[token] and self.marks.get(token) != "false alarm"
            }

        if len(self.wiki.pages[self.titles[article]].revisions) > 1:
            before = shown()
            self.wiki.undo(self.titles[article])
            self.bot.report(settle=HOUR)
            assert shown() == before
            self.check_the_service()
            self.reported = None

    @precondition(lambda self: self.reported != self.state())
    @rule(settle=st.sampled_from([0, HOUR]))
    def report(self, settle=0):
        self.wiki.now += settle
        self.bot.report(settle=settle)
        self.reported = self.state()
        self.note_the_living(*self.facts)
        reports, stored = self.reports(), self.bot.findings()
        for token, title, text, status in reports:
            is_elsewhere = status == "on a talk page" and stored[token].talk_url
            is_repeated = status == "duplicate" and self.truth(token) == "open"
            assert status == self.truth(token) or (title == ARCHIVE and (is_elsewhere or is_repeated))
            assert title != WORKLIST or status == "open"
            assert ("still differ" in text) == (status == "open" and self.marks.get(token) == "fixed")
            standing = {each[0] for article in (0, 1) for each in self.values(article, self.facts[token])}
            quoted = re.findall(r"'''(\d+(?: m)?)'''", text)
            is_quoted = status == "open" and not stored[token].is_living
            assert len(set(quoted) & standing) == 2 * is_quoted == len(quoted)
        places = [token for token, *_, status in reports if status != "on a talk page"]
        assert len(places) == len(set(places))
        for title in {title for _, title, *_ in reports if title.startswith("Talk:")}:
            for section in self.wiki.text(title).split("\n== "):
                assert ("'''Resolved." in section) == bool(re.search(r'Status: "?(resolved|fixed)', section))
        assert self.check_the_service() <= set(places)

    def check_the_service(self):
        """Gives the tokens of what it lists."""
        public = {each["id"]: each for each in open_findings(self.bot.database).findings}
        stored = self.bot.findings()
        for token, finding in stored.items():
            assert (finding.id in public or finding.status == "duplicate") == (self.truth(token) == "open")
            assert (token in self.living) <= finding.is_living <= self.was_living
            assert finding.id not in public or (public[finding.id]["claim"] is None) == finding.is_living
        return {token for token, finding in stored.items() if finding.id in public}

    def teardown(self):
        self.report()
        assert set(self.bot.report()) <= {"exposed"}
        self.connection.close()


def test_every_published_status_is_true(tmp_path_factory):
    empty = tmp_path_factory.mktemp("empty")
    Database(f"sqlite:///{empty}/bot.sqlite").migrate()

    def life():
        return Life(shutil.copytree(empty, tmp_path_factory.mktemp("life"), dirs_exist_ok=True))

    # Shrinking a failure would take minutes, and 25 steps can be read as they are.
    limits = settings(
        max_examples=10,
        stateful_step_count=25,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(life, settings=limits)
