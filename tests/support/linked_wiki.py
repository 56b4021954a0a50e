"""Invented articles with links, infoboxes and a table, which repeat one another's facts."""

from support.exports import page

SHIPS = {
    "MV Aurelia": ("4 March 1921", "17 June 1922", "9 January 1923"),
    "MV Borealis": ("11 March 1921", "29 July 1922", "14 February 1923"),
    "MV Cassiope": ("2 May 1921", "8 August 1922", "23 April 1923"),
}


def ship(title, laid_down, launched, completed):
    return f"""{{{{Infobox ship career
| Ship name = {title}
| Ship builder = [[Dunmere Yard]]
| Ship laid down = {laid_down}
| Ship launched = {launched}
| Ship completed = {completed}
}}}}
'''{title}''' was a ferry of the [[Aurelia-class ferry|Aurelia class]].<ref>Register, p. 4.</ref>"""


def ship_class(ships):
    rows = "".join(f"|-\n| [[{title}]] || {' || '.join(dates)}\n" for title, dates in ships.items())
    return (
        "The '''Aurelia class''' was a class of ferries.\n\n== Ships ==\n"
        f'{{| class="wikitable"\n! Ship !! Laid down !! Launched !! Completed\n{rows}|}}'
    )


ARTICLES = {
    **{title: ship(title, *dates) for title, dates in SHIPS.items()},
    "Aurelia-class ferry": ship_class(SHIPS),
    "Battle of Skerrow Sound": """{{Infobox military conflict
| conflict = Battle of Skerrow Sound
| date = 12 August 1759
| place = [[Skerrow]]
}}
The '''Battle of Skerrow Sound''' was a sea fight.""",
    "Fight in the Sound": "#REDIRECT [[Battle of Skerrow Sound]]",
    "Edvard Rusk": """{{Infobox person
| name = Edvard Rusk
| birth_date = {{birth date|1711|5|6|df=y}}
}}
'''Edvard Rusk''' was an admiral. After weeks of fog the fleets at last met on 12 August 1759 in
[[Fight in the Sound|the narrows]], where he lost an arm.""",
}
LINKED_PAGES = [page(title, text) for title, text in ARTICLES.items()]
