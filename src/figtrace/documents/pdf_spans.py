"""A page's text as spans: stretches of one line, in one font, with no wide gap."""

import ctypes
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import atan2, degrees
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figtrace.diagram import Box
from figtrace.documents.pdf import Matrix, PageFrame
from figtrace.documents.pdf_objects import PlacedObject
from figtrace.documents.turns import turned

WIDE_GAP = 1.0  # ems: no word space is wider, so cells, ticks and columns part here
ASCENT, DESCENT = 0.8, 0.2  # ems; fonts' own figures are too often wrong
SLANT = 5  # degrees off a quarter turn within which text counts as level
SOFT_HYPHEN = "\u00ad"  # stands for a hyphen that ends a line
CLOSE_SET = 0.47  # ems a character: prose is narrower, and is not searched for gaps
_BLANKS = " \t\r\n\u00a0\u2002\u2003\u2009\u3000"
_SPACES = re.compile(f"[{_BLANKS}]+")
_SPACE_CODES = [ord(blank) for blank in _BLANKS]

Stretch = tuple[int, int, float, float]  # first index, end index, left edge, right edge


def _bare(function: Any, result: Any) -> Any:
    """PDFium's function without argument checks, which cost more than these calls' own work."""
    bare = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_object_of = _bare(raw.FPDFText_GetTextObject, ctypes.c_size_t)
