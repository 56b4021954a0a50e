"""Invented articles that disagree, and a sweep's findings on them, made without any model."""

from crosscheck.findings.people import mentions
from crosscheck.findings.sweeps import Swept, store_sweep
from crosscheck.language import ENGLISH
from crosscheck.sides import SweepFinding, SweepSide
from crosscheck.wikitext import Dialect
from crosscheck.wikitext.layout import context_of, read_with_layout

SCRIPT = "https://wiki.example/w/index.php"
SHIP, YARD, LIST, PORT = "SS Halcyon", "Vessby Shipyard", "List of Marlund ferries", "Port of Vessby"
LIGHT, PILOT, REGATTA = "Norrhead Lighthouse", "Edda Marrow", "Vessby Regatta"

ARTICLES = {
    SHIP: """{{Infobox ship
| name = SS Halcyon
| builder = [[Vessby Shipyard]]
| laid_down = 2 March 1914
| launched = 18 February 1916
| completed = 30 September 1916
| length = {{convert|78|m|ft}}
| beam = {{convert|12|m|ft}}
| fate = Scrapped in 1961
}}
'''SS ''Halcyon''''' was a steam ferry built by [[Vessby Shipyard]]. \
She carried mail and passengers across the Sarn Sea for forty years.

== Career ==
The ship made her first crossing in October 1916. She was scrapped in 1961.

[[Category:Invented ships]]""",
    YARD: """'''Vessby Shipyard''' is a shipyard in Vessby. It was founded in 1871.

== Ships ==
The yard turned from sail to steam in the 1890s. A second slipway was dug in 1908. \
The ferry [[SS Halcyon|''Halcyon'']] was launched on 18 February 1915.<ref>{{cite book |last=Aker \
|first=Liv |title=The Yards of Vessby |year=1987 \
|page=112}}</ref> She was the largest vessel that the yard had built. Orders fell away after the war.

[[Category:Invented companies]]""",
    LIST: """This is a list of the steam ferries of Marlund.

== Ferries ==
{| class="wikitable"
|+ Steam ferries
! Ship !! Builder !! Launched !! Length
|-
| [[SS Halcyon]] || [[Vessby Shipyard]] || 18 February 1915 || {{convert|78|m|ft}}
|-
| [[SS Petrel]] || [[Vessby Shipyard]] || 4 June 1921 || {{convert|64|m|ft}}
|}

[[Category:Invented ships]]""",
    PORT: """The '''Port of Vessby''' is a harbour on the Sarn Sea.

== History ==
[[SS Halcyon]] was launched on February 18, 1915.<ref>''Vessby Courier'', 19 February 1915, p. 1.</ref> \
[[Norrhead Lighthouse]] was first lit in 1868.

[[Category:Invented places]]""",
    LIGHT: """{{Infobox lighthouse
| name = Norrhead Lighthouse
| location = Vessby
| first_lit = 1886
| height = {{convert|31|m|ft}}
}}
'''Norrhead Lighthouse''' is a lighthouse near the [[Port of Vessby]]. It was first lit in 1886.

== Tower ==
The tower is built of granite. The lighthouse has a height of {{convert|37|m|ft}}.<ref>{{cite web \
|title=Lights of the Sarn Sea |publisher=Marlund Pilotage Office |year=2004}}</ref> It is painted white.

[[Category:Invented places]]""",
    PILOT: """{{Infobox person
| name = Edda Marrow
| birth_date = {{birth date|1974|5|6}}
| occupation = Sailor
}}
'''Edda Marrow''' (born 6 May 1974) is a sailor from Vessby.

[[Category:Living people]]""",
    REGATTA: """The '''Vessby Regatta''' is a yearly sailing race.

== Winners ==
[[Edda Marrow]] was born on 6 May 1947. She has won the race three times.

[[Category:Invented events]]""",
}

# A subject and a score, then each side's title, value and group.
LAUNCH = (
    *(SHIP, 0.97, (SHIP, "18 February 1916", 0), (YARD, "18 February 1915", 1)),
    *((LIST, "18 February 1915", 1), (PORT, "February 18, 1915", 1)),
)
FIRST_LIT = (LIGHT, 0.9, (PORT, "1868", 0), (LIGHT, "1886", 1))
HEIGHT = (LIGHT, 0.8, (LIGHT, "31 m", 0), (LIGHT, "37 m", 1))
BIRTH = (PILOT, 0.7, (REGATTA, "6 May 1947", 0), (PILOT, "6 May 1974", 1))
FACTS = (LAUNCH, FIRST_LIT, HEIGHT, BIRTH)


class Export:
    """Articles at some revisions, as an index would have them."""

    def __init__(self, articles=ARTICLES, revisions=None, script=SCRIPT):
        self.articles, self.script = dict(articles), script
        self.revisions = revisions or {title: 100 + n for n, title in enumerate(articles)}

    def replace(self, title, old, new):
        assert old in self.articles[title]
        self.articles[title] = self.articles[title].replace(old, new)
        self.revisions[title] = max(self.revisions.values()) + 1

    def store(self, database, *facts, covers=lambda _title: True, **options):
        findings = (self.finding(*fact) for fact in facts)
        return store_sweep(database, findings, Swept(covers, self.revisions.get, **options))

    def finding(self, subject, score, *sides):
        groups = [group for _, _, group in sides]
        most = max(map(groups.count, groups))
        found = (self._side(title, value, group, groups.count(group) < most) for title, value, group in sides)
        return SweepFinding(score, subject, tuple(found))

    def _side(self, title, value, group, odd):
        statements, layout = read_with_layout(self.articles[title], title, Dialect())
        position, own = next((n, each) for n, each in enumerate(statements) if value in each.text)
        revision, section = self.revisions[title], layout.group_of(position).section_number
        return SweepSide(
            *(title, own.section, revision, f"{self.script}?oldid={revision}", own.text, None, None, ()),
            *(own.kind, own.subject, own.field, own.cited),
            value=value,
            group=group,
            odd=odd,
            context=context_of(statements, layout, position),
            citation=layout.citations.get(position, ""),
            categories=layout.categories,
            section_number=section,
            edit_url=f"{self.script}?title={title.replace(' ', '_')}&action=edit&section={section}",
            mentions=tuple(mentions(own, statements, ENGLISH)),
            living="Living people" in layout.categories,
            wording=own.wording,
        )
