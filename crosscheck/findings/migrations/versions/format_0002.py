"""A finding gets a table of sides, needs no edit, and has a status that follows from what is known of it.

MariaDB cannot roll a table back, so every step can run again after a kill.
"""

import re
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_TITLE, _WORD = sa.String(255), sa.String(32)
_OPTIONS: dict[str, Any] = {
    "mysql_engine": "InnoDB",
    "mysql_charset": "utf8mb4",
    "mysql_collate": "utf8mb4_bin",
}
# Once the first of these is gone, the sides have been copied.
_MOVED = """claim page page_id claim_revision page_seen evidence_title evidence_page_id evidence_revision
    evidence_url evidence_section evidence_text evidence_seen differences""".split()  # noqa: SIM905
_ROWS_AT_ONCE = 1000


def upgrade() -> None:
    op.create_table(
        "sides",
        sa.Column("finding_id", _ID, sa.ForeignKey("findings.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("title", _TITLE, nullable=False),
        sa.Column("page_id", sa.BigInteger),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("revision", "seen")),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("kind", _WORD, nullable=False),
        sa.Column("cited", sa.Boolean),
        *(sa.Column(name, sa.Text) for name in ("text", "wording", "section", "field", "subject")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("words", "mentions")),
        sa.Column("digest", _WORD),
        sa.Column("spans", sa.JSON),
        if_not_exists=True,
        **_OPTIONS,
    )
    op.create_table(
        "marks_read",
        sa.Column("page_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        if_not_exists=True,
        **_OPTIONS,
    )
    _add(
        "findings",
        *(_zero(name, sa.Boolean) for name in ("is_hidden", "disagrees", "is_expired", "is_duplicate")),
        *(_zero(name, sa.Double) for name in ("contested_at", "reviewed_at")),
        _zero("mark_revision", sa.BigInteger),
        sa.Column("reopened_at", sa.Double),
        sa.Column("talk_url", sa.Text),
        sa.Column("archive", sa.BigInteger),
        sa.Column("archived_as", _WORD),
    )
    _add("posts", sa.Column("shown", sa.Text))
    if _MOVED[0] in _columns("findings"):
        _copy_sides()
    for name in ("page", "page_id", "evidence_page_id"):
        op.drop_index(f"ix_findings_{name}", "findings", if_exists=True)
    left = [name for name in _MOVED if name in _columns("findings")]
    with op.batch_alter_table("findings", table_kwargs={"sqlite_autoincrement": True}) as findings:
        for name in left:
            findings.drop_column(name)
        for name, kind in (
            ("revision", sa.BigInteger()),
            ("diff_url", sa.Text()),
            ("edited_at", sa.Double()),
        ):
            findings.alter_column(name, existing_type=kind, nullable=True)
    if "resolved_at" in _columns("posts"):
        op.drop_column("posts", "resolved_at")
    indexed = (
        ("sides", "title"),
        ("findings", "revision"),
        ("findings", "reviewed_at"),
        ("edits", "page_id"),
    )
    for table, column in indexed:
        op.create_index(f"ix_{table}_{column}", table, [column], if_not_exists=True)


def _zero(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=sa.text("0"))


def _columns(table: str) -> set[str]:
    return {column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)}


def _add(table: str, *columns: sa.Column[Any]) -> None:
    present = _columns(table)
    for column in columns:
        if column.name not in present:
            op.add_column(table, column)


def _copy_sides() -> None:
    connection, tables = op.get_bind(), sa.MetaData()
    findings, sides, posts = (
        sa.Table(name, tables, *(sa.Column(each, sa.JSON) for each in lists), autoload_with=connection)
        for name, lists in (("findings", ["differences"]), ("sides", ["words", "mentions"]), ("posts", []))
    )
    connection.execute(sides.delete())
    last, status = 0, findings.c.status
    query = findings.select().order_by(findings.c.id).limit(_ROWS_AT_ONCE)
    while rows := connection.execute(query.where(findings.c.id > last)).all():
        connection.execute(sides.insert(), [side for row in rows for side in _sides(row)])
        last = rows[-1].id
    # A fix was taken on trust, so the first review may well reopen one.
    has_ended = status.in_(("resolved", "fixed")) | (findings.c.mark.is_not_distinct_from("fixed"))
    connection.execute(
        findings.update().values(
            is_hidden=status == "hidden",
            disagrees=~has_ended,
            is_expired=status == "expired",
            is_duplicate=status == "duplicate",
        )
    )
    posted = sa.select(findings.c.id, findings.c.diff_url, posts.c.talk_page).join(
        posts, (posts.c.revision == findings.c.revision) & posts.c.is_confirmed.is_(True)
    )
    for id, diff_url, talk_page in connection.execute(posted.where(findings.c.is_posted.is_(True))).all():
        url = f"{diff_url.partition('?')[0]}?title={quote(talk_page.replace(' ', '_'), safe=':/')}"
        connection.execute(findings.update().where(findings.c.id == id).values(talk_url=url))


def _sides(row: sa.Row[Any]) -> list[dict[str, Any]]:
    claim_url = f"{row.diff_url.partition('?')[0]}?oldid={row.claim_revision}"
    values = (
        (row.page, row.page_id, row.claim_revision, claim_url, row.claim, None),
        (
            *(row.evidence_title, row.evidence_page_id, row.evidence_revision),
            *(row.evidence_url, row.evidence_text, row.evidence_section),
        ),
    )
    names = ("title", "page_id", "revision", "url", "text", "section")
    sides = [dict(zip(names, each, strict=True)) for each in values]
    for position, side in enumerate(sides):
        words = [pair[position] for pair in row.differences]
        kind = (
            "infobox"
            if not side["section"] and _is_wording(side["text"], str(side["title"]), words)
            else "prose"
        )
        side.update(finding_id=row.id, position=position, seen=0, kind=kind, words=words, mentions=[])
    return sides


def _is_wording(text: str | None, title: str, words: list[str]) -> bool:
    """Whether it has a form that was made of an infobox's field. The first review finds out for certain."""
    subject, value = re.escape(re.sub(r" \([^()]*\)$", "", title)), re.escape(next(iter(words), ""))
    labelled = rf"The [^,.]{{1,60}} of {subject} (?:is|are) .+"
    with_verb = rf"{subject} (?:(?:was|is) )?[a-z]+(?: down)? (?:in|on|by|at) {value}\."
    return bool(re.fullmatch(f"{labelled}|{with_verb}", text or ""))
