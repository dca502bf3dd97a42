"""A figure once for each annotator, side by side, with their disagreements numbered."""

from collections import defaultdict
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from figtrace.benchmark.adjudication.outcomes import Outcome
from figtrace.diagram import Box

PANEL = 760  # pixels on a panel's longer side
_MARGIN, _HEADER, _LETTERS = 20, 34, 15
_DRAWN, _DISPUTED, _INK = (13, 148, 136), (220, 38, 38), (40, 44, 52)


def side_by_side(outcome: Outcome, picture: Path) -> bytes:
    """As a PNG. Panels are lettered in the annotators' order."""
    card, font = outcome.card, ImageFont.load_default(_LETTERS)
    scale = PANEL / max(card.width, card.height)
    size = max(1, round(card.width * scale)), max(1, round(card.height * scale))
    with Image.open(picture) as opened:
        panel = opened.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    step = size[0] + 2 * _MARGIN
    canvas = Image.new(
        "RGB", (step * len(outcome.opinions), size[1] + _HEADER + 2 * _MARGIN), "white"
    )
    pen = ImageDraw.Draw(canvas)
    for side, entry in enumerate(outcome.opinions):
        corner = side * step + _MARGIN, _HEADER + _MARGIN
        canvas.paste(panel, corner, panel)
        name = entry.submission.annotator
        pen.text((corner[0], 8), f"{letter(side)}  {name * name.isascii()}", _INK, font)
        for mark in entry.submission.markup.boxed:
            pen.rectangle(mark.place.scaled(scale).moved(*corner), outline=_DRAWN)
        numbers: dict[Box, list[str]] = defaultdict(list)
        for number, disagreement in enumerate(outcome.disagreements, start=1):
            if box := disagreement.boxes[side]:
                numbers[box.scaled(scale).moved(*corner).grown(2)].append(str(number))
        for box in numbers:
            pen.rectangle(box, outline=_DISPUTED, width=2)
        taken: list[Box] = []
        for box, own in numbers.items():
            tag = Box(0, -_LETTERS - 3, pen.textlength(text := ", ".join(own), font) + 8, 0)
            tag = tag.moved(box.left, box.top)
            while any(tag.iou(other) for other in taken):
                tag = tag.moved(4, 0)
            taken.append(tag)
            pen.rectangle(tag, _DISPUTED)
            pen.text(tag.centre, text, "white", font, anchor="mm")
    canvas.save(png := BytesIO(), "PNG")
    return png.getvalue()


def letter(side: int) -> str:
    return chr(ord("A") + side % 26)