_unicode_of = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint)
_is_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
_get_box = _bare(raw.FPDFText_GetLooseCharBox, ctypes.c_int)
_get_matrix = _bare(raw.FPDFPageObj_GetMatrix, ctypes.c_int)
_get_size = _bare(raw.FPDFTextObj_GetFontSize, ctypes.c_int)
_font_of = _bare(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
_mode_of = _bare(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int)


@dataclass(slots=True)
class Span:
    text: str  # with any space that follows it
    box: Box  # on the page turned clockwise by `angle`, where the span reads from left to right
    size: float
    angle: int  # anticlockwise on the page as displayed: 0, 90, 180 or 270
    font: str  # see `font_key`
    form: int  # see `PlacedObject.form`
    invisible: bool  # drawn without ink, as the text layer of a scan is
    unmapped: bool  # its font does not say which characters these are
    garbled: bool = False


def font_key(text_object: Any) -> str:
    """Names a text object's font, alike on every page. Subsets of one name differ in length."""
    font = raw.FPDFTextObj_GetFont(text_object)
    name, length = ctypes.create_string_buffer(256), ctypes.c_size_t()
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    raw.FPDFFont_GetFontData(font, None, 0, length)
    if name.value:
        return f"{name.value.decode('latin-1')}/{length.value}"
    width, widths = ctypes.c_float(), []  # a Type 3 font has no name, but has its own widths
    for character in "aet1":
        raw.FPDFFont_GetGlyphWidth(font, ord(character), 1000, width)
        widths.append(f"/{width.value:.0f}")
    return "".join(widths)


def read_spans(page: pdfium.PdfPage, objects: Sequence[PlacedObject]) -> list[Span]:
    """The level text of `objects`, in the order of drawing, without what is clipped away."""
    textpage = page.get_textpage()
    try:
        return _Reader(PageFrame(page), textpage).spans(objects)
    finally:
        textpage.close()


class _Reader:
    def __init__(self, frame: PageFrame, textpage: pdfium.PdfTextPage) -> None:
        self.frame = frame
        self.size = (frame.width, frame.height)
        self.textpage = textpage.raw
        self.count = textpage.count_chars()
        self.text = self._characters()
        self.fonts: dict[int, str] = {}
        self.numbers = (ctypes.c_float * 6)()  # where PDFium writes a matrix, a box or a size

    def _characters(self) -> str:
        """One character for each of PDFium's indices, so surrogates stay apart for now."""
        units = (ctypes.c_ushort * (2 * self.count + 1))()
        written = raw.FPDFText_GetText(self.textpage, 0, self.count, units) - 1
        text = bytes(units)[: 2 * written].decode("utf-16-le", "replace")
        if not written == len(text) == self.count:
            codes = map(_unicode_of, repeat(self.textpage), range(self.count))
            text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        return text.replace("\ufffe", SOFT_HYPHEN).replace("\x02", SOFT_HYPHEN)

    def spans(self, objects: Sequence[PlacedObject]) -> list[Span]:
        texts = {placed.address: placed for placed in objects if placed.kind == "text"}
        spans: list[Span] = []
        for owner, start, end in self._runs():
            if owner in texts:
                self._add(spans, texts[owner], start, end)
        return spans

    def _runs(self) -> Iterable[tuple[int, int, int]]:
        """Each object's address, and the indices of its text without the spaces at its ends."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        inked = np.flatnonzero(~np.isin(codes, _SPACE_CODES))
        if not len(inked):
            return []
        owners = np.fromiter(map(_object_of, repeat(self.textpage), inked.tolist()), np.uint64)
        firsts = np.flatnonzero(np.r_[True, owners[1:] != owners[:-1]])
        ends = inked[np.r_[firsts[1:], len(inked)] - 1] + 1
        return zip(owners[firsts].tolist(), inked[firsts].tolist(), ends.tolist(), strict=True)

    def _add(self, spans: list[Span], placed: PlacedObject, start: int, end: int) -> None:
        if not (setting := self._setting(placed)):
            return
        angle, size, baseline = setting
        ink = turned(placed.bounds, angle, self.size) if angle else placed.bounds
        left, top, right, bottom = ink
        if size < (bottom - top) / 3:  # Type 3 fonts have units of their own
            size = bottom - top
        if placed.cut:
            seen = [i for i in range(start, end) if left <= sum(self._reach(i, angle)) / 2 <= right]
            if not seen or bottom - top < size / 4:
                return
            start, end = seen[0], seen[-1] + 1
        if not size:
            return
        handle, source = placed.handle, self.text
        font = self.fonts.get(address := _font_of(handle))
        if font is None:
            font = self.fonts[address] = font_key(handle)
        invisible = _mode_of(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        unmapped = _is_unmapped(self.textpage, start) == 1
        top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
        parts = [(start, end, left, right)]
        if end - start > 2 and (
            right - left > CLOSE_SET * size * (end - start) or source.count("Fig", start, end) > 1
        ):  # two captions side by side may be one object
            parts = self._parted(parts[0], angle, size)
        for first, last, left, right in parts:
            text = source[first : last + source[last : last + 1].isspace()]
            if not text.isascii():
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            box = Box(left, top, right, bottom)
            spans.append(Span(text, box, size, angle, font, placed.form, invisible, unmapped))

    def _setting(self, placed: PlacedObject) -> tuple[int, float, float] | None:
        """A text object's angle, size and baseline, unless it is aslant."""
        _get_matrix(placed.handle, self.numbers)
        a, b, c, d, x, y = self.numbers[:]
        _get_size(placed.handle, self.numbers)
        size, outer = abs(self.numbers[0]), placed.container
        if not (b or outer[1] or outer[2]) and a * outer[0] > 0:  # nearly all text
            return 0, size * abs(d * outer[3]), y * outer[3] + outer[5]
        a, b, c, d, x, y = Matrix(a, b, c, d, x, y).then(outer)
        direction = degrees(atan2(-b, a))
        angle = round(direction / 90) * 90
        if abs(direction - angle) > SLANT:
            return None
        height = abs(d if angle % 180 == 0 else c)
        return angle % 360, size * height, turned(Box(x, y, x, y), angle, self.size).top

    def _parted(self, whole: Stretch, angle: int, size: float) -> list[Stretch]:
        start, end, left, right = whole
        parts = []
        for space in _SPACES.finditer(self.text, start, end):
            before, after = space.span()
            closes, opens = self._reach(before - 1, angle)[1], self._reach(after, angle)[0]
            if opens - closes > WIDE_GAP * size:
                parts.append((start, before, left, max(left, closes)))
                start, left = after, opens
        return [*parts, (start, end, left, max(left, right))]

    def _reach(self, index: int, angle: int) -> tuple[float, float]:
        """Where a character begins and ends along its line."""
        edges, page = self.numbers, self.frame.matrix
        _get_box(self.textpage, index, edges)  # left, top, right, bottom
        if not angle and page[0] == 1:
            return edges[0] + page[4], edges[2] + page[4]
        box = turned(self.frame.box(*edges[:4]), angle, self.size)
        return box.left, box.right
