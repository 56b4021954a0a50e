"""The article that someone asks for by name."""

from contextlib import suppress

from crosscheck.errors import UnknownTitleError
from crosscheck.sources.base import Source
from crosscheck.sources.own_page import other_articles
from crosscheck.statements import Article, Claim


def named_article(source: Source, name: str) -> Article:
    """By its title, in any letter case, or by its URL, of which only the title counts."""
    title = Claim("Any.", page=name).page or ""
    with suppress(UnknownTitleError):
        return source.article(title)
    notices = other_articles(source, Claim(title, title))[1] if any(map(str.isalnum, title)) else ()
    for notice in notices:
        if notice.code == "page_respelt" and notice.title:
            return source.article(notice.title)
    advice = next((f'Is "{each.title}" meant?' for each in notices if each.title), "Check its spelling.")
    raise UnknownTitleError(f'There is no article "{title}". {advice}')
