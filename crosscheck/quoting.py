"""A sentence of an article, as a result shows it."""

from collections.abc import Sequence

from crosscheck.inference.interfaces import Reading, likeliest
from crosscheck.results import Difference, Evidence, Verdict
from crosscheck.statements import Passage
from crosscheck.titles import section_url


def as_evidence(
    passage: Passage, reading: Reading | None, differences: Sequence[Difference] = ()
) -> Evidence:
    """Only a sentence that refutes has its `differences` marked."""
    statement = passage.statement
    section, label = statement.section, likeliest(reading) if reading else None
    return Evidence(
        title=passage.title,
        section=section,
        revision=passage.revision,
        url=section_url(passage.revision_url, section),
        text=statement.text,
        label=label,
        probabilities=dict(zip(Verdict, reading, strict=True)) if reading else None,
        differences=tuple(differences) if label is Verdict.REFUTES else (),
        kind=statement.kind,
        subject=statement.subject,
        field=statement.field,
        cited=statement.cited,
    )
