"""Top to bottom, then left to right."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from figtrace.diagram.box import Box

Item = TypeVar("Item")

# Two boxes stand in one row when they share this much of the shorter one's height.
SAME_ROW = 0.5


def in_rows(items: Iterable[Item], box_of: Callable[[Item], Box]) -> list[list[Item]]:
    """Rows from the top, each from the left. A row is measured against its topmost member."""
    rows: list[list[Item]] = []
    for item in sorted(items, key=lambda item: (box_of(item).top, box_of(item).left)):
        if rows and _share_a_row(box_of(rows[-1][0]), box_of(item)):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [_from_the_left(row, box_of) for row in rows]


def in_reading_order(items: Iterable[Item], box_of: Callable[[Item], Box]) -> list[Item]:
    return [item for row in in_rows(items, box_of) for item in row]


def _from_the_left(row: list[Item], box_of: Callable[[Item], Box]) -> list[Item]:
    """Beside a tall first member there may be several rows, and each side is read in turn."""
    shortest = min(map(box_of, row), key=lambda box: box.height)
    if all(_share_a_row(shortest, box_of(item)) for item in row):
        return sorted(row, key=lambda item: box_of(item)[:2])
    tall, *rest = row
    before = [item for item in rest if box_of(item).left < box_of(tall).left]
    after = [item for item in rest if box_of(item).left >= box_of(tall).left]
    return [*in_reading_order(before, box_of), tall, *in_reading_order(after, box_of)]


def _share_a_row(first: Box, second: Box) -> bool:
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared >= SAME_ROW * min(first.height, second.height)
