"""A wiki in memory, behind the real client, and the report run on it. Its articles are invented."""

import re
import time
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import parse_qs, urlsplit

from crosscheck.findings import Database
from crosscheck.findings.alarms import finding_for
from crosscheck.findings.audit import make_due
from crosscheck.findings.tables import Finding
from crosscheck.results import Difference, Evidence
from crosscheck.times import iso_time
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect, read_sentences, redirect_target
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.reporter import Policy, report
from crosscheck_bot.wiki.account import Account
from crosscheck_bot.wiki.editor import ConflictError, Editor

BOT = "CheckBot"
WORKLIST = f"User:{BOT}/Worklist"
ARCHIVE = f"{WORKLIST}/Archive 1"
NAMESPACES = {"Talk": 1, "User": 2, "User talk": 3}
NO_CAPS = Caps(999, 999, 999)


class Killed(BaseException):
    pass


@dataclass
class Saved:
    id: int
    parent: int
    text: str | None
    user: str
    at: float
    tags: tuple = ()
    summary: str = ""


@dataclass(eq=False)
class Stored:
    id: int
    title: str
    revisions: list[Saved] = field(default_factory=list)


class MemoryWiki:
    """Answers as `ActionApi` does. After `steps_left` requests and saves, the bot is killed."""

    url, user_agent = "https://wiki.example/w/api.php", "Test"

    def __init__(self):
        self.pages, self.deleted = {}, {}
        self.now, self.ids, self.steps_left = time.time(), count(1000), None

    def text(self, title):
        return self.pages[title].revisions[-1].text if title in self.pages else ""

    def edit(self, title, text, user="Editor", tags=(), summary=""):
        page = self.pages.setdefault(title, Stored(next(self.ids), title))
        self.now += 1
        parent = page.revisions[-1].id if page.revisions else 0
        page.revisions.append(Saved(next(self.ids), parent, text.rstrip(), user, self.now, tags, summary))
        return page.revisions[-1].id

    def replace(self, title, old, new):
        assert old in self.text(title), self.text(title)
        return self.edit(title, self.text(title).replace(old, new, 1))

    def undo(self, title):
        return self.edit(title, self.pages[title].revisions[-2].text, tags=("mw-undo",))

    def move(self, old, new):
        for prefix in ("", "Talk:"):
            if page := self.pages.pop(prefix + old, None):
                page.title, self.pages[prefix + new] = prefix + new, page
                self.edit(page.title, self.text(page.title))
                self.edit(prefix + old, f"#REDIRECT [[{page.title}]]")

    def delete(self, title):
        self.deleted[title] = self.pages.pop(title)

    def restore(self, title):
        self.pages[title] = self.deleted.pop(title)

    def follow(self, wikitext, label):
        """Opens the first link with this label and publishes the edit that it fills in."""
        query = parse_qs(urlsplit(re.search(rf"\[(\S+) {label}\]", wikitext)[1]).query)
        text = re.search(r"<includeonly>(.*)</includeonly>", self.text(query["preload"][0]), re.S)[1]
        for number, value in enumerate(query["preloadparams[]"], 1):
            text = text.replace(f"${number}", value)
        title = query["title"][0].replace("_", " ")
        self.edit(title, f"{self.text(title)}\n== {query['preloadtitle'][0]} ==\n{text}")

    def edits_by_bot(self, title):
        return sum(each.user == BOT for each in self.pages[title].revisions) if title in self.pages else 0

    def step(self):
        if self.steps_left is not None:
            self.steps_left -= 1
            if self.steps_left < 0:
                raise Killed

    def query(self, **asked):
        yield self.request(asked)["query"]

    def request(self, asked):
        self.step()
        every = [(page, each) for page in self.pages.values() for each in page.revisions]
        if "meta" in asked:
            general = {"wikiid": "wiki", "time": iso_time(self.now + 1), "server": "https://wiki.example"}
            return {"query": {"general": general | {"script": "/w/index.php"}}}
        if "ucuser" in asked:
            return {"query": {"usercontribs": [{"comment": each.summary} for _, each in every]}}
        if "revids" in asked:
            ids = set(map(int, asked["revids"].split("|")))
            pages = [self._reply(page, [each]) for page, each in every if each.id in ids]
            return {"query": {"pages": pages, "badrevids": dict.fromkeys(ids - {r.id for _, r in every})}}
        redirects = []
        if "titles" in asked:
            titles = asked["titles"].split("|")
            for title in titles if "redirects" in asked else ():
                if (target := redirect_target(self.text(title))) and target not in titles:
                    titles.append(target)
                redirects += [{"from": title, "to": target}] * bool(target)
            found = [self.pages[title] for title in titles if title in self.pages]
        else:
            titles, ids = [], str(asked["pageids"]).split("|")
            found = [page for page in self.pages.values() if str(page.id) in ids]
        most, end = asked.get("rvlimit", "revisions" in asked["prop"]), asked.get("rvendid", 0)
        pages = [self._reply(page, [r for r in page.revisions[::-1] if r.id >= end][:most]) for page in found]
        pages += [{"title": title, "ns": _namespace(title)} for title in titles if title not in self.pages]
        return {"query": {"pages": pages, "redirects": redirects}}

    def _reply(self, page, revisions):
        text = page.revisions[-1].text
        return {
            "pageid": page.id,
            "title": page.title,
            "ns": _namespace(page.title),
            "lastrevid": page.revisions[-1].id,
            "redirect": bool(redirect_target(text)),
            "categories": [{"title": "Category:Living people"}] * ("Category:Living people" in text),
            "revisions": [
                {
                    "revid": each.id,
                    "parentid": each.parent,
                    "user": each.user,
                    "timestamp": iso_time(each.at),
                    "tags": list(each.tags),
                    "sha1hidden": each.text is None,
                    "slots": {"main": {"content": each.text}},
                }
                for each in revisions
            ],
        }


