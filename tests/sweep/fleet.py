"""An invented wiki with a few disagreements in it."""

import json

from click.testing import CliRunner
from support.exports import export, page
from support.linked_wiki import ARTICLES, SHIPS, ship, ship_class

from crosscheck.cli import main
from crosscheck.index.build import index_dumps
from crosscheck.wikitext import Dialect

RIGHT, WRONG = "17 June 1922", "17 June 1921"
CLASS = "Aurelia-class ferry"


def launch(link):
    return f"[[{link}|MV Aurelia]] was launched on June 17, 1922.<ref>Yard book, p. 9.</ref> It rained."


PAGES = ARTICLES | {
    # Three articles against one, which two subjects turn up: the ship, and the yard.
    CLASS: ship_class(SHIPS | {"MV Aurelia": ("4 March 1921", WRONG, "9 January 1923")})
    + "\n[[Category:Ship classes]]",
    "MV Aurelia": ARTICLES["MV Aurelia"] + "\n[[Category:Ferries]]",
    "Aurelia (ferry)": "#REDIRECT [[MV Aurelia]]",
    "Dunmere Yard": f"'''Dunmere Yard''' is a shipyard.\n== Work ==\n{launch('Aurelia (ferry)')}",
    "Tellby Quay": f"'''Tellby Quay''' is a quay.\n\n{launch('MV Aurelia')}",
    # Within one article
    "Ada Voss": "{{Infobox person|name=Ada Voss|birth_date=6 May 1951}}\n"
    "'''Ada Voss''' (born 6 May 1952) is an engineer.\n[[Category:Living people]]",
    # Of a subject that has no article
    "Skerrow": "'''Skerrow''' is an island. The [[Skerrow Light]] was first lit on 3 March 1851.",
    "Marlund coast": "The coast is rocky. The [[Skerrow Light]] was first lit on 3 March 1852.",
}
CATEGORIES = {
    "Ferries": "[[Category:Ships]]",
    "Ships": "[[Category:Transport]]",
    "Transport": "[[Category:Ferries]]",
}
CORRECTED = {CLASS: ARTICLES[CLASS]}
SECOND_WRONG = {"MV Borealis": ship("MV Borealis", "11 March 1921", "29 July 1921", "14 February 1923")}


def index_pages(path, pages, revision=1, categories=()):
    dump = path.with_name("pages.xml")
    others = [page(f"Category:{name}", CATEGORIES[name], namespace=14) for name in categories]
    dump.write_bytes(export([*(page(title, text, revision) for title, text in pages.items()), *others]))
    index_dumps([dump], path, Dialect())
    return path


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def swept(index, *arguments, **options):
    result = run("sweep", "--index", index, "--json", *arguments, **options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def subjects(findings):
    return sorted(each["subject"] for each in findings)
