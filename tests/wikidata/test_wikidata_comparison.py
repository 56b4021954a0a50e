"""Which claims disagree with an item. All subjects and values are invented."""

import datetime
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.wikibase import JULIAN, amount, item, link, statement, text, time

from crosscheck.language import ENGLISH
from crosscheck.results import Difference
from crosscheck.statements import Claim
from crosscheck.wikidata.items import WIKIDATA_PAGES, linked_title, read_item
from crosscheck.wikidata.properties import properties_for
from crosscheck.wikidata.source import Wikidata
from crosscheck.wikidata.values import read_quantity
from crosscheck.wikitext import page_claims, read_changes, read_sentences

METRE, KM2, CENSUS, ESTIMATE = "Q11573", "Q712226", "Q39825", "Q791801"
PERSON = item(
    "Tom Reed", "Q1", P31=link("Q5"), P21=link("Q6581097"), P569=time("1931-05-04"), P570=time("2002-10-19")
)
TOWN = item(
    "Tellby",
    "Q2",
    description="town in Norland",
    P571=time("1204"),
    P2046=amount(312.46, KM2),
    P2044=amount(410, METRE),
    P1082=[
        statement(amount(48213), P585=time("2011"), P459=link(CENSUS)),
        statement(amount(51907), P585=time("2019-01-01")),
    ],
)
SHIP = item(
    "HMS Tern (1915)",
    "Q3",
    P793=[
        statement(link("Q14592615"), P585=time("1913-06-02")),
        statement(link("Q596643"), P585=time("1915-02-18")),
    ],
    P2043=amount(180, METRE),
)
BATTLE = item("Battle of Tell", "Q4", P580=time("1759-08-01"), P582=time("1759-09-20"))


class Held:
    def __init__(self, *entities):
        self.items = {linked_title(each, ["enwiki"]): read_item(each, "en") for each in entities}

    def get(self, title, others, *, fresh=False):
        return self.items.get(title)

    def page_pattern(self):
        return WIKIDATA_PAGES


ALL = Wikidata(Held(PERSON, TOWN, SHIP, BATTLE))


def said(claims, wikidata=ALL):
    return [each.evidence.text for claim in claims for each in wikidata.disagreements(claim)]


def in_page(title, wikitext, wikidata=ALL):
    return said(page_claims(read_sentences(wikitext, title), title), wikidata)


def against(claim, **claims):
    return said([Claim(claim, "Kessa")], Wikidata(Held(item("Kessa", **claims))))


BORN, DIED = "Date of birth: 4 May 1931", "Date of death: 19 October 2002"
FOUNDED, AREA, COUNTED = "Inception: 1204", "Area: 312.46 km²", "Population (2011): 48,213"
LAUNCHED = "Ship launching: 18 February 1915"


