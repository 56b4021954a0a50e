"""The page for people."""

from urllib.parse import urlencode, urlsplit

from flask import render_template

from crosscheck.settings import Settings
from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck_service.limits import MAX_SENTENCES

# Each is a text and the article that it stands in.
_SAMPLE_EXAMPLES = (
    ("The Kessa Bridge opened in 1913.", ""),
    ("The Orvane is the longest river in Marlund.", ""),
    ("The Kessa Bridge was designed by Ada R. Voss. It opened in 1913.", "Kessa Bridge"),
)
_EXAMPLES = (
    ("Abraham Lincoln was born in 1819.", ""),
    ("Canberra is the capital of Australia.", ""),
    ("The Eiffel Tower stands in Paris. It was completed in 1898.", "Eiffel Tower"),
)


def render_page(settings: Settings) -> str:
    is_sample = not (settings.index or settings.wiki)
    examples = [
        (text, "#" + urlencode({"text": text} | ({"page": page} if page else {})))
        for text, page in (_SAMPLE_EXAMPLES if is_sample else _EXAMPLES)
    ]
    return render_template(
        "page.html",
        is_sample=is_sample,
        wiki=None if settings.index else urlsplit(settings.wiki or "").hostname,
        examples=examples,
        max_sentences=MAX_SENTENCES,
        max_title_length=MAX_TITLE_LENGTH,
    )
