"""Set a sample's text and figures as a paper.

A source is blocks parted by blank lines: `# title`, `> abstract`, `## heading`,
`![caption](figure name)` or a paragraph.
"""

import re
from collections.abc import Mapping
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pypdfium2
from fonts import BOLD, CHINESE, SANS, SERIF
from PIL import Image as Bitmap
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_JUSTIFY, TA_LEFT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BalancedColumns,
    Flowable,
    Image,
    Paragraph,
    SimpleDocTemplate,
    Table,
)

ACCENT, MUTED = HexColor("#1e4e8c"), HexColor("#64748b")
COLUMN_WIDTH = 232
COLUMN_SPACING = {"leftPadding": 0, "rightPadding": 0, "innerPadding": 20, "spaceBefore": 6}
BITMAP_SCALE = 3  # pixels a point: 216 dpi
NOTICE = {
    False: "Sample paper for figtrace. It describes no real study and reports no real results.",
    True: "figtrace 示例论文：不对应任何真实研究，也不报告真实结果。",
}


def as_bitmap(drawing: Drawing) -> Bitmap.Image:
    with pypdfium2.PdfDocument(renderPDF.drawToString(drawing)) as document:
        return document[0].render(scale=BITMAP_SCALE).to_pil().convert("RGB")


def as_flowable(bitmap: Bitmap.Image, width: float, image_format: str = "PNG") -> Image:
    encoded = BytesIO()
    bitmap.save(encoded, image_format)
    encoded.seek(0)
    return Image(encoded, width, width * bitmap.height / bitmap.width)


def typeset(
    source: str, figures: Mapping[str, Flowable], path: Path, *, columns: int, chinese: bool
) -> None:
    styles = _styles(chinese, columns)
    blocks = [("" if chinese else " ").join(b.splitlines()) for b in source.strip().split("\n\n")]
    placed = [_flowable(block, figures, styles) for block in blocks]
    story: list[Flowable] = []
    for wide, run in groupby(placed, key=lambda pair: pair[1] or columns == 1):
        flowables = [flowable for flowable, _ in run]
        story += flowables if wide else [BalancedColumns(flowables, **COLUMN_SPACING)]

    margin = 49 if columns == 2 else 71

    def page_furniture(canvas: Canvas, document: SimpleDocTemplate) -> None:
        canvas.setFont(CHINESE if chinese else SANS, 7.5)
        canvas.setFillColor(MUTED)
        canvas.drawString(margin + 6, A4[1] - 40, NOTICE[chinese])
        canvas.drawCentredString(A4[0] / 2, 32, str(document.page))

    document = SimpleDocTemplate(
        str(path),
        pagesize=A4,
        title=blocks[0].removeprefix("# "),
        author="",
        subject=NOTICE[chinese],
        initialFontName=styles["body"].fontName,
        leftMargin=margin,
        rightMargin=margin,
        topMargin=58,
        bottomMargin=50,
    )
    document.build(story, onFirstPage=page_furniture, onLaterPages=page_furniture)


def _flowable(
    block: str, figures: Mapping[str, Flowable], styles: Mapping[str, ParagraphStyle]
) -> tuple[Flowable, bool]:
    """The block as set, and whether it spans the page."""
    if found := re.fullmatch(r"!\[(\S+ [\d.]+) (.*)\]\((\w+)\)", block):
        number, words, name = found.groups()
        lead = f'<font name="{styles["##"].fontName}" color="{ACCENT.hexval()}">{number}</font>'
        cells = [[figures[name]], [Paragraph(f"{lead} {words}", styles["caption"])]]
        flush = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")]
        whole = [(command, (0, 0), (-1, -1), *value) for command, *value in [
            ("ALIGN", "CENTER"), ("NOSPLIT",), ("FONTNAME", styles["body"].fontName),
        ]]  # fmt: skip
        table = Table(cells, colWidths="100%", style=flush + whole, spaceBefore=8, spaceAfter=10)
        return table, figures[name].wrap(*A4)[0] > COLUMN_WIDTH
    mark, _, rest = block.partition(" ")
    if mark in ("#", "##", ">"):
        return Paragraph(rest, styles[mark]), mark != "##"
    return Paragraph(block, styles["body"]), False


def _styles(chinese: bool, columns: int) -> dict[str, ParagraphStyle]:
    serif, sans, bold = (CHINESE,) * 3 if chinese else (SERIF, SANS, BOLD)
    size = 9.5 if columns == 2 else 10.5
    plain = ParagraphStyle("plain", fontName=serif, wordWrap="CJK" if chinese else None)
    plain.alignment = TA_LEFT if chinese else TA_JUSTIFY

    def style(size: float, **changes: object) -> ParagraphStyle:
        leading = size * (1.55 if chinese else 1.35)
        return ParagraphStyle("", plain, fontSize=size, leading=leading, **changes)

    heading = {"fontName": bold, "textColor": ACCENT, "alignment": TA_LEFT}
    return {
        "#": style(20, spaceAfter=10, **heading),
        "##": style(size + 2, spaceBefore=9, spaceAfter=4, keepWithNext=True, **heading),
        ">": style(size, spaceAfter=8, textColor=HexColor("#334155")),
        "body": style(size, spaceAfter=5, firstLineIndent=2 * size * chinese),
        "caption": style(size - 1, fontName=sans, alignment=TA_LEFT),
    }
