"""Paragraphs as sentences, each an exact part of the paper's text."""

import re
from collections.abc import Iterator

from figtrace.diagram import Snippet
from figtrace.semantics.words import Span

_END = re.compile(
    r"[。！？；][”’）]?"
    # A raised citation number may follow the full stop, as in "cells.12 The".
    r"""|(?:[.!?]["”’)]?|(?<=[a-z]{3})\.\d+(?:[,–-]\d+)*)(?=\s+[^\sa-z.,])"""
)
_ABBREVIATED = re.compile(
    r"(?:\b(?i:figs?|eqs?|eqn|sec|sect|refs?|tab|no|vol|pp|vs|cf|al|approx|ca|resp|dr|prof|inc|ltd|spp?)"
    r"|\b[ei]\.[ge]|(?:^|[.;:,] )[A-Z]|\.[A-Z]|^\s*\d{1,2})$"
)
_CAPTION_PREFIX = re.compile(
    r"\s*(?i:fig(?:ure)?\.?|scheme|图)\s*S?\d+(?:[-.]\d+)*\s*[.:：|．—–-]?\s*"
)
LOOK_BACK = 8  # characters: enough for the longest abbreviation


def split_sentences(paragraph: Snippet) -> Iterator[Snippet]:
    """A caption's "Figure 2:" is left off."""
    text = paragraph.text
    prefix = _CAPTION_PREFIX.match(text) if paragraph.origin == "caption" else None
    start = prefix.end() if prefix else 0
    for end in _END.finditer(text, start):
        before = text[max(start, end.start() - LOOK_BACK) : end.start()]
        if not (end[0].startswith(".") and _ABBREVIATED.search(before)):
            yield excerpt(paragraph, Span(start, end.end()))
            start = end.end()
    if text[start:].strip():
        yield excerpt(paragraph, Span(start, len(text)))


def excerpt(snippet: Snippet, span: Span) -> Snippet:
    """A part of a snippet, without white space at its ends, that still knows its place."""
    text = span.of(snippet.text)
    offset = snippet.offset + span.start + len(text) - len(text.lstrip())
    return Snippet(text=text.strip(), origin=snippet.origin, page=snippet.page, offset=offset)
