"""The paths, texts and images of a page, placed in the frame of the page as displayed."""

from collections.abc import Iterator
from ctypes import addressof, c_float, c_uint
from dataclasses import dataclass
from typing import Any, Literal

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from figtrace.diagram import Box
from figtrace.documents.errors import over_limit
from figtrace.documents.pdf import Matrix, PageFrame
from figtrace.settings.limits import Limits

ObjectKind = Literal["text", "path", "image", "shading"]
_KINDS: dict[int, ObjectKind] = {
    raw.FPDF_PAGEOBJ_TEXT: "text",
    raw.FPDF_PAGEOBJ_PATH: "path",
    raw.FPDF_PAGEOBJ_IMAGE: "image",
    raw.FPDF_PAGEOBJ_SHADING: "shading",
}


@dataclass(slots=True)
class PlacedObject:
    """A leaf object. Its handle is valid for as long as its page is open."""

    kind: ObjectKind
    handle: Any  # FPDF_PAGEOBJECT
    container: Matrix  # from the space of its form, or of the page, to the displayed frame
    clip: Box  # round what its clips, its forms' clips and the page's edge let through
    bounds: Box  # round what can be seen of it
    cut: bool  # some of it lies outside `clip`
    form: int  # which of the page's outermost forms it is in, from 1; 0 for none

    @property
    def matrix(self) -> Matrix:
        """From its own space (a path's points, an image's unit square) to the displayed frame."""
        return _own_matrix(self.handle).then(self.container)

    @property
    def address(self) -> int:
        """Tells it from the other objects of its page, however they were reached."""
        return addressof(self.handle.contents)

    @property
    def pixel_size(self) -> tuple[int, int]:
        """An image's own width and height."""
        width, height = c_uint(), c_uint()
        raw.FPDFImageObj_GetImagePixelSize(self.handle, width, height)
        return width.value, height.value


def placed_objects(page: pdfium.PdfPage, limits: Limits | None = None) -> list[PlacedObject]:
    """Every leaf object in paint order, but for those that are wholly clipped away."""
    frame = PageFrame(page)
    walk = _Walk(limits or Limits())
    count = raw.FPDFPage_CountObjects(page)
    handles = (raw.FPDFPage_GetObject(page.raw, index) for index in range(count))
    walk.visit(handles, count, frame.matrix, frame.bounds, depth=0)
    return walk.found


class _Walk:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.found: list[PlacedObject] = []
        self.visited = 0
        self.forms = 0
        self.clip_paths: dict[int, tuple[float, float, float, float]] = {}
        self.edges = [c_float() for _ in range(4)]

    def visit(
        self, handles: Iterator[Any], count: int, matrix: Matrix, window: Box, depth: int
    ) -> None:
        self._check_size(count, depth)
        x0, y0, x1, y1 = self.edges
        for handle in handles:
            clip = self._clip(handle, matrix, window)
            if clip is None:
                continue
            code = raw.FPDFPageObj_GetType(handle)
            if code == raw.FPDF_PAGEOBJ_FORM:
                self.forms += depth == 0
                inside = raw.FPDFFormObj_CountObjects(handle)
                children = (raw.FPDFFormObj_GetObject(handle, index) for index in range(inside))
                self.visit(children, inside, _own_matrix(handle).then(matrix), clip, depth + 1)
            elif code in _KINDS and raw.FPDFPageObj_GetBounds(handle, x0, y0, x1, y1):
                whole = matrix.box(x0.value, y0.value, x1.value, y1.value)
                cut = not clip.contains(whole)
                if bounds := clip.intersection(whole) if cut else whole:
                    form = self.forms if depth else 0
                    self._keep(PlacedObject(_KINDS[code], handle, matrix, clip, bounds, cut, form))

    def _check_size(self, count: int, depth: int) -> None:
        self.visited += count
        if self.visited > (limit := self.limits.max_page_objects):
            raise over_limit(f"a page has {self.visited:,} objects", "max_page_objects", limit)
        if depth > (limit := self.limits.max_nesting):
            raise over_limit(f"a page's forms are nested {depth} deep", "max_nesting", limit)

    def _keep(self, placed: PlacedObject) -> None:
        if placed.kind == "image":
            width, height = placed.pixel_size
            if width * height > (limit := self.limits.max_pixels):
                raise over_limit(f"an image has {width:,} x {height:,} pixels", "max_pixels", limit)
        self.found.append(placed)

    def _clip(self, handle: Any, matrix: Matrix, window: Box) -> Box | None:
        clip_path = raw.FPDFPageObj_GetClipPath(handle)
        for index in range(raw.FPDFClipPath_CountPaths(clip_path)):
            first = raw.FPDFClipPath_GetPathSegment(clip_path, index, 0)
            if not first:
                continue
            # Objects under one clip share its points, so each clip is measured once.
            key = addressof(first.contents)
            if key not in self.clip_paths:
                self.clip_paths[key] = _clip_extent(clip_path, index)
            shared = window.intersection(matrix.box(*self.clip_paths[key]))
            if shared is None:
                return None
            window = shared
        return window


def _clip_extent(clip_path: Any, index: int) -> Box:
    x, y = c_float(), c_float()
    points = []
    for segment in range(raw.FPDFClipPath_CountPathSegments(clip_path, index)):
        raw.FPDFPathSegment_GetPoint(
            raw.FPDFClipPath_GetPathSegment(clip_path, index, segment), x, y
        )
        points.append((x.value, y.value))
    return Box.of_points(points)


def _own_matrix(handle: Any) -> Matrix:
    own = raw.FS_MATRIX()
    if not raw.FPDFPageObj_GetMatrix(handle, own):
        return Matrix()  # a shading has none
    return Matrix(own.a, own.b, own.c, own.d, own.e, own.f)
