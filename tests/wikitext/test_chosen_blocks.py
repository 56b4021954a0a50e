"""Which blocks of a live article are read for a claim. Every text here is invented."""

from crosscheck.language import ENGLISH
from crosscheck.sources.paragraphs import BEST_IN_TABLE, OutlinedArticle, best_passages
from crosscheck.statements import Claim
from crosscheck.wikitext import Dialect
from crosscheck.wikitext.reader import Outline


def test_a_cell_is_found_deep_in_a_long_article_and_a_long_table():
    prose = "".join(f"== Year {n} ==\nA ferry was launched for route {n}.\n" for n in range(200))
    rows = "".join(f"|-\n|Ferry {chr(65 + n % 26)}{n}||{1700 + n}\n" for n in range(150))
    page = f"{prose}== Ships ==\n{{|\n!Ship!!Launched\n{rows}|-\n|[[SS Petrel|''Petrel'']]||4 May 1902\n|}}"
    article = OutlinedArticle("Tell Line", 1, "", Outline(page, "Tell Line", Dialect()))
    found = best_passages(Claim("Petrel was launched on 6 May 1902."), "SS Petrel", [article], (), ENGLISH)
    cells = [
        (each.statement.subject, each.statement.text) for each in found if each.statement.kind == "table"
    ]
    assert ("SS Petrel", "Launched: 4 May 1902") in cells
    assert len(cells) == BEST_IN_TABLE