@pytest.mark.parametrize(
    ("title", "wikitext", "expected"),
    [
        ("Tom Reed", "'''Thomas Alan Reed''' (4 May 1913 – 19 October 2002) was a painter.", BORN),
        ("Tom Reed", "'''Tom Reed''', OBE (May 4, 1931 – October 9, 2002) was a painter.", DIED),
        ("Tom Reed", "'''Tom Reed''' (born 1932 in Tellby) is a painter.", BORN),
        (
            "Tom Reed",
            "== Life ==\nReed was born in Tellby, Norland, on 5 May 1931, the son of a smith.",
            BORN,
        ),
        ("Tom Reed", "== Life ==\nReed painted until late. He died of a stroke in June 2002.", DIED),
        ("Tom Reed", "== Life ==\nBorn in 1930, Reed grew up in Tellby.", BORN),
        ("Tom Reed", "== Life ==\nOn 9 October 2002, Reed died in Tellby.", DIED),
        ("Tom Reed", "{{Infobox person|birth_date={{birth date|1931|6|4|df=y}}}}", BORN),
        ("Painting", "[[Tom Reed]] was born in 1935.", BORN),
        ("Tellby", "The town was founded by monks in 1240.", FOUNDED),
        ("Tellby", "Tellby is a town in Norland. It was founded in 1240.", FOUNDED),
        ("Tellby", "Tellby is a market town founded in 1240.", FOUNDED),
        ("Tellby", "Tellby has an area of {{convert|412|km2}}.", AREA),
        ("Tellby", "Tellby is a town in Norland with an area of 321.46 km2.", AREA),
        ("Tellby", "Tellby covers an area of 200 square miles.", AREA),
        ("Tellby", "Tellby lies 900 m above sea level.", "Elevation above sea level: 410 m"),
        ("Tellby", "At the 2011 census, Tellby had a population of 47,000.", COUNTED),
        ("Tellby", "The population of Tellby was 84,213 in 2011.", COUNTED),
        ("Tellby", "{{Infobox settlement|population_total=49213|population_as_of=2011}}", COUNTED),
        ("Towns", "{|\n!Town!!Area (km2)\n|-\n|[[Tellby]]||512\n|}", AREA),
        (
            "HMS Tern (1915)",
            "''Tern'' was laid down on 2 June 1913 and launched on 8 February 1915.",
            LAUNCHED,
        ),
        ("Tern class", "{|\n!Ship!!Launched\n|-\n|[[HMS Tern (1915)|Tern]]||18 March 1915\n|}", LAUNCHED),
        (
            "Battle of Tell",
            "{{Infobox military conflict|date=1 August 1759 – 25 September 1759}}",
            "End time: 20 September 1759",
        ),
    ],
)
def test_a_stated_value_that_differs(title, wikitext, expected):
    assert in_page(title, wikitext) == [expected]


@pytest.mark.parametrize(
    ("title", "wikitext"),
    [
        ("Tom Reed", "'''Tom Reed''' (4 May 1931 – 2002) was a painter."),
        ("Tom Reed", "Reed was born in the 1930s."),
        ("Tom Reed", "Reed was born around 1930."),
        ("Tom Reed", "Reed was born in 1930 or 1931."),
        ("Tom Reed", "Reed was born in 1929, according to some sources."),
        ("Tom Reed", "Reed was not born in 1935."),
        ("Tom Reed", "Reed's father was born in 1901."),
        ("Tom Reed", "Reed was the son of Ann, who was born in 1901 and died in 1980."),
        ("Tom Reed", "Reed was born in Tellby and moved to Kessa in 1950."),
        ("Tom Reed", "Reed was born in Tellby and his mother died in 1940."),
        ("Tom Reed", "Reed, whose father, a smith, died in 1950, was a painter."),
        ("Tom Reed", "Reed had a son, Alan. He was born in 1960."),
        ("Tom Reed", "Reed met Ann in Kessa. She died in 1990."),
        ("Tom Reed", "== Life ==\nAlan Moss taught him. He died in 1990."),
        ("Tom Reed", "== Life ==\nAlan Reed was born in 1960."),
        ("Tom Reed", "Tom Reed Jr. was born in 1960."),
        ("Tom Reed", "{{Infobox person|birth_date=9 May 1931 (baptised)}}"),
        ("Mayors", "[[Tom Reed]] (1970–1978) built the bridge."),
        ("Painting", "[[Art]] is old. Tom Reed was born in 1801."),
        ("Tellby", "Tellby has a [[university]]. It was founded in 1850."),
        ("Tellby", "The school was founded in 1850."),
        ("Tellby", "The University of Tellby was founded in 1850."),
        ("Tellby", "Tellby Castle was founded in 1300."),
        ("Tellby", "Formed in 1862, Tellby militia units fought at Kessa."),
        ("Tellby", "In 2006, Tellby became the first state to ban it."),
        ("Tellby", "Tellby founded a colony in 1600."),
        ("Tellby", "Tellby was established as a borough in 1850."),
        ("Tellby", "Tellby is a suburb of Kessa, founded in 1100."),
        ("Tellby", "Tellby has an area of 120.6 square miles."),
        ("Tellby", "Tellby has an area of over 300 km2."),
        ("Tellby", "Tellby has an area of 305 km2."),
        ("Tellby", "Tellby has a forest area of 12 km2."),
        ("Tellby", "Tellby has an area of 12 km2 under forest."),
        ("Tellby", "Tellby is a town in Norland, a county with an area of 9,000 km2."),
        ("Tellby", "In 1900, Tellby had an area of 20 km2."),
        ("Tellby", "Tellby lies 380 m above sea level."),
        ("Tellby", "Tellby has a population of 70,000."),
        ("Tellby", "In 1950, Tellby had a population of 20,000."),
        ("Tellby", "In 2011, Tellby had a population of 51,907."),
        ("Tellby", "In 2011, Tellby had an estimated population of 58,400."),
        ("Tellby", "{{Infobox settlement|population_metro=98213|population_as_of=2011}}"),
        ("Tellby", "Tellby is a town.\n== Club ==\n{{Infobox football club|name=Tellby FC|founded=1901}}"),
        ("HMS Tern (1915)", "''Tern'' was laid down in 1913, launched in 1915 and sold in 1921."),
        ("HMS Tern (1915)", "{{Infobox ship characteristics|Ship length=160 m (waterline)}}"),
    ],
)
def test_another_subject_another_event_or_the_same_value(title, wikitext):
    assert in_page(title, wikitext) == []


