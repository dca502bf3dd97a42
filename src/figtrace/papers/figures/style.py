"""How a paper sets its body text, and what it repeats on every page."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import TypeVar

from figtrace.diagram import Box
from figtrace.documents.turns import turned_size
from figtrace.papers.figures.lines import Line
from figtrace.papers.figures.pages import Page

LONG_LINE = 14  # ems: narrower than any column, wider than most labels
MARGIN = 0.13  # share of the page's height, at top and bottom, that may hold running heads
_DIGITS = re.compile(r"\d+")

Place = tuple[str, int]
T = TypeVar("T")


@dataclass(frozen=True)
class Style:
    size: float  # of the body text
    pitch: float  # from baseline to baseline, in ems
    width: float  # of a column
    families: frozenset[str]
    lefts: tuple[tuple[float, ...], ...]  # where columns start, on even and on odd pages
    running: frozenset[Place]
    ornaments: tuple[Box, ...]  # logos and rules that stand in the margins of most pages

    def is_body_size(self, size: float, page: Page) -> bool:
        return abs(size / self.size - 1) < size_tolerance(page)

    def starts_column(self, line: Line, page: Page) -> bool:
        """Whether the line starts at a column's edge, or at a paragraph's indent from it."""
        indents = ((line.box.left - left) / self.size for left in self.lefts[page.number % 2])
        return any(-0.6 < indent < 2.6 for indent in indents)

    def is_running_head(self, line: Line, page: Page) -> bool:
        return _in_margin(line, page) and _place(line) in self.running


def size_tolerance(page: Page) -> float:
    return 0.3 if page.scanned else 0.045  # OCR only estimates sizes


def find_style(pages: Sequence[Page]) -> Style:
    long = [
        (page, line)
        for page in pages
        for line in page.lines
        if line.box.width > LONG_LINE * line.size
    ]
    sizes = Counter[float]()
    for page, line in long:
        # References and tables fill the last pages, in smaller type.
        sizes[round(line.size, 1)] += 1 if page.number > 0.7 * len(pages) + 1 else 3
    size = sizes.most_common(1)[0][0] if sizes else 10.0
    body = [(p, line) for p, line in long if abs(line.size / size - 1) < size_tolerance(p)]
    families = Counter(line.family for _, line in body)
    widths = sorted(line.box.width for _, line in body) or [pages[0].size[0] * 0.75]
    return Style(
        size=size,
        pitch=_pitch(body),
        width=widths[len(widths) * 6 // 10],
        families=frozenset(name for name, n in families.items() if n >= 0.02 * len(body)),
        lefts=tuple(
            _common_lefts([line for page, line in body if page.number % 2 == side], size)
            for side in (0, 1)
        ),
        running=_repeated(
            [{_place(line) for line in page.lines if _in_margin(line, page)} for page in pages]
        ),
        ornaments=tuple(sorted(_repeated([set(_margin_graphics(page)) for page in pages]))),
    )


def _pitch(body: list[tuple[Page, Line]]) -> float:
    drawn = sorted(body, key=lambda entry: (entry[0].number, entry[1].order))
    steps = [(b.baseline - a.baseline) / b.size for (_, a), (_, b) in pairwise(drawn)]
    return median([step for step in steps if 0.9 < step < 3] or [1.2])


def _common_lefts(lines: list[Line], size: float) -> tuple[float, ...]:
    lefts: list[float] = []
    for left, count in sorted(Counter(round(line.box.left / 2) * 2 for line in lines).items()):
        if count >= max(2, 0.04 * len(lines)) and not (lefts and left - lefts[-1] < 4 * size):
            lefts.append(left)
    return tuple(lefts)


def _repeated(by_page: list[set[T]]) -> frozenset[T]:
    counts = Counter(item for items in by_page for item in items)
    return frozenset(item for item, n in counts.items() if n >= max(2, 0.3 * len(by_page)))


def _in_margin(line: Line, page: Page) -> bool:
    height = turned_size(page.size, line.angle)[1]
    return not MARGIN < line.baseline / height < 1 - MARGIN


def _place(line: Line) -> Place:
    return _DIGITS.sub("#", line.text), round(line.baseline / 6)


def _margin_graphics(page: Page) -> Iterable[Box]:
    top, bottom = MARGIN * page.size[1], (1 - MARGIN) * page.size[1]
    paths = page.paths[(page.paths[:, 3] < top) | (page.paths[:, 1] > bottom)]
    yield from (Box(*path) for path in paths.round().tolist())
    boxes = (bitmap.box.rounded(0) for bitmap in page.bitmaps)
    yield from (box for box in boxes if box.bottom < top or box.top > bottom)