def _namespace(title):
    return NAMESPACES.get(title.partition(":")[0], 0)


class MemoryEditor(Editor):
    def ready(self):
        self.check_running()

    def save(self, page, text, summary):
        wiki = self._wiki.api
        if page.revision != (wiki.pages[page.title].revisions[-1].id if page.title in wiki.pages else 0):
            raise ConflictError("It changed meanwhile.")
        wiki.step()
        assert text.rstrip() != wiki.text(page.title)
        wiki.edit(page.title, text, BOT, summary=summary)
        wiki.step()


class MemoryBot:
    def __init__(self, url):
        self.wiki, self.database = MemoryWiki(), Database(url)
        self.client = Wiki(self.wiki, Dialect())
        self.wiki.edit(f"User:{BOT}/Run", "true")

    def find(self, revision, ours, other, theirs, /, **columns):
        """Stores what an alarm would, on the statements with these values. Gives the token."""
        saved = self.client.revisions([revision], text=True)[revision]
        article, page = read_sentences(saved.text, saved.title), self.client.page(other)
        claim = next(each for each in article if ours in each.text)
        found = next(each for each in read_sentences(page.text, other) if theirs in each.text)
        origin = found.kind, found.subject, found.field, found.cited
        differences, url = (Difference(ours, theirs),), self.client.revision_url(page.revision)
        evidence = Evidence(
            other, found.section, page.revision, url, found.text, None, None, differences, *origin
        )
        finding = finding_for(self.client, claim, evidence, 0.9, saved, article)
        edit = {"revision": revision, "edited_at": saved.saved_at, "is_strong": True}
        for name, value in (
            edit | {"diff_url": self.client.diff_url(revision, saved.parent)} | columns
        ).items():
            setattr(finding, name, value)
        with self.database.writing() as session:
            session.add(finding)
        return finding.token

    def report(self, post="talk", settle=0, caps=NO_CAPS, from_sweep=0):
        """What it did. The walker has seen every article change before."""
        with self.database.writing() as session:
            make_due(session, self.wiki.pages)
        events, account = [], Account(BOT)
        editor = MemoryEditor(self.database, self.client, account, None, 0)
        policy = Policy(post, settle, caps, 0, from_sweep)
        report(self.database, self.client, policy, account, editor, events.append)
        return [each.action for each in events]

    def findings(self):
        with self.database.reading() as session:
            return {each.token: each for each in session.query(Finding).order_by(Finding.id)}

    def statuses(self):
        return [each.status for each in self.findings().values()]
