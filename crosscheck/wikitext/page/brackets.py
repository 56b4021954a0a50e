"""The second pass: pair up braces and brackets.

After it, whatever the parser is given is balanced, and each paragraph can be read by itself.
"""

import re
from dataclasses import dataclass

from crosscheck.errors import InputError
from crosscheck.wikitext.marks import BROKEN, FOOTNOTE, HOLE, INNER_NEWLINE

MAX_NESTING = 100  # MediaWiki's $wgMaxTemplateDepth
# A link in a caption is two deep, and parsing slows with the square of that depth.
_LEVELS = {"{{": 1, "[[": 10}

_SINGLE = re.compile(r"\[(?<!\[\[)(?!\[)((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\])*+)(\]?)")
_ADDRESS = re.compile(r"(?:(?:https?:|ftps?:)?//|mailto:)(?:[^\s{}]|\{\{[^{}]*+\}\})*+\s*+", re.I)
_FILE_OPTIONS = re.compile(r"\w{1,30}:[^|]{1,255}\.\w{3,4} ?\|")
_LONE_CLOSER = re.compile(r"\](?!\])")
# The first two alternatives pass over the many links and templates that hold nothing to pair up.
_BRACKET = re.compile(r"\[\[[^\[\]{}\n]*+\]\]|\{\{[^\[\]{}\n]*+\}\}|\{\{|\}\}|\[\[|\]\]|\n\n")
_PREFIXED = re.compile(r"\[\[[^\[\]{}|\n: ]{1,30}:\S")

Edit = tuple[int, int, str]


@dataclass(slots=True)
class _Opener:
    text: str
    start: int
    depth_inside: int = 0


def balance(text: str) -> str:
    """Wikitext with no unpaired brackets, and no newlines inside templates and links."""
    if not any(character in text for character in "[]{}"):
        return text
    text = _SINGLE.sub(_single_bracket, text)
    strays, spans = _pair(text)
    # Each stray is replaced by as many characters, which keeps the spans true.
    text = _apply(text, sorted(strays))
    return _apply(text, [(start, end, text[start:end].replace("\n", INNER_NEWLINE)) for start, end in spans])


def _single_bracket(match: re.Match[str]) -> str:
    content, closer = match.groups()
    address = _ADDRESS.match(content)
    if not closer:
        return (HOLE if address else "&#91;") + content
    if address:
        return content[address.end() :] or FOOTNOTE
    # A link or a file that lost one of its opening brackets.
    if _FILE_OPTIONS.match(content):
        return BROKEN
    if _LONE_CLOSER.match(match.string, match.end()):
        return HOLE
    return f"&#91;{content}&#93;"


def _pair(text: str) -> tuple[list[Edit], list[tuple[int, int]]]:
    """Replacements for the brackets that have no partner, and the outermost spans of those that do."""
    stack: list[_Opener] = []
    open_templates = paragraph_start = 0
    strays: list[Edit] = []
    spans: list[tuple[int, int]] = []
    for match in _BRACKET.finditer(text):
        token = match[0]
        if len(token) > 2:
            if stack:
                stack[-1].depth_inside = max(stack[-1].depth_inside, _LEVELS[token[:2]])
            continue
        if token == "\n\n":
            paragraph_start = match.end()
        elif token in ("{{", "[["):
            stack.append(_Opener(token, match.start()))
            open_templates += token == "{{"
        elif token == "}}" and open_templates:
            while stack[-1].text == "[[":
                strays.append(_unclosed(text, stack.pop()))
            open_templates -= 1
            _enclose(spans, _close(stack), match.end())
        elif token == "]]" and stack and stack[-1].text == "[[":
            # Only a file's caption may run on past its paragraph.
            if stack[-1].start < paragraph_start and not _PREFIXED.match(text, stack[-1].start):
                strays += [_unclosed(text, stack.pop()), (*match.span(), HOLE * 2)]
            else:
                _enclose(spans, _close(stack), match.end())
        else:
            strays.append((*match.span(), HOLE * 2))
    return strays + [_unclosed(text, opener) for opener in stack], spans


def _close(stack: list[_Opener]) -> int:
    opener = stack.pop()
    depth = opener.depth_inside + _LEVELS[opener.text]
    if depth > MAX_NESTING:
        raise InputError(
            f"Templates are nested more than {MAX_NESTING} deep, or links more than "
            f"{MAX_NESTING // _LEVELS['[[']}. Flatten that part of the page.",
            "nested_too_deeply",
        )
    if stack:
        stack[-1].depth_inside = max(stack[-1].depth_inside, depth)
    return opener.start


def _unclosed(text: str, opener: _Opener) -> Edit:
    # Arguments or a caption follow a template or a file, where a plain link spoils only its sentence.
    mark = BROKEN if opener.text == "{{" or _PREFIXED.match(text, opener.start) else HOLE
    return opener.start, opener.start + 2, mark * 2


def _enclose(spans: list[tuple[int, int]], start: int, end: int) -> None:
    while spans and spans[-1][0] > start:
        spans.pop()
    spans.append((start, end))


def _apply(text: str, edits: list[Edit]) -> str:
    pieces, position = [], 0
    for start, end, replacement in edits:
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])