@pytest.mark.parametrize(
    ("title", "wikitext", "old", "new", "expected"),
    [
        ("Tom Reed", "Tellby mourned his death on 19 October 2002.", "19", "12", [DIED]),
        ("Tom Reed", "He left office on 19 October 2002.", "19", "12", []),
        ("Tom Reed", "His sister died in 2002.", "2002", "2004", []),
        ("Tellby", "Since its foundation in 1204, much has burnt.", "1204", "1214", [FOUNDED]),
        (
            "Tellby",
            "Since its foundation in 1204, much has burnt.",
            "foundation in 1204",
            "siege in 1214",
            [],
        ),
        ("Tellby", "Tellby has an area of 312.46 km2.", "312.46", "310.11", [AREA]),
        ("Tellby", "Tellby has an area of 312.46 km2.", "312.46", "312", []),
        ("Tellby", "Its 312.46 km2 are mostly forest.", "312.46", "412.46", [AREA]),
        ("Tellby", "It grew from 48,213 in 2011 to 51,907 in 2019.", "48,213", "43,213", [COUNTED]),
        ("Tellby", "Tellby had 48,213 inhabitants in 2011.", "48,213", "48,950", [COUNTED]),
        (
            "Tellby",
            "Tellby had 48,213 inhabitants in 2011.",
            "48,213 inhabitants in 2011",
            "53,120 inhabitants in 2024",
            [],
        ),
        ("Tellby", "{{Infobox settlement|population_total=48213}}", "48213", "53120", []),
        ("Tellby", "{{Infobox settlement|population_total=48213}}", "48213", "4821300", [COUNTED]),
    ],
)
def test_an_edit_that_overwrites_the_items_value(title, wikitext, old, new, expected):
    claims = read_changes(wikitext, wikitext.replace(old, new), title).claims
    assert said(claims) == expected
    assert all(each.is_strong for claim in claims for each in ALL.disagreements(claim))


