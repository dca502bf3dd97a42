"""A paper saved in another way gives the clean paper's result."""

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from figtrace.diagram import Box
from figtrace.documents.turns import turned
from figtrace.papers.figures import figure_picture
from figtrace.settings.limits import Limits
from tests.papers.typeset import (
    HEIGHT,
    PAGE,
    WIDTH,
    Paper,
    assert_figures,
    extract,
    one_figure,
    page_picture,
)

CAPTION = "Figure 1: Stages of the survey."


@pytest.fixture
def clean(tmp_path):
    paper, box = one_figure(tmp_path / "clean.pdf")
    return paper.save(), box


def picture_of(path):
    return figure_picture(path, extract(path).figures[0], Limits())


def assert_same_picture(one, other):
    """Alike when small; upside down, the two rows of labels would swap."""
    assert one.shape == pytest.approx(other.shape, abs=8)
    small = [np.asarray(Image.fromarray(p).resize((60, 24), Image.BOX), int) for p in (one, other)]
    difference = np.abs(small[0] - small[1]).mean()
    assert difference < np.abs(small[0] - small[1][::-1, ::-1]).mean()
    assert difference < 6


def changed(source, target, change):
    with pdfium.PdfDocument(source) as document:
        change(document[0])
        document.save(target)
    return target


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_rotated_page(clean, path, angle):
    source, box = clean
    extraction = extract(changed(source, path, lambda page: page.set_rotation(angle)))
    assert_figures(extraction, {(1, "1"): turned(box, angle, (WIDTH, HEIGHT))})
    assert extraction.paragraphs == extract(source).paragraphs
    assert_same_picture(picture_of(path), picture_of(source))


def test_an_offset_crop_box(clean, path):
    source, box = clean
    extraction = extract(changed(source, path, lambda page: page.set_cropbox(30, 20, 590, 752)))
    assert_figures(extraction, {(1, "1"): box.moved(-30, -40)})
    assert_same_picture(picture_of(path), picture_of(source))


def test_a_sideways_figure_on_an_upright_page(clean, paper):
    paper.body(PAGE, 60, 200)
    with paper.sideways():
        box = paper.diagram(160, 220, 460, 340)
        paper.text(160, 360, CAPTION)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): turned(box, 270, (HEIGHT, WIDTH))})
    assert extraction.figures[0].caption == CAPTION
    assert_same_picture(picture_of(paper.path), picture_of(clean[0]))


@pytest.mark.parametrize(("scale", "dpi"), [(1, 200), (4, 288), (9, 600)])
def test_a_bitmap_in_strips_is_one_figure_at_its_own_resolution(clean, paper, scale, dpi):
    whole = page_picture(clean[0], scale, (150, 210, 470, 350))
    paper.body(PAGE, 60, 200)
    for index, strip in enumerate(np.split(whole, 7)):
        paper.bitmap(strip, 150, 210 + 20 * index, 470, 230 + 20 * index)
    paper.text(160, 365, CAPTION)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): clean[1]}, slack=4)
    [figure] = extraction.figures
    assert not figure.vector
    assert figure.width == round(figure.box.width * dpi / 72)


def test_vector_art_is_drawn_at_300_dpi_up_to_the_longest_side(clean):
    [figure] = extract(clean[0]).figures
    assert figure.vector
    assert figure.width == round(figure.box.width * 300 / 72)
    assert picture_of(clean[0]).shape == (figure.height, figure.width, 3)
    assert extract(clean[0], max_side=500).figures[0].width == 500


def test_hidden_and_clipped_text_is_not_read(clean, path):
    paper, box = one_figure(path)
    paper.text(160.3, 360, CAPTION)  # struck twice, to look bold
    paper.text(160, 385, "Figure 2: Invisible.", mode=3)
    paper.canvas.setFillGray(1)
    paper.text(160, 212, "Figure 3: White on white.")
    paper.canvas.setFillGray(0)
    window = paper.canvas.beginPath()
    window.rect(0, 0, 10, 10)
    paper.canvas.clipPath(window, stroke=0)
    paper.text(160, 400, "Figure 4: Clipped away.")
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): box})
    assert extraction.figures[0].caption == CAPTION
    assert extraction.page_texts == extract(clean[0]).page_texts


def test_a_page_wrapped_in_a_form(clean, path):
    paper = Paper(path)
    paper.canvas.beginForm("page")
    paper.body(PAGE, 60, 200)
    box = paper.diagram(160, 220, 460, 340)
    paper.text(160, 360, CAPTION)
    paper.canvas.endForm()
    paper.canvas.doForm("page")
    assert_figures(paper.extract(), {(1, "1"): box})


def scan(source, path, turns=0):
    grey = np.rot90(page_picture(source, 2.5)[..., 0], turns)
    grainy = (grey * 0.85 + 20 + np.random.default_rng(0).normal(0, 4, grey.shape)).astype(np.uint8)
    size = (HEIGHT, WIDTH) if turns % 2 else (WIDTH, HEIGHT)
    paper = Paper(path, size)
    paper.bitmap(grainy, 0, 0, *size)
    return paper


@pytest.mark.parametrize("turns", [0, 1])
def test_a_scan_is_read_only_round_its_figure(clean, path, turns):
    extraction = extract(scan(clean[0], path, turns).save(), ocr_body_lines=12 * (not turns))
    assert_figures(extraction, {(1, "1"): turned(clean[1], -90 * turns, (WIDTH, HEIGHT))}, slack=4)
    [figure] = extraction.figures
    assert figure.caption.replace(" ", "") == CAPTION.replace(" ", "")
    assert (len(figure.citations), figure.vector) == (not turns, False)
    assert extraction.page_texts[0].origin == "ocr"
    assert len(extraction.page_texts[0].text) < len(extract(clean[0]).page_texts[0].text) / 2


@pytest.mark.parametrize(("label", "origin"), [("Figure 1:", "pdf"), ("Flgnre l;", "ocr")])
def test_a_scan_with_a_hidden_text_layer(clean, path, label, origin):
    paper = scan(clean[0], path)
    visible = paper.text
    paper.text = lambda *arguments: visible(*arguments, mode=3)
    paper.body(PAGE, 60, 200, ["The stages appear in Figure 1, and"])
    paper.text(160, 360, f"{label} Stages of the survey.")
    paper.body(PAGE, 410, 730)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): clean[1]}, slack=4)
    assert len(extraction.figures[0].citations) == 1
    assert extraction.page_texts[0].origin == origin


def test_an_image_is_one_figure_with_its_own_pixels(tmp_path):
    path = tmp_path / "Tall.PNG"
    Image.new("RGB", (150, 12_000), "white").save(path)
    [figure] = extract(path).figures
    assert (figure.page, figure.number, figure.box) == (1, None, Box(0, 0, 150, 12_000))
    assert figure_picture(path, figure, Limits()).shape == (figure.height, figure.width, 3)
