"""A statement in the words that people see."""

from crosscheck.results import Evidence
from crosscheck.statements import FIELD_KINDS, Statement


def labelled(statement: Statement | Evidence, title: str | None) -> str:
    """A field or a cell says what it is, since it is no sentence of the article `title`."""
    if statement.kind not in FIELD_KINDS:
        return statement.text
    if statement.field is None:  # an old index holds only a model's wording
        return f"From the {statement.kind}: {statement.text}"
    subject = [statement.subject] if statement.subject and statement.subject != title else []
    return ", ".join([statement.kind.capitalize(), *subject, statement.text])
