"""The sentences that may speak of a figure, each with how near to the figure it stands."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from figtrace.diagram import FigureContext, Snippet
from figtrace.semantics.sentences import split_sentences
from figtrace.semantics.words import Wording

# Authors cite a figure once and then walk through it, so more paragraphs after than before count.
PARAGRAPHS_BEFORE, PARAGRAPHS_AFTER = 1, 4
# Body text outside these bounds is a heading, a table or a list run together.
MIN_WORDS, MAX_CHARACTERS = 5, 600
MIN_LETTER_SHARE = 0.55

_BIBLIOGRAPHY = re.compile(
    r"\s*(?:[\dIVX]+\.?\s*)?(?i:references|bibliography|参\s*考\s*文\s*献)\s*[:：]?\s*"
)
_SENTENCE_END = re.compile(r"[.!?:。！？；：][\"”’)）\d,–-]*$")


class Nearness(IntEnum):
    ELSEWHERE = 0
    BESIDE = 1  # a neighbour of a citing paragraph or, with none, on the caption's page
    CITING = 2
    CAPTION = 3


class Passage(NamedTuple):
    snippet: Snippet
    wording: Wording
    nearness: Nearness


def passages_of(context: FigureContext) -> list[Passage]:
    """Each sentence once: the caption's first, then the body's in reading order."""
    body = list(context.paragraphs)
    citing = [n for n, paragraph in enumerate(body) if _cites(paragraph, context)]
    beside = {n + step for n in citing for step in range(-PARAGRAPHS_BEFORE, PARAGRAPHS_AFTER + 1)}
    if not citing:
        pages = {part.page for part in context.caption}
        beside = {n for n, paragraph in enumerate(body) if paragraph.page in pages}
    ends = (n for n, paragraph in enumerate(body) if _BIBLIOGRAPHY.fullmatch(paragraph.text))
    bibliography = next(ends, len(body))
    ranked = [
        *((part, Nearness.CAPTION) for part in context.caption),
        *((paragraph, Nearness.CITING) for paragraph in context.citations),
        *((paragraph, Nearness.BESIDE) for n, paragraph in enumerate(body) if n in beside),
        *((paragraph, Nearness.ELSEWHERE) for paragraph in body[:bibliography]),
    ]
    passages: dict[tuple[int, int], Passage] = {}
    for paragraph, nearness in ranked:
        for sentence, wording in _sentences(paragraph):
            passages.setdefault(
                (sentence.page, sentence.offset), Passage(sentence, wording, nearness)
            )
    return list(passages.values())


def _cites(paragraph: Snippet, context: FigureContext) -> bool:
    end = paragraph.offset + len(paragraph.text)
    return any(
        c.page == paragraph.page and paragraph.offset <= c.offset < end for c in context.citations
    )


@lru_cache(maxsize=1024)  # about one long paper, whose figures all search the same body
def _sentences(paragraph: Snippet) -> tuple[tuple[Snippet, Wording], ...]:
    worded = [(sentence, Wording(sentence.text)) for sentence in split_sentences(paragraph)]
    return tuple(pair for pair in worded if pair[0].origin == "caption" or _is_prose(*pair))


def _is_prose(sentence: Snippet, wording: Wording) -> bool:
    text = sentence.text
    return (
        len(wording.words) >= MIN_WORDS
        and len(text) <= MAX_CHARACTERS
        and _SENTENCE_END.search(text) is not None
        and sum(map(str.isalpha, text)) >= MIN_LETTER_SHARE * len(text)
    )
