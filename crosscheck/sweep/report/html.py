"""Findings as one HTML file, which loads nothing else."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from crosscheck.findings.quotes import locate
from crosscheck.sides import SweepFinding
from crosscheck.sweep.report.summary import counted, topic, values_of, where

_FOLDER = Path(__file__).with_name("templates")


def report_parts(findings: Iterable[SweepFinding], swept: str, listed: int, total: int) -> Iterator[str]:
    """`swept` names the scope. `listed` findings are given, of the `total` that were found."""
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {each.__name__: each for each in (around, counted, topic, values_of, where)}
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    return environment.get_template("report.html").generate(
        findings=findings,
        swept=swept,
        listed=listed,
        total=total,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'",
    )


def around(text: str, words: str) -> tuple[str, str, str]:
    start, end = locate(words, text) or (0, 0)
    return text[:start], text[start:end], text[end:]


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