@pytest.mark.parametrize(
    ("value", "agreeing", "differing", "shown"),
    [
        (time("1931-05-04", precision=9), "on 9 June 1931", "in 1932", "1931"),
        (time("1931-05"), "on 9 May 1931", "in June 1931", "May 1931"),
        (time("1931-01-01"), "on 9 June 1931", "in 1932", "1 January 1931"),
        (time("1935", precision=8), "in 1939", "in 1941", "1930s"),
        (time("1850", precision=7), "in 1899", "in 1750", "19th century"),
        (time("-0044"), "in 44 BC", "in 48 BC", "44 BC"),
        (time("00000001624"), "in 1624", "in 1642", "1624"),
        (
            time("1685-03-21", calendar=JULIAN),
            "on 31 March 1685",
            "on 30 March 1685",
            "21 March 1685 (Julian calendar)",
        ),
        (time("1917-11-07"), "on 25 October 1917", "on 26 October 1917", "7 November 1917"),
        (time("1960-11-20"), "in November 1960", "on 7 November 1960", "20 November 1960"),
        (statement(time("1500"), P1480=link("Q5727902")), "in 1503", "in 1530", "c. 1500"),
        (statement(time("1500"), P1319=time("1480"), P1326=time("1510")), "in 1485", "in 1515", "1500"),
        ([time("1900"), statement(time("1910"), "preferred")], "in 1900", "in 1905", "1910"),
        ([time("1900"), statement(time("1910"), "deprecated")], "in 1900", "in 1910", "1900"),
        ([time("1900"), statement(time("1910"), P518=link("Q9"))], "in 1910", "in 1905", "1900"),
    ],
)
def test_precision_calendar_rank_and_qualifiers(value, agreeing, differing, shown):
    assert against(f"Kessa was founded {agreeing}.", P571=value) == []
    assert against(f"Kessa was founded {differing}.", P571=value) == [f"Inception: {shown}"]


@pytest.mark.parametrize(
    "value",
    [
        statement(time("1900"), "deprecated"),
        statement(time("1900"), P518=link("Q9")),
        statement(time("1900"), P1480=link("Q18912752")),
        time("1900", calendar="Q9"),
        time("1900-14-45"),
        {"snaktype": "novalue", "datatype": "time"},
        [time("1900"), {"snaktype": "somevalue", "datatype": "time"}],
    ],
)
def test_what_cannot_disagree(value):
    assert against("Kessa was founded in 1950.", P571=value) == []


def test_a_new_year_beside_a_new_figure_is_an_update():
    wikidata, old = Wikidata(Held(item("Kessa", P1082=amount(48213)))), "Kessa had 48,213 residents in 2011."
    assert said([Claim("Kessa had 53,120 residents in 2011.", "Kessa", replaces=old)], wikidata)
    assert not said([Claim("Kessa had 53,120 residents in 2024.", "Kessa", replaces=old)], wikidata)


def test_a_yearly_series_is_taken_for_estimates():
    yearly = [statement(amount(50117 + n), P585=time(str(2010 + n))) for n in range(3)]
    assert against("In 2011, Kessa had a population of 43,204.", P1082=yearly) == []
    assert against("In 2011, Kessa had a population of 43,204.", P1082=yearly[1])


def test_bounds_units_and_related_properties():
    assert against("Kessa is 130 m long.", P2043=amount(101, METRE, (70, 135))) == []
    assert against("Kessa is 150 m long.", P2043=amount(101, METRE, (70, 135))) == ["Length: 101 m"]
    assert against("Kessa is 150 m long.", P2043=[amount(101, METRE), amount(3, "Q9")]) == []
    commissioned = statement(link("Q14475832"), P585=time("1832-01-27"))
    assert against("Kessa was commissioned in December 1841.", P793=commissioned) == []
    assert against("Kessa was commissioned on 27 January 1823.", P793=commissioned)
    assert against("Kessa opened in 1950.", P1619=time("1952"), P571=time("1950")) == []


@pytest.mark.parametrize(
    ("reference", "cited"),
    [
        (None, False),
        ({"P143": link("Q328"), "P813": time("2020"), "P4656": text("https://wiki.example/")}, False),
        ({"P854": text("https://de.wikipedia.org/wiki/Kessa")}, False),
        ({"P248": link("Q328")}, False),
        ({"P248": link("Q3280")}, True),
        ({"P143": link("Q328"), "P854": text("https://archive.example/kessa")}, True),
    ],
)
def test_the_evidence_and_its_reference(reference, cited):
    founded = statement(time("1931-05-04"), reference=reference)
    ((evidence, is_strong),) = Wikidata(Held(item("Kessa", P571=founded))).disagreements(
        Claim("Kessa was founded in 1913.")
    )
    assert (evidence.kind, evidence.title, evidence.subject, evidence.revision) == (
        "wikidata",
        "Q7",
        "Kessa",
        100,
    )
    assert evidence.url == f"https://www.wikidata.org/wiki/Q7#{founded['id']}"
    assert evidence.differences == (Difference("1913", "4 May 1931"),)
    assert evidence.cited is is_strong is cited


