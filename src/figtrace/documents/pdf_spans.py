"""A page's text as spans: stretches of one line, in one font, with no wide gap."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, repeat
from math import atan2, degrees, hypot
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figtrace.diagram import Box
from figtrace.documents.pdf import PageFrame
from figtrace.documents.pdf_objects import PlacedObject
from figtrace.documents.turns import turned

WIDE_GAP = 1.0  # ems: no word space is wider, so cells, ticks and columns part here
ASCENT, DESCENT = 0.8, 0.2  # ems; fonts' own figures are too often wrong
SLANT = 5  # degrees off a quarter turn within which text counts as level
SOFT_HYPHEN = "\u00ad"  # stands for a hyphen that ends a line
_SPACES = re.compile(r"(?<=\S)\s+(?=\S)")


def _plain(function: Any, result: Any, *arguments: Any) -> Any:
    """PDFium's function on bare addresses: called once a character, wrappers triple its cost."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    return ctypes.CFUNCTYPE(result, *arguments)(address)


_object_of = _plain(raw.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)
_unicode_of = _plain(raw.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_void_p, ctypes.c_int)
_box_of = _plain(
    raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p
)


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
        return list(_Reader(PageFrame(page), textpage).spans(objects))
    finally:
        textpage.close()


class _Reader:
    def __init__(self, frame: PageFrame, textpage: pdfium.PdfTextPage) -> None:
        self.frame = frame
        self.size = (frame.width, frame.height)
        self.textpage = textpage.raw
        self.address = ctypes.addressof(textpage.raw.contents)
        self.count = textpage.count_chars()
        self.text = self._characters()
        self.fonts: dict[int, str] = {}
        self.edges = (ctypes.c_float * 4)()  # left, top, right, bottom
        self.font_size = ctypes.c_float()

    def _characters(self) -> str:
        """One character for each of PDFium's indices, so surrogates stay apart for now."""
        units = (ctypes.c_ushort * (2 * self.count + 1))()
        written = raw.FPDFText_GetText(self.textpage, 0, self.count, units) - 1
        text = bytes(units)[: 2 * written].decode("utf-16-le", "replace")
        if not written == len(text) == self.count:
            codes = map(_unicode_of, repeat(self.address), range(self.count))
            text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        return text.replace("\ufffe", SOFT_HYPHEN).replace("\x02", SOFT_HYPHEN)

    def spans(self, objects: Sequence[PlacedObject]) -> Iterator[Span]:
        texts = {placed.address: placed for placed in objects if placed.kind == "text"}
        owners = map(_object_of, repeat(self.address), range(self.count))
        runs: list[list[int]] = []  # owner, start, end
        end = 0
        for owner, members in groupby(owners):
            start, end = end, end + len(list(members))
            if runs and owner == runs[-1][0]:
                runs[-1][2] = end  # across a space that PDFium supplied
            elif owner and not self.text[start:end].isspace():
                runs.append([owner, start, end])
        for owner, start, end in runs:
            if owner in texts:
                yield from self._object_spans(texts[owner], start, end)

    def _object_spans(self, placed: PlacedObject, start: int, end: int) -> Iterator[Span]:
        matrix = placed.matrix
        direction = degrees(atan2(-matrix.b, matrix.a))
        angle = round(direction / 90) * 90
        if abs(direction - angle) > SLANT:
            return
        angle %= 360
        ink = turned(placed.bounds, angle, self.size)
        raw.FPDFTextObj_GetFontSize(placed.handle, self.font_size)
        size = abs(self.font_size.value) * hypot(matrix.c, matrix.d)
        baseline = turned(Box(matrix.e, matrix.f, matrix.e, matrix.f), angle, self.size).top
        if size < ink.height / 3:  # Type 3 fonts have units of their own
            size = ink.height
        cut = not placed.clip.contains(placed.bounds, slack=-0.01)
        if not size or (cut and ink.height < size / 4):
            return
        font = self._font(placed.handle)
        mode = raw.FPDFTextObj_GetTextRenderMode(placed.handle)
        invisible = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        unmapped = raw.FPDFText_HasUnicodeMapError(self.textpage, start) == 1
        top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
        for first, last, left, right in self._stretches(start, end, ink, angle, size, cut):
            text = self.text[first:last] + (" " if self.text[last : last + 1].isspace() else "")
            if not text.isascii():
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            box = Box(left, top, right, bottom)
            yield Span(text, box, size, angle, font, placed.form, invisible, unmapped)

    def _stretches(
        self, start: int, end: int, ink: Box, angle: int, size: float, cut: bool
    ) -> Iterator[tuple[int, int, float, float]]:
        """First and last index, left and right edge, of each part between wide gaps."""
        left = ink.left
        if cut:
            seen = [
                i for i in range(start, end) if left <= sum(self._reach(i, angle)) / 2 <= ink[2]
            ]
            if not seen:
                return
            start, end = seen[0], seen[-1] + 1
        for space in _SPACES.finditer(self.text, start, end):
            before, after = space.span()
            closes, opens = self._reach(before - 1, angle)[1], self._reach(after, angle)[0]
            if opens - closes > WIDE_GAP * size:
                yield start, before, left, max(left, closes)
                start, left = after, opens
        yield start, end, left, max(left, ink.right)

    def _reach(self, index: int, angle: int) -> tuple[float, float]:
        """Where a character begins and ends along its line."""
        edges = self.edges
        _box_of(self.address, index, edges)
        if not angle and self.frame.matrix.a == 1:
            shift = self.frame.matrix.e
            return edges[0] + shift, edges[2] + shift
        box = turned(self.frame.box(*edges), angle, self.size)
        return box.left, box.right

    def _font(self, handle: Any) -> str:
        address = ctypes.addressof(raw.FPDFTextObj_GetFont(handle).contents)
        if address not in self.fonts:
            self.fonts[address] = font_key(handle)
        return self.fonts[address]
