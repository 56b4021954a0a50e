"""Findings may come from a sweep, and reviewers decide on them.

MariaDB cannot roll a table back, so every step can run again after a kill.
"""

import sqlalchemy as sa
from alembic import op

from crosscheck.findings.migrations.versions.format_0002 import _ID, _OPTIONS, _TITLE, _WORD, _add, _zero

revision = "0003"
down_revision = "0002"

_INDEXES = {
    "ix_findings_is_watched": ("findings", "is_watched"),
    "ix_findings_queue": ("findings", "status conflict_score id origin mark marked_at reviewed_at"),
    "ix_sides_articles": ("sides", "finding_id title kind"),
    "ix_sides_titled": ("sides", "title finding_id"),
    "ix_decisions_finding_id": ("decisions", "finding_id"),
    "ix_memberships_title": ("memberships", "title"),
}


def upgrade() -> None:
    _add(
        "findings",
        sa.Column("origin", _WORD, nullable=False, server_default="edit"),
        sa.Column("subject", sa.Text),
        sa.Column("is_watched", sa.Boolean, nullable=False, server_default=sa.text("1")),
    )
    _add(
        "sides",
        sa.Column("value_group", sa.BigInteger),
        _zero("is_odd", sa.Boolean),
        sa.Column("edit_url", sa.Text),
        sa.Column("context", sa.JSON),
    )
    op.create_table(
        "decisions",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("finding_id", _ID, sa.ForeignKey("findings.id", ondelete="CASCADE"), nullable=False),
        sa.Column("user", _TITLE, nullable=False),
        sa.Column("mark", _WORD, nullable=False),
        sa.Column("reason", _WORD),
        sa.Column("decided_at", sa.Double, nullable=False),
        if_not_exists=True,
        **_OPTIONS,
    )
    op.create_table(
        "skips",
        sa.Column("user", _TITLE, primary_key=True),
        sa.Column("finding_id", _ID, primary_key=True, autoincrement=False),
        if_not_exists=True,
        **_OPTIONS,
    )
    op.create_table(
        "memberships",
        sa.Column("category", _TITLE, primary_key=True),
        sa.Column("title", _TITLE, primary_key=True),
        sa.Column("source", _WORD, primary_key=True),
        if_not_exists=True,
        **_OPTIONS,
    )
    for name, (table, columns) in _INDEXES.items():
        op.create_index(name, table, columns.split(), if_not_exists=True)
    op.drop_index("ix_sides_title", "sides", if_exists=True)
