"""Spans joined into lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from figtrace.diagram import Box, TextOrigin
from figtrace.documents.garbled import UNREADABLE
from figtrace.documents.pdf_spans import ASCENT, DESCENT, Span
from figtrace.papers.figures.labels import caption_label, is_bare_label

UNREAD = "\ufffd"  # stands for text that is garbled, or not yet read
CJK = "\u2e80-\u9fff\uff00-\uff0f\uff1a-\uff20"

# All in ems.
DRAWN_ON_GAP = 1.6  # between spans drawn one after another: Chinese stops leave this much
NEIGHBOUR_GAP = 0.7  # between spans drawn apart: less than any gutter
LABEL_GAP = 5.0  # a tab between a label and its title
SCRIPT_SHIFT = 0.55  # how far subscripts and superscripts leave the baseline
SAME_PLACE = 0.15  # text drawn twice, for a bold or a hidden copy, is this close

_SPACE_IN_CJK = re.compile(f"(?<=[{CJK}]) (?=[{CJK}])")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_FAMILY = re.compile(r"(?:[A-Z]{6}\+)?([A-Za-z]*)")


@dataclass(slots=True, eq=False)
class Line:
    text: str
    box: Box  # on the page turned clockwise by `angle`
    size: float
    angle: int
    order: int  # in which the page draws it
    family: str = ""  # of its main font
    form: int = 0
    origin: TextOrigin = "pdf"
    garbled: bool = False  # some of it is in a garbled font, or it has yet to be read

    @property
    def baseline(self) -> float:
        return self.box.bottom - DESCENT * self.size


@dataclass(slots=True)
class _Run:
    spans: list[Span]
    order: int
    left: float
    right: float
    baseline: float
    size: float

    def is_level_with(self, baseline: float, size: float, shift: float) -> bool:
        return abs(baseline - self.baseline) <= shift * max(size, self.size)


def has_chinese(text: str) -> bool:
    return not text.isascii() and any("\u4e00" <= character <= "\u9fff" for character in text)


def join_lines(spans: Iterable[Span]) -> list[Line]:
    runs = list(_drawn_runs(spans))
    lines = []
    for angle in sorted({run.spans[0].angle for run in runs}):
        for row in _rows([run for run in runs if run.spans[0].angle == angle]):
            lines += [_line(run) for run in _joined(row)]
    return [line for line in lines if line.text]


def _drawn_runs(spans: Iterable[Span]) -> Iterator[_Run]:
    run = None
    for order, span in enumerate(spans):
        left, _, right, bottom = span.box
        size, baseline = span.size, bottom - DESCENT * span.size
        if run and span.angle == run.spans[0].angle:
            gap = (left - run.right) / max(size, run.size)
            if (
                -1 < gap < DRAWN_ON_GAP
                and run.is_level_with(baseline, size, SCRIPT_SHIFT)
                and not (gap > 1 and caption_label(span.text))
            ):
                run.spans.append(span)
                run.right = max(run.right, right)
                if size > run.size * 1.1:
                    run.size, run.baseline = size, baseline
                continue
        if run:
            yield run
        run = _Run([span], order, left, right, baseline, size)
    if run:
        yield run


def _rows(runs: list[_Run]) -> Iterator[list[_Run]]:
    row: list[_Run] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        if row and not row[-1].is_level_with(run.baseline, min(run.size, row[-1].size), 0.25):
            yield row
            row = []
        row.append(run)
    yield row


def _joined(row: list[_Run]) -> list[_Run]:
    """Some typesetters draw a line's Chinese first and its Latin later."""
    joined: list[_Run] = []
    for run in sorted(row, key=lambda run: run.left):
        last = next(
            (r for r in joined[:-4:-1] if r.is_level_with(run.baseline, run.size, 0.3)), None
        )
        if last and _belong_together(last, run):
            last.spans = sorted(last.spans + run.spans, key=lambda span: span.box.left)
            last.right, last.order = max(last.right, run.right), min(last.order, run.order)
        else:
            joined.append(run)
    return joined


def _belong_together(left: _Run, right: _Run) -> bool:
    gap = (right.left - left.right) / min(left.size, right.size)
    if gap >= LABEL_GAP or not 0.6 < left.size / right.size < 1.7:
        return False
    if gap < NEIGHBOUR_GAP:
        return left.spans[0].form == right.spans[0].form
    opening = _text(left.spans[:12]) if left.right - left.left < 8 * left.size else ""
    return opening == "图" or (is_bare_label(opening) and not caption_label(_text(right.spans)))


def _line(run: _Run) -> Line:
    main = max(run.spans, key=lambda span: span.box.right - span.box.left)
    size = main.size if main.size > 0.75 * run.size else run.size
    box = Box(run.left, run.baseline - ASCENT * size, run.right, run.baseline + DESCENT * size)
    named = _FAMILY.match(main.font)
    family = named[1] if named and not main.invisible else ""
    garbled = any(span.garbled for span in run.spans)
    return Line(
        _text(run.spans), box, size, main.angle, run.order, family, main.form, "pdf", garbled
    )


def _text(spans: list[Span]) -> str:
    parts = []
    last = None
    for span in spans:
        if last:
            if span.box.left - last.box.left < SAME_PLACE * span.size and (
                span.text.strip() == last.text.strip()
            ):
                continue
            new_word = span.font != last.font and (last.text[-1] + span.text[0]).isascii()
            if span.box.left - last.box.right > (0.25 if new_word else 0.6) * span.size:
                parts.append(" ")
        parts.append(UNREAD * len(span.text) if span.garbled else span.text)
        last = span
    text = " ".join("".join(parts).split())
    if not text.isascii():
        text = _SPACE_IN_CJK.sub("", text.translate(_LIGATURES))
    return text if text.isprintable() else UNREADABLE.sub(UNREAD, text)