def test_a_typed_claim_may_give_the_full_name_but_not_a_relatives():
    assert said([Claim("Tom Alan Reed (4 May 1913 – 2002) was a painter.", "Tom Reed")]) == [BORN]
    assert said([Claim("Ann Reed (4 May 1913 – 2002) was a painter.", "Tom Reed")]) == []


def test_a_redirect_is_followed_only_to_the_same_name():
    assert ALL.disagreements(Claim("Reed was born in 1913."), {"Reed": "Tom Reed"})
    assert ALL.disagreements(Claim("He was born in 1913.", "T. Reed"), {"T. Reed": "Tom Reed"})
    assert not ALL.disagreements(Claim("Ann Reed was born in 1913."), {"Ann Reed": "Tom Reed"})


@pytest.mark.parametrize(
    ("claim", "key", "wrong", "right"),
    [
        (Claim("Kessa was founded in 871.", "Kessa"), "P571", time("0881"), time("0871")),
        (Claim("Founded: 871", "Kessa", kind="infobox", field="Founded"), "P571", time("0881"), time("0871")),
        (
            Claim(
                "Area (km2): 13", "Towns", links=["Kessa"], kind="table", subject="Kessa", field="Area (km2)"
            ),
            "P2046",
            amount(31, KM2),
            amount(1300, "Q35852"),
        ),
    ],
)
def test_whether_a_disagreement_still_stands(claim, key, wrong, right):
    first = statement(wrong)
    ((evidence, _),) = Wikidata(Held(item("Kessa", **{key: first}))).disagreements(claim)

    def now(value):
        wikidata = Wikidata(Held(item("Kessa", revision=101, **{key: value})))
        return wikidata.recheck("Kessa", evidence.url, claim.text, evidence.differences[0].claim)

    assert now(first) == replace(evidence, revision=101)
    for settled in ([], [first, right], first | {"rank": "deprecated"}, first | {"mainsnak": right}):
        assert now(settled) is None


def test_the_data_file_is_whole():
    properties = properties_for("en")
    assert len(properties.by_key) >= 30
    assert {key for each in properties.by_key.values() for key in each.also} <= properties.by_key.keys()
    for unit in filter(None, properties.units.values()):
        assert read_quantity(f"7 {unit}", ENGLISH).measure != "count", unit


@given(st.dates(datetime.date(1000, 1, 1), datetime.date(2030, 1, 1)), st.booleans())
def test_a_date_agrees_with_itself_and_not_with_another_year(day, is_american):
    month = ENGLISH.months[day.month - 1]
    words = f"{month} {day.day}," if is_american else f"{day.day} {month}"
    assert not against(f"Kessa was founded on {words} {day.year}.", P571=time(day.isoformat()))
    assert against(f"Kessa was founded on {words} {day.year + 4}.", P571=time(day.isoformat()))


WORDS = "Tellby|Reed|He|was|born|founded|in|1931|4 May 1900|(|)|–|,|and|has an area of|12 km2|\ue000|'s|."


@given(
    *[st.lists(st.sampled_from(WORDS.split("|")), max_size=14).map(" ".join)] * 2,
    st.sampled_from([None, "Area", "Born"]),
)
def test_differences_quote_both_sides_of_any_text(new, old, field):
    for page in ("Tellby", "Tom Reed"):
        claim = Claim(f"{new} 7", page, replaces=old, kind="infobox" if field else "prose", field=field)
        for evidence, _ in ALL.disagreements(claim):
            assert all(d.claim in claim.text and d.evidence in evidence.text for d in evidence.differences)
