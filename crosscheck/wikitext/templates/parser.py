"""Balanced wikitext as a tree of templates and links.

mwparserfromhell builds a dozen objects for each template, and took twenty times as long over a page of them.
What makes parsing hard, markup that never closes, has been settled by page/brackets.py.
"""

import re
from typing import NamedTuple

_TOKEN = re.compile(r"(\{\{|\}\}|\[\[|\]\]|\|)")
_CLOSERS = {"{{": "}}", "[[": "]]"}


class Node(NamedTuple):
    """A template or a link. `parts` are what its pipes part: the name or target, and the arguments."""

    opener: str
    parts: list["Code"]


Code = list[str | Node]


def parse(text: str) -> Code:
    root = Node("", [[]])
    stack = [root]
    for token in filter(None, _TOKEN.split(text)):
        inner = stack[-1]
        if token in _CLOSERS:
            stack.append(Node(token, [[]]))
            inner.parts[-1].append(stack[-1])
        elif token == "|" and inner is not root:
            inner.parts.append([])
        elif token == _CLOSERS.get(inner.opener):
            stack.pop()
        else:
            inner.parts[-1].append(token)
    return root.parts[0]


def named(parts: list[Code]) -> dict[str, Code]:
    """A template's arguments by name. Those that have none are numbered from 1."""
    arguments: dict[str, Code] = {}
    position = 0
    for part in parts:
        for index, piece in enumerate(part):
            if isinstance(piece, str) and "=" in piece:
                name, _, value = piece.partition("=")
                before = (each for each in part[:index] if isinstance(each, str))
                arguments["".join([*before, name]) if index else name] = [value, *part[index + 1 :]]
                break
        else:
            position += 1
            arguments[str(position)] = part
    return arguments
