"""Joining pieces of text into lines, and lines into labels."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from scipy.cluster.hierarchy import DisjointSet

from figtrace.diagram import Box, in_rows
from figtrace.documents.text_line import TextLine
from figtrace.documents.turns import turned

Item = TypeVar("Item")

WORD_GAP = 0.2  # ems: a narrower gap is kerning, or comes before a subscript
LINE_REACH = 0.7  # ems: the widest gap inside a line
_CHINESE = "\u3000-\u303f\u3400-\u9fff\uff00-\uffef"
_BREAK_IN_CHINESE = re.compile(f"(?<=[{_CHINESE}])\n(?=[{_CHINESE}])")


def clusters(items: Sequence[Item], belong: Callable[[Item, Item], bool]) -> list[list[Item]]:
    """The items, in groups that chains of `belong` hold together."""
    sets = DisjointSet(range(len(items)))
    for first, second in combinations(range(len(items)), 2):
        if belong(items[first], items[second]):
            sets.merge(first, second)
    return [[items[index] for index in subset] for subset in sorted(map(sorted, sets.subsets()))]


def upright(line: TextLine) -> Box:
    """Its box, turned so that it reads from left to right."""
    return turned(line.box, line.angle, (0, 0)) if line.angle else line.box


def continues(first: TextLine, second: TextLine) -> bool:
    """Whether two pieces stand next to each other on one line, a subscript included."""
    reach = LINE_REACH * max(first.size, second.size)
    if first.angle != second.angle or first.box.gap(second.box) > reach:
        return False
    a, b = upright(first), upright(second)
    return min(a.bottom, b.bottom) - max(a.top, b.top) > 0.45 * min(a.height, b.height)


def joined(pieces: Iterable[TextLine]) -> TextLine:
    """One line from its pieces."""
    ordered = sorted(pieces, key=lambda piece: upright(piece).left)
    text = ordered[0].text
    for before, after in zip(ordered, ordered[1:], strict=False):  # noqa: RUF007
        gap = upright(after).left - upright(before).right
        apart = gap > WORD_GAP * max(before.size, after.size) or after.origin == "ocr"
        text += "\n" * apart + after.text
    return replace(
        max(ordered, key=lambda piece: piece.size),
        text=_spaced(text),
        box=Box.around(piece.box for piece in ordered),
        confidence=min(piece.confidence for piece in ordered),
    )


def label_of(lines: Sequence[TextLine]) -> str:
    """The text of some lines, in reading order."""
    if not lines:
        return ""
    angle = max(lines, key=lambda line: len(line.text)).angle
    rows = in_rows(lines, lambda line: turned(line.box, angle, (0, 0)))
    return _spaced("\n".join(line.text for row in rows for line in row))


def _spaced(text: str) -> str:
    """Breaks become spaces, but not inside Chinese, nor after a hyphen inside a word."""
    text = re.sub(r"(?<=\w-)\n", "", _BREAK_IN_CHINESE.sub("", text))
    return " ".join(text.split())
