"""Draws reader-limits.png: three small diagrams that the reader gets wrong, with its reading.

python -m docs.pictures.draw_reader_limits
"""

from pathlib import Path

import numpy as np
from PIL import Image

from figtrace.report import draw_overlay
from tests.reading.sketching import Sketch, links, read, units

SIZE = 230, 150


def lifelines() -> Sketch:
    sketch = Sketch(*SIZE)
    for x, name in [(50, "Client"), (180, "Server")]:
        sketch.box(x, 22, name, size=(60, 24))
        sketch.line((x, 34), (x, 140), dash=(3, 3))
    for y, name, ends in [(70, "request", (50, 180)), (110, "reply", (180, 50))]:
        sketch.arrow((ends[0], y), (ends[1], y))
        sketch.text(115, y - 8, name)
    return sketch


def rows_of_a_list() -> Sketch:
    sketch = Sketch(*SIZE)
    sketch.box(55, 75, "Record\nname\nowner\nlicence", size=(80, 80))
    sketch.box(190, 81, "Person", size=(60, 24))
    sketch.arrow((72, 81), (160, 81))
    return sketch


def divider() -> Sketch:
    sketch = Sketch(*SIZE)
    sketch.chain(35, "Design", "Model").chain(115, "Build", "Run")
    sketch.line((8, 75), (222, 75), dash=(5, 3))
    sketch.text(22, 66, "Office")
    sketch.text(22, 85, "Field")
    return sketch


def main() -> None:
    panels = []
    for draw in (lifelines, rows_of_a_list, divider):
        artwork = draw().artwork(scale=2)
        diagram = read(artwork)
        print(draw.__name__, units(diagram), sorted(links(diagram)))
        panels.append(
            np.pad(draw_overlay(artwork.picture, diagram), 2, constant_values=200)[..., 2:5]
        )
    Image.fromarray(np.hstack(panels)).save(Path(__file__).with_name("reader-limits.png"))


if __name__ == "__main__":
    main()
