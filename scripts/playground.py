"""A local MediaWiki with the sample articles, the gadget, the service, the bot and the review page."""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from xml.etree import ElementTree

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.mediawiki import ADMIN, ADMIN_PASSWORD
from support.sample_site import SampleSite, sample_site

from crosscheck.settings import default_models
from crosscheck.sources.sample import DISAGREEING_DUMP
from crosscheck.times import iso_time
from crosscheck_bot.report.user_pages import user_pages

BOT, APP = "CheckBot", "playground"
CORE, COMMAND = (str(Path(sys.executable).with_name(name)) for name in ("crosscheck", "crosscheck-bot"))
# On a real wiki the bot lets an edit stand for a day first, and posts far less.
REPORT = ("--post", "talk", "--settle", 0, "--throttle", 0, "--max-per-page", 99, "--max-per-day", 999)
POLL_SECONDS = 2

MAIN_PAGE = """\
This wiki is for trying Crosscheck. Its [[Special:AllPages|articles]] are invented, and your edits \
last until you stop it.

# Open [[Orvane]], select a few words of a sentence, and press '''Crosscheck'''.
# [{{fullurl:Orvane|action=edit}} Edit it]: change "opened in 1931" to "opened in 1913", and save.
# Open [{{fullurl:Orvane|diff=cur}} the diff] and press '''Check this edit'''.
# Wait a few seconds, and read the bot's report at [[Talk:Orvane]].
# In the article's tools menu, choose '''Check this article'''.
# In the report, follow '''Report a false alarm''', publish, and read the report again.
# Open [REVIEW_URL the review page], which has a sweep's findings and the bot's. Follow an \
'''Edit''' link, put the value right, and press '''Fixed'''.

The bot has a [[User:CheckBot|user page]], and [[User:CheckBot/Run|a page that stops it]]."""


class Bot:
    """The real bot, with an account on the sample wiki."""

    def __init__(self, site: SampleSite, folder: Path) -> None:
        password = secrets.token_hex(16)
        site.wiki.maintenance("createAndPromote.php", "--bot", BOT, secrets.token_hex(16))
        grants = "basic,editpage,createeditmovepage,highvolume"
        site.wiki.maintenance("createBotPassword.php", "--appid", APP, "--grants", grants, BOT, password)
        for title, text in user_pages(BOT, ADMIN):
            site.admin.edit(title, text)
        self._site = site
        self._environment = os.environ | {
            "CROSSCHECK_WIKI": site.wiki.api_url,
            "CROSSCHECK_DB": site.db_url,
            "CROSSCHECK_BOT_USER": f"{BOT}@{APP}",
            "CROSSCHECK_BOT_PASSWORD": password,
            "CROSSCHECK_MODELS": os.environ.get("CROSSCHECK_MODELS") or str(default_models()),
            "XDG_CACHE_HOME": str(folder),  # where it keeps its login
        }

    @contextmanager
    def start(self, *arguments: object) -> Iterator[subprocess.Popen[bytes]]:
        command = [COMMAND, *map(str, arguments)]
        with subprocess.Popen(command, env=self._environment, start_new_session=True) as process:
            try:
                yield process
            finally:
                process.kill()

    def report_while(self, walker: subprocess.Popen[bytes]) -> None:
        """Reports whenever the findings have changed, or an editor may have marked a report."""
        reported = self._news()
        while walker.poll() is None:
            time.sleep(POLL_SECONDS)
            if (news := self._news()) != reported:
                with self.start("report", *REPORT) as reporter:
                    reported = reported if reporter.wait() else news

    def _news(self) -> object:
        findings = self._site.service.get("/v1/findings").json().get("findings")
        return findings, self._site.admin.query(list="recentchanges", rcexcludeuser=BOT, rclimit=1)


@contextmanager
def reviewing(site: SampleSite, folder: Path) -> Iterator[str]:
    """Sweeps the articles, and gives the address of a review page that needs no login."""
    sweep = [CORE, "sweep", "--index", site.index, "--db", site.db_url, "--state", folder / "sweep"]
    if (done := subprocess.run(sweep, capture_output=True, text=True)).returncode:
        raise RuntimeError(f"The sweep failed: {done.stderr}")
    review = [CORE, "review", "--db", site.db_url, "--wiki", site.wiki.api_url, "--port", "0"]
    with subprocess.Popen(review, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            if not (announced := process.stdout.readline().split()):
                raise RuntimeError("The review page did not start, for the reason above.")
            yield announced[-1]
        finally:
            process.kill()


def play(folder: Path) -> None:
    pages = ElementTree.parse(DISAGREEING_DUMP).iterfind("{*}page")
    articles = {page.findtext("{*}title"): page.findtext(".//{*}text") for page in pages}
    with sample_site(folder, articles, "$wgJobRunRate = 1;") as site, reviewing(site, folder) as review_url:
        for script in ("refreshLinks.php", "rebuildtextindex.php"):
            site.wiki.maintenance(script)
        site.admin.edit("Main Page", MAIN_PAGE.replace("REVIEW_URL", review_url))
        bot = Bot(site, folder)
        with bot.start("run", "--index", site.index, "--since", iso_time(time.time())) as walker:
            click.echo(f"The playground is at {site.wiki.url}/index.php?title=Main_Page")
            click.echo(f"The service is at {site.service.url}/")
            click.echo(f"The review page is at {review_url}")
            click.echo(f"Log in as {ADMIN} with {ADMIN_PASSWORD}, or not at all. Ctrl+C ends it all.")
            bot.report_while(walker)
    raise click.ClickException("The bot stopped, for the reason above.")


@click.command(help=__doc__)
def main() -> None:
    # One's own settings could point the bot at a real wiki.
    for name in [name for name in os.environ if name.startswith("CROSSCHECK_")]:
        if name != "CROSSCHECK_MODELS":
            del os.environ[name]
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    click.echo("Setting up a wiki, the service, the bot and the review page…", err=True)
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="playground-") as folder:
        try:
            play(Path(folder))
        except RuntimeError as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
