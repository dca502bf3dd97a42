from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from matplotlib.textpath import TextPath

from figtrace.documents.artwork import Artwork
from figtrace.documents.ocr import OcrUnavailable, ocr_engine
from figtrace.reading import read_regions, read_text
from figtrace.reading.wording import label_of
from figtrace.settings.reading import ReadingSettings
from tests.reading.sketching import Sketch, links, read

NAMES = ("Sensor", "Filter", "Alarm")
CHAIN = {"Sensor > Filter", "Filter > Alarm"}


def chain():
    return Sketch(360, 70).chain(35, *NAMES)


def origins(artwork, settings=None):
    return {line.text: line.origin for line in read_text(artwork, settings or ReadingSettings())}


def test_a_drawing_gives_its_own_text_and_a_bitmap_is_recognised():
    assert origins(chain().artwork()) == dict.fromkeys(NAMES, "pdf")
    assert origins(chain().artwork(vector=False)) == dict.fromkeys(NAMES, "ocr")


def test_text_drawn_as_outlines_is_recognised_beside_real_text():
    sketch = Sketch(480, 70).chain(35, *NAMES, "")
    glyphs = sketch.canvas.beginPath()
    for contour in TextPath((0, 0), "Logger", size=100).to_polygons():
        points = contour * (0.1, -0.1) + (398, 38)
        glyphs.moveTo(*points[0])
        for point in points[1:]:
            glyphs.lineTo(*point)
    sketch.canvas.drawPath(glyphs, stroke=0, fill=1)
    assert origins(sketch.artwork()) == dict.fromkeys(NAMES, "pdf") | {"Logger": "ocr"}


def test_text_that_cannot_be_seen_is_not_read():
    sketch = chain()
    sketch.text(115, 12, "white on white", "white")
    sketch.text(240, 60, "no ink", mode=3)
    sketch.text(55.2, 35, "Sensor")  # doubled, for bold
    assert sorted(line.text for line in read_text(sketch.artwork(), ReadingSettings())) == sorted(
        NAMES
    )


def test_chinese_lines_join_without_a_space():
    sketch = Sketch(360, 70).chain(35, "one\ntwo", "Filter", "Alarm")
    lines = sorted(read_text(sketch.artwork(), ReadingSettings()), key=lambda line: line.box[:2])[
        :2
    ]
    assert label_of(lines) == "one two"
    assert label_of([replace(line, text="数据") for line in lines]) == "数据数据"


def test_small_labels_in_a_large_and_empty_picture():
    sketch = Sketch(900, 900).chain(450, *NAMES, left=300, step=130)
    sketch.box(362, 450, "yes", size=(18, 12), fill="white", line=False)
    assert links(read(sketch.artwork(vector=False))) == {"Sensor > Filter: yes", "Filter > Alarm"}


@pytest.mark.parametrize("turns", [1, 3])
def test_a_picture_on_its_side_is_read_where_it_lies(turns):
    picture = np.ascontiguousarray(np.rot90(chain().artwork(vector=False).picture, turns))
    diagram = read(Artwork(picture))
    assert links(diagram) == CHAIN
    from_the_top = [unit.text for unit in sorted(diagram.units, key=lambda unit: unit.box.top)]
    assert from_the_top == list(NAMES)[:: -1 if turns == 1 else 1]


@pytest.mark.parametrize(
    ("words", "reason"), [("", "no legible text"), ("Only words", "no shapes")]
)
def test_a_figure_that_cannot_be_read_says_why(words, reason):
    sketch = Sketch(200, 100)
    sketch.text(100, 50, words)
    artwork = sketch.artwork(vector=False)
    reading = read_regions(artwork, read_text(artwork, ReadingSettings()))
    assert reason in reading.reason
    assert reading.regions == ()


def test_easyocr_reads_a_diagram():
    models = Path(str(files("easyocr_en_models"))) / "models"
    settings = ReadingSettings(ocr="easyocr", easyocr_languages=("en",), easyocr_models=models)
    assert origins(chain().artwork(vector=False), settings) == dict.fromkeys(NAMES, "ocr")


def test_easyocr_without_its_weights_says_what_to_set(tmp_path):
    with pytest.raises(OcrUnavailable, match=r"reading\.easyocr_models"):
        ocr_engine(ReadingSettings(ocr="easyocr", easyocr_models=tmp_path))
