"""The categories of the articles that have findings, for the queue's filter."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from sqlalchemy import delete, insert, select

from crosscheck.findings.database import Database
from crosscheck.findings.tables import Finding, Membership, Origin, Side, Status
from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import merged_pages

# With their talk pages, four requests and their continuations.
ASKED_AT_ONCE = 100
_ROWS_AT_ONCE = 500
_NONE = ""  # no category has this name


class Source(StrEnum):
    """Each is renewed apart from the others."""

    EXPORT = "export"  # the article's wikitext
    SWEEP = "sweep"  # the category that was swept, at whatever depth; these only accumulate
    WIKI = "wiki"  # the live article and its talk page, which has the WikiProjects


def set_categories(database: Database, source: Source, categories: Mapping[str, Iterable[str]]) -> None:
    for titles in batches(sorted(categories), _ROWS_AT_ONCE):
        wanted = {
            (title, name) for title in titles for name in categories[title] if len(name) <= MAX_TITLE_LENGTH
        }
        their_own = (Membership.source == source, Membership.title.in_(titles))
        with database.writing() as session:
            held = set(
                map(tuple, session.execute(select(Membership.title, Membership.category).where(*their_own)))
            )
            if source != Source.SWEEP and held - wanted:
                session.execute(delete(Membership).where(*their_own))
                held = set()
            if rows := [
                {"title": title, "category": name, "source": source} for title, name in wanted - held
            ]:
                session.execute(insert(Membership).prefix_with("IGNORE", dialect="mysql"), rows)


def categories_of(database: Database, titles: Iterable[str]) -> list[str]:
    query = select(Membership.category).where(Membership.title.in_(titles), Membership.category != _NONE)
    with database.reading() as session:
        return sorted(set(session.scalars(query)))


def ask_for_categories(database: Database, wiki: Wiki) -> bool:
    """No export tells those of findings from edits. Gives whether some are still to be asked for."""
    asked = select(Membership.title).where(Membership.category == _NONE)
    from_edits = select(Finding.id).where(Finding.is_watched, Finding.origin == Origin.EDIT)
    query = select(Side.title).distinct().limit(ASKED_AT_ONCE + 1)
    query = query.where(Side.finding_id.in_(from_edits.where(Finding.status != Status.HIDDEN)))
    with database.reading() as session:
        titles = session.scalars(query.where(Side.page_id.is_not(None), Side.title.not_in(asked))).all()
    found = {title: {_NONE} for title in titles[:ASKED_AT_ONCE]}
    for batch in batches([prefix + title for title in found for prefix in ("", "Talk:")]):
        for page in merged_pages(wiki.query(titles="|".join(batch), prop="categories", cllimit="max")):
            names = {name.partition(":")[2] for name in page.categories}
            found.get(page.title.partition(":")[2] if page.namespace else page.title, set()).update(names)
    set_categories(database, Source.WIKI, found)
    return len(titles) > ASKED_AT_ONCE
