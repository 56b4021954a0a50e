"""The sample articles on a real MediaWiki that has the gadget, with the real service behind it."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.exports import export, page
from support.mediawiki import ADMIN, ADMIN_PASSWORD, MediaWiki, User
from support.service import Service

from crosscheck.index.build import index_dumps
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.wikitext import Dialect

GADGET = Path(__file__).parent.parent.parent / "gadget"
DEFINITIONS = "MediaWiki:Gadgets-definition"

_EXTENSIONS = (
    "Cite",
    "DiscussionTools",
    "Gadgets",
    "Linter",
    "ParserFunctions",
    "VisualEditor",
    "WikiEditor",
)
# As near to English Wikipedia as the bundled extensions allow.
_SETTINGS = """
$wgSitename = 'Sample wiki';
$wgDefaultSkin = 'vector-2022';
$wgVectorResponsive = true;
$wgVectorNightMode = [ 'logged_in' => true, 'logged_out' => true, 'beta' => false ];
$wgMinervaNightMode = [ 'base' => true, 'loggedin' => true, 'amc' => true ];
$wgLogos = false;
$wgFavicon = "$wgResourceBasePath/resources/assets/mediawiki.png";
$wgAllowUserJs = true;
$wgAutoCreateTempUser['enabled'] = true;
$wgTempAccountCreationThrottle = $wgTempAccountNameAcquisitionThrottle = $wgPasswordAttemptThrottle = [];
$wgVisualEditorShowBetaWelcome = false;
$wgVisualEditorEnableWikitext = true;
$wgPasswordDefault = 'B';  // the default's hashing takes a good part of a second
// Readers get Parsoid's HTML, as Wikimedia's ParserMigration extension arranges it. Not from the API: there
// 1.43 leaves DiscussionTools' list of comments out of Parsoid's output, and its script fails after a reply.
$wgHooks['ArticleParserOptions'][] = static function ( $article, $options ) {
    $isWanted = $article->getContext()->getRequest()->getRawVal( 'useparsoid' ) !== '0';
    if ( $isWanted && MW_ENTRY_POINT !== 'api' ) {
        $options->setUseParsoid();
    }
};
"""

# The sample articles use Wikipedia's templates. These show as much of each as they need.
_FIELDS = (
    *("country", "capital", "currency", "founded", "population", "source", "mouth", "crosses", "designer"),
    *("length", "elevation", "opened", "first_ascent", "birth_date", "birth_place", "occupation"),
    *("location", "first_lit", "height", "automated", "death_date"),
)
_ROW = "{{#if:{{{FIELD|}}}|<tr><th>LABEL</th><td>{{{FIELD}}}</td></tr>}}"
_INFOBOX = (
    '<table class="infobox wikitable" style="float:right;margin:0 0 1em 1em"><caption>{{{name}}}</caption>'
    + "".join(
        _ROW.replace("FIELD", field).replace("LABEL", field.replace("_", " ").capitalize())
        for field in _FIELDS
    )
    + "</table>"
)
_TEMPLATES = {
    "Convert": "{{formatnum:{{{1}}}}}&nbsp;{{#switch:{{{2}}}|km2=km²|{{{2}}}}}",
    "Birth date": "{{#time:j F Y|{{{1}}}-{{{2}}}-{{{3}}}}}",
    "Death date": "{{#time:j F Y|{{{1}}}-{{{2}}}-{{{3}}}}}",
    "Cite book": "{{{last}}} ({{{year}}}). ''{{{title}}}'', p. {{{page}}}.",
    "Cite news": "“{{{title}}}”. ''{{{work}}}'', {{{date}}}.",
    "Disambiguation": "''This page lists articles that share a name.''",
} | {
    f"Infobox {kind}": _INFOBOX
    for kind in ("bridge", "country", "lighthouse", "mountain", "person", "river", "settlement")
}


def install_gadget(
    *arguments: object, password: str = ADMIN_PASSWORD, folder: Path = GADGET
) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(folder / "install.py"), *map(str, arguments)]
    environment = os.environ | {"CROSSCHECK_GADGET_PASSWORD": password}
    return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)


@dataclass(frozen=True)
class SampleSite:
    """`index` is the service's evidence: the articles as they were at the start."""

    wiki: MediaWiki
    service: Service
    admin: User
    index: Path
    db_url: str

    def install(self, *arguments: object, folder: Path = GADGET) -> str:
        """Installs or updates the gadget, and returns what the command prints."""
        account = ("--wiki", self.wiki.api_url, "--user", ADMIN)
        done = install_gadget("--service", self.service.url, *account, *arguments, folder=folder)
        if done.returncode:
            raise RuntimeError(f"The gadget was not installed: {done.stderr}")
        return done.stdout


@contextmanager
def sample_site(folder: Path, articles: Mapping[str, str] = {}, settings: str = "") -> Iterator[SampleSite]:
    """The gadget is on for everyone. `articles` are more pages, and `settings` more PHP."""
    wiki = MediaWiki(folder / "wiki", _SETTINGS + settings, workers=4, extensions=_EXTENSIONS)
    templates = [page(f"Template:{name}", text, namespace=10) for name, text in _TEMPLATES.items()]
    more = export([*templates, *(page(title, text) for title, text in articles.items())])
    for xml in (SAMPLE_DUMP.read_bytes(), more):
        # Rendered during the import, a page would keep red links to those that follow it.
        wiki.maintenance("importDump.php", "--quiet", "--no-updates", stdin=xml)
    dump, index, db_url = folder / "dump.xml", folder / "index", f"sqlite:///{folder / 'bot.sqlite'}"
    # From the wiki's own export, so that evidence links to this wiki's revisions.
    wiki.maintenance("dumpBackup.php", "--current", "--quiet", f"--output=file:{dump}")
    index_dumps([dump], index, Dialect())
    with wiki, Service("--index", index, "--wiki", wiki.api_url, "--db", db_url) as service:
        site = SampleSite(wiki, service, User(wiki), index, db_url)
        site.install()
        site.admin.replace(DEFINITIONS, "* Crosscheck[", "* Crosscheck[default|")
        yield site
