"""Findings: their store, and every rule of their life, which `lifecycle` sets out.

database = Database(url)  # connects on first use; None is the default SQLite file
first = open_findings(database, page="Orvane")
second = open_findings(database, page="Orvane", after=first.next)
"""

from crosscheck.findings.database import Database
from crosscheck.findings.errors import DatabaseError, DatabaseUnavailableError
from crosscheck.findings.public import DEFAULT_LIMIT, MAX_LIMIT, FindingsPage, open_findings

__all__ = [
    "DEFAULT_LIMIT",
    "MAX_LIMIT",
    "Database",
    "DatabaseError",
    "DatabaseUnavailableError",
    "FindingsPage",
    "open_findings",
]
