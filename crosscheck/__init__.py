"""Finds where a sentence disagrees with the rest of a wiki.

The names in `__all__` are the whole Python API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crosscheck.errors import CrosscheckError
from crosscheck.results import Difference, Evidence, Notice, Result, Verdict
from crosscheck.settings import Settings
from crosscheck.statements import Claim

if TYPE_CHECKING:
    from crosscheck.assembly import build_checker

__all__ = [
    "Claim",
    "CrosscheckError",
    "Difference",
    "Evidence",
    "Notice",
    "Result",
    "Settings",
    "Verdict",
    "build_checker",
]


def __getattr__(name: str) -> Any:
    # Commands that check nothing start faster without the models' libraries.
    if name == "build_checker":
        return import_module("crosscheck.assembly").build_checker
    raise AttributeError(f"module 'crosscheck' has no attribute {name!r}")
