"""Whether a finding concerns a living person, in whose case nothing is quoted in public."""

from collections.abc import Iterable, Sequence

from crosscheck.findings.tables import Finding
from crosscheck.language import Language, Name
from crosscheck.statements import Statement
from crosscheck.titles import subject_of
from crosscheck.wiki.client import Wiki


def mentions(statement: Statement, article: Sequence[Statement], language: Language) -> list[str]:
    """The titles of whatever the statement may be about: its subject, its links and its names."""
    sources = [statement]
    place = next((n for n, each in enumerate(article) if each.text == statement.text), 0)
    # "She" is whoever the last sentence without such a word was about.
    while place and _opens_with_pronoun(sources[-1].text, language):
        place -= 1
        sources.append(article[place])
    parsed = [language.parse(each.text) for each in sources]
    names = {each.quote(slot) for each in parsed for slot in each.slots if isinstance(slot.value, Name)}
    titles = {title for each in sources for title in (each.subject, *each.links) if title}
    # Only a first mention is linked, and later ones have the surname alone.
    stems = list(filter(None, map(language.stems, names)))
    linked = {link for each in article for link in each.links}
    titles |= {link for link in linked if any(name <= language.stems(subject_of(link)) for name in stems)}
    return sorted(titles | names)


def _opens_with_pronoun(text: str, language: Language) -> bool:
    """A noun such as "the bridge" refers back too, but to no person."""
    return language.refers_back(text) and not text.lower().startswith(language.articles)


def mentioning_the_living(wiki: Wiki, findings: Iterable[Finding]) -> set[str]:
    """The tokens of the findings that mention a living person's article, or a redirect to one."""
    titles = {each.token: [title for side in each.sides for title in side.mentions] for each in findings}
    pages = wiki.pages((title for each in titles.values() for title in each), redirects=True)
    return {token for token, each in titles.items() if any(pages[title].is_living for title in each)}
