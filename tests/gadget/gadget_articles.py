"""Invented articles beyond the sample wiki's, and what the tests say of both."""

import re

WRONG = "The Kessa Bridge opened in 1913."
RIGHT = "Tellby is the capital of Marlund."
UNKNOWN = "Quokkas juggle saxophones every Thursday."
MARKUP = "<img src=x onerror=alert(1)>"

WALK = "Tellby walk"
WALK_TEXT = f"""\
{{{{Infobox settlement
| name = The walk
| founded = 1990
}}}}
'''{WALK}''' is a route for visitors. {RIGHT} The [[Kessa Bridge]] opened in 1913.<ref>A guide. \
Second edition.</ref> {UNKNOWN}

== Sights ==
The sign says [1] and [edit] in brass.<ref name="sign">The sign.</ref>\
<sup class="noprint Inline-Template Template-Fact">[citation needed]</sup> \
Dr. Ada R. Voss lived on St. Olaf Street in Ely. Visitors knock all day.

The path is {{{{convert|640|m|ft}}}} long.<ref name="sign" /> It opened to [[Tellby|the public]] in 1991.
* Boats wait at the [[Orvane|river]] steps.

== Notes ==
<references />"""

FILLER = "".join(f"\n\nReed {number} sways" for number in range(40))

# In the index, the wiki's pages are as they are here. The tests' own edits never become evidence.
EVIDENCE = {
    "Quill Tower": "'''Quill Tower''' is a folly.\n\n"
    + "".join(f"Lichen number {number} grows on its wall.\n\n" for number in range(60))
    + "== Past days ==\nThe Quill Tower was completed<ref>Ledger.</ref> by masons in 1872.\n\n"
    + "".join(f"Moss number {number} grows on its roof.\n\n" for number in range(40)),
    "Ferry fleet": f"""The '''Ferry fleet''' began on 18 February 1915.{FILLER}
== Ships ==
{{| class="wikitable"
! Ship !! Launched !! Builder
|-
| [[MS Grebe|Grebe]] || 3 May 1911<ref>Register.</ref> || Corrin Yard
|-
| [[MS Heron|Heron]] || 18 February 1915<ref>Register.</ref> || Dunmere Yard
|}}
{FILLER}""",
    "Wren Viaduct": f"""'''Wren Viaduct''' carries a railway.{FILLER}
== Details ==
{{{{Infobox bridge
| name = Wren Viaduct
| opened = 1902
}}}}
{FILLER}""",
}
# An infobox and tables as Wikipedia's render, with labels that only make sense under their headings.
FIELDS = "River crossings"
FIELDS_TEXT = """\
{{Infobox bridge
| name = [[Kessa Bridge]]
| designer = [[Ada R. Voss]]
| opened = 1913<ref>A plaque.</ref>
}}
{| class="wikitable sortable"
|+ Ferries
! rowspan=2 | Route !! rowspan=2 | Ship !! colspan=2 | Dates
|-
! Launched !! Retired
|-
| rowspan=2 | North || [[MS Grebe|Grebe]] || 3 May 1911 || 1950
|-
| [[MS Heron|Heron]] || style="color:gray" | 18 February 1951 || 1960
|}

{| class="navbox"
! Bridges !! Ferries
|-
| Old ford || Night boat
|}
== Town ==
<table class="infobox"><tr><th colspan=2 class="infobox-above">Tellby</th></tr>
<tr><th colspan=2 class="infobox-header">Population</th></tr>
<tr><th>•&nbsp;2020 census</th><td>612,000</td></tr>
<tr><th>Website</th><td>[http://tellby.example tellby.example]</td></tr></table>"""
PAGES = {
    FIELDS: FIELDS_TEXT,
    "Far down": f"{FILLER}\n\n{'The walk goes on along the quay. ' * 9}{WRONG}{FILLER}",
    "Wide page": f'{WRONG}\n<div style="width:700px">A wide map</div>',
    "Sightings": "[[MS Heron]] was launched on 18 February 1951. The [[Wren Viaduct]] opened in 1920.",
    WALK: WALK_TEXT,
    "Folly list": "The Quill Tower was completed by masons in 1827.",
    "Long page": "It rains there. " * 31 + "\n\n== Sentence ==\nIt rains " + "and rains " * 210 + "there.",
    "Endless page": "It rains " + "and rains " * 210 + f"there.\n\n{WRONG}",
    "Empty page": "== Heading ==",
    "User:Admin/Sandbox": WRONG,
    f"Talk:{WALK}": WRONG,
}


def result(claim=WRONG, verdict="REFUTES", alarm=True, **evidence):
    """A result that the real service would not give on demand."""
    shown = {
        "title": "Orvane",
        "section": "Crossings",
        "revision": 412,
        "url": "http://127.0.0.1/index.php?oldid=412#Crossings",
        "text": "The Kessa Bridge has spanned the river since it opened in 1931.",
        "label": verdict,
        "differences": [{"claim": "1913", "evidence": "1931"}],
    }
    return {"claim": claim, "verdict": verdict, "alarm": alarm, "evidence": [shown | evidence]}


def failure(code, message="Something went wrong."):
    return {"error": {"code": code, "message": message}}


def is_failed_request(error):
    """The browser logs these itself, and no script can prevent it."""
    return re.match(r"Failed to load resource: (net::ERR_|the server responded with a status of [45])", error)


def assert_disagreement(gadget):
    assert gadget.claims == [WRONG]
    assert gadget.cards.get_attribute("data-standing") == "alarm"
    assert gadget.sent[-1].get("context", RIGHT) == RIGHT
