"""A statement in the words that people see."""

from crosscheck.results import Evidence
from crosscheck.statements import FIELD_KINDS, Statement


def place(statement: Statement | Evidence) -> str:
    """Where it stands in its article. A heading is an editor's words, so none is named."""
    if statement.kind in FIELD_KINDS:
        return "the infobox" if statement.kind == "infobox" else "a table"
    return "the body" if statement.section else "the lead"


def labelled(statement: Statement | Evidence, title: str | None) -> str:
    """A field or a cell says what it is, since it is no sentence of the article `title`."""
    if statement.kind not in FIELD_KINDS:
        return statement.text
    if statement.field is None:  # an old index holds only a model's wording
        return f"From the {statement.kind}: {statement.text}"
    subject = [statement.subject] if statement.subject and statement.subject != title else []
    return ", ".join([statement.kind.capitalize(), *subject, statement.text])
