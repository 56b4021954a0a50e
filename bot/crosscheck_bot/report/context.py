"""What the parts of one report run share."""

import logging
from dataclasses import dataclass

from crosscheck.findings import Database
from crosscheck.findings.lifecycle import Cutoffs
from crosscheck.wiki.client import Wiki
from crosscheck_bot.report.events import Tell, skipped
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.user_pages import form_pages
from crosscheck_bot.report.writer import Writer
from crosscheck_bot.wiki.account import Account
from crosscheck_bot.wiki.editor import ConflictError, Editor, RefusedError

log = logging.getLogger(__name__)


@dataclass
class Context:
    database: Database
    wiki: Wiki
    account: Account
    cutoffs: Cutoffs
    caps: Caps
    tell: Tell
    _has_form: bool = False

    @property
    def writer(self) -> Writer:
        return Writer(self.account, self.wiki.site.script_url, self.cutoffs, self.wiki.language)

    def ready(self, editor: Editor) -> None:
        """Before each edit of a report."""
        self.keep_form(editor)
        editor.ready()

    def keep_form(self, editor: Editor) -> None:
        """Without its pages, the links in a report would open an empty editor."""
        for title, text in () if self._has_form else form_pages(self.account.name):
            if self.wiki.page(title).text != text:
                editor.ready()
                try:
                    editor.save(self.wiki.page(title), text, "For the links that mark a report")
                    log.info("Wrote %s.", title)
                except (ConflictError, RefusedError) as error:
                    self.tell(skipped(title, str(error)))
        self._has_form = True
