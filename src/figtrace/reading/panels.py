"""Modules with no outline: panels under a tag, bands under a heading, and what a brace gathers."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from shapely import box

from figtrace.diagram import Box
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Shape
from figtrace.reading.shapes import blobs
from figtrace.reading.symbols import LEAST_BRACE
from figtrace.reading.wording import clusters, label_of

_TAG = re.compile(r"[(（\[]?([a-zA-Z])(?:[)）\]].*|[.:](?: .*)?)?")
IN_LINE = 0.6 * EM  # how far out of line the headings of one set may be
LONGEST_HEADING = 70
BRACE_REACH = 2 * EM  # to its title, and to the first thing that it gathers


def tagged_panels(
    parts: Sequence[Shape], texts: Sequence[Shape]
) -> list[tuple[Shape, list[Shape]]]:
    """Each tag of a run (a), (b), ... with the parts of its panel."""
    tags: dict[str, Shape] = {}
    for text in texts:
        if found := _TAG.fullmatch(label_of(text.lines)):
            tags.setdefault(found[1], text)
    runs = [
        [tags[letter] for letter in letters[: _run(letters, tags)]]
        for letters in ("abcdefghij", "ABCDEFGHIJ")
    ]
    run = max(runs, key=len)
    return list(_divided([p for p in parts if p not in run], run)) if len(run) > 1 else []


def _run(letters: str, tags: dict[str, Shape]) -> int:
    return next((index for index, letter in enumerate(letters) if letter not in tags), len(letters))


def headed_bands(
    bodies: Sequence[Shape], texts: Sequence[Shape]
) -> list[tuple[Shape, list[Shape]]]:
    """Headings in a row or a column at the edge of the parts, each with the band that it names."""
    headings = [
        t
        for t in texts
        if 1 < len(label := label_of(t.lines)) < LONGEST_HEADING and any(map(str.isalpha, label))
    ]
    if len(bodies) < 3:
        return []
    whole = Box.around(body.box for body in bodies)
    found: list[tuple[Shape, list[Shape]]] = []
    for axis in (0, 1):
        for row in clusters(headings, lambda a, b, axis=axis: _in_line(a, b, 1 - axis)):  # type: ignore[misc]
            span = Box.around(heading.box for heading in row)
            across = 1 - axis
            outside = span[across + 2] < whole[across] + EM or span[across] > whole[across + 2] - EM
            own_rows = axis == 1 and not any(_overlap(h.box, b.box, 1) for h in row for b in bodies)
            crowded = any(a.box.gap(b.box) < EM for a, b in combinations(row, 2))
            if (
                not crowded
                and len(row) > max(1, len(found))
                and (outside or (own_rows and span.top < whole.top))
            ):
                bands = list(_divided(bodies, row))
                if len(bands) == len(row) and sum(len(members) > 1 for _, members in bands) > 1:
                    found = bands
    return found


def _in_line(first: Shape, second: Shape, axis: int) -> bool:
    a, b = first.box, second.box
    sizes = sorted(max(line.size for line in shape.lines) for shape in (first, second))
    offset = min(abs(a[axis] - b[axis]), abs(a.centre[axis] - b.centre[axis]))
    return offset < IN_LINE and sizes[1] < 1.3 * sizes[0]


def _overlap(first: Box, second: Box, axis: int) -> bool:
    return min(first[axis + 2], second[axis + 2]) - max(first[axis], second[axis]) > 2


def _divided(
    parts: Sequence[Shape], titles: Sequence[Shape]
) -> Iterator[tuple[Shape, list[Shape]]]:
    """Cuts along white space between the titles until each has a piece of its own."""
    if len(titles) == 1:
        yield from [(titles[0], list(parts))] if parts else []
        return
    cuts = [cut for axis in (0, 1) for cut in _cuts(parts, titles, axis)]
    if cuts:
        _, axis, at = max(cuts)
        for side in (True, False):
            own, named = (
                [s for s in some if (s.box.centre[axis] < at) == side] for some in (parts, titles)
            )
            yield from _divided(own, named)


def _cuts(
    parts: Sequence[Shape], titles: Sequence[Shape], axis: int
) -> Iterator[tuple[float, int, float]]:
    """Each gap that has titles and parts on both sides, with how well it would part them."""
    spans = sorted((shape.box[axis], shape.box[axis + 2]) for shape in [*parts, *titles])
    reached = np.maximum.accumulate([end for _, end in spans])
    for end, (start, _) in zip(reached, spans[1:], strict=False):
        at = (end + start) / 2
        sides = [
            [[s.box for s in some if (s.box.centre[axis] < at) == side] for some in (parts, titles)]
            for side in (True, False)
        ]
        if start > end - 2 and all(some for side in sides for some in side):
            # Titles stand alike in their panels: all at the start, the middle or the end.
            offsets = np.array([_offsets(Box.around(p), Box.around(t), axis) for p, t in sides])
            yield float(start - end - np.abs(offsets).sum(axis=0).min()), axis, float(at)


def _offsets(parts: Box, titles: Box, axis: int) -> list[float]:
    whole = Box.around([parts, titles])
    middle = titles.centre[axis] - whole.centre[axis]
    return [titles[axis] - whole[axis], 2 * middle, titles[axis + 2] - whole[axis + 2]]


def braced_groups(
    parts: Sequence[Shape], texts: Sequence[Shape], maps: Maps
) -> Iterator[tuple[Shape | None, list[Shape]]]:
    """For each brace, the text at its point and the parts between its arms."""
    for outline, _, _ in blobs(maps.halves[Layer.BRACE] > 0.4, LEAST_BRACE):
        brace = Box(*outline.bounds)
        axis = int(brace.height > brace.width)  # along the brace
        if brace[axis + 2] - brace[axis] < LEAST_BRACE:
            continue
        across = 1 - axis
        points = np.array(outline.exterior.coords)
        arms = points[
            np.abs(points[:, axis] - brace.centre[axis]) > (brace[axis + 2] - brace[axis]) / 2 - 4
        ]
        opens = 1 if arms[:, across].mean() > outline.centroid.coords[0][across] else -1
        beside = [p for p in parts if brace[axis] < p.box.centre[axis] < brace[axis + 2]]
        beside.sort(key=lambda part: brace.gap(part.box))
        inside = [p for p in beside if (p.box.centre[across] - brace.centre[across]) * opens > 0]
        members = [p for p in inside if _overlap(p.box, inside[0].box, across)]
        names = [
            p for p in beside if p in texts and p not in inside and brace.gap(p.box) < BRACE_REACH
        ]
        if len(members) > 1 and brace.gap(members[0].box) < BRACE_REACH:
            yield next(iter(names), None), members


def module_round(title: Shape | None, members: Sequence[Shape]) -> Shape:
    bounds = Box.around(shape.box for shape in [*members, *([title] if title else [])]).grown(2)
    return Shape(box(*bounds), "frame", 0.6, title.lines if title else [], drawn=False)
