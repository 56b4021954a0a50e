"""Wikitext in, statements and claims out. Nothing here talks to a wiki."""

from crosscheck.wikitext.claims import Skip, is_checkable, page_claims
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.edits.changes import Changes, added_claims, read_changes
from crosscheck.wikitext.fields import worded
from crosscheck.wikitext.page.redirects import is_disambiguation, redirect_target
from crosscheck.wikitext.pasted import clean_pasted, pasted_statements, unread_pasted
from crosscheck.wikitext.reader import read_sentences

__all__ = [
    "Changes",
    "Dialect",
    "Skip",
    "added_claims",
    "clean_pasted",
    "is_checkable",
    "is_disambiguation",
    "page_claims",
    "pasted_statements",
    "read_changes",
    "read_sentences",
    "redirect_target",
    "unread_pasted",
    "worded",
]
