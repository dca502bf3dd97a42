"""Files as people save them give the clean file's graph."""

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from figtrace.papers.figures import extract_figures, figure_artwork
from figtrace.settings import Settings
from tests.reading.sketching import Sketch, links, read

EXPECTED = {"Water > Pump", "Pump > Tank"}
EXIF_ORIENTATION = 0x0112


def draw_column(sketch):
    for row, name in enumerate(["Water", "Pump", "Tank"]):
        sketch.box(60, 30 + 70 * row, name)
    sketch.arrow((60, 45), (60, 85))
    sketch.arrow((60, 115), (60, 155))
    return sketch


def picture(scale=3, **colours):
    return Image.fromarray(
        draw_column(Sketch(120, 200, **colours)).artwork(vector=False, scale=scale).picture
    )


def transparent(ink):
    image = Image.new("RGB", picture().size, ink)
    image.putalpha(picture().convert("L").point(lambda grey: 255 - grey))
    return image


def links_in(path):
    settings = Settings()
    (figure,) = extract_figures(path, settings.limits, settings.figures, settings.reading).figures
    return links(read(figure_artwork(path, figure, settings.limits)))


IMAGES = {
    "dark-ink.png": lambda: transparent("black"),
    "light-ink.png": lambda: transparent("white"),
    "dark-mode.png": lambda: picture(paper="#1e1e1e", ink="#e0e0e0"),
    "cmyk.jpg": lambda: picture().convert("CMYK"),
    "16-bit.tiff": lambda: Image.fromarray(np.asarray(picture().convert("L"), np.uint16) * 257),
    "150-wide.png": lambda: picture(1.25),
    "12000-tall.png": lambda: picture(15).convert("L").resize((7200, 12000), Image.BICUBIC),
}


@pytest.mark.parametrize("name", IMAGES)
def test_images(tmp_path, name):
    IMAGES[name]().save(tmp_path / name, compress_level=1)
    assert links_in(tmp_path / name) == EXPECTED


def test_a_photo_with_exif_rotation(tmp_path):
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = 6
    picture().rotate(90, expand=True).save(tmp_path / "photo.jpg", exif=exif)
    assert links_in(tmp_path / "photo.jpg") == EXPECTED


def paper(path, strips=0, turned=False):
    """A page with the figure over its caption, as vector art or as a bitmap in strips."""
    sketch, page = Sketch(), Canvas(str(path), pagesize=(420, 420))
    if turned:
        page.transform(0, 1, -1, 0, 420, 0)
    page.setFont("Helvetica", 10)
    page.drawString(110, 150, "Figure 1: Workflow of the water supply system.")
    for row in range(5):
        page.drawString(
            50,
            110 - 12 * row,
            "Water is drawn from the well and kept in a tank for the dry months.",
        )
    for strip in range(strips):
        part = picture().crop((0, 600 * strip // strips, 360, 600 * (strip + 1) // strips))
        page.drawImage(ImageReader(part), 150, 370 - 200 * (strip + 1) / strips, 120, 200 / strips)
    if not strips:
        page.transform(1, 0, 0, -1, 150, 370)
        sketch.canvas = page
        draw_column(sketch)
    page.save()
    return path


@pytest.mark.parametrize("options", [{}, {"strips": 5}, {"turned": True}])
def test_figures_in_papers(tmp_path, options):
    assert links_in(paper(tmp_path / "paper.pdf", **options)) == EXPECTED


def test_a_rotated_page_with_an_offset_crop_box(tmp_path):
    with pdfium.PdfDocument(paper(tmp_path / "plain.pdf", turned=True)) as document:
        document[0].set_rotation(90)
        document[0].set_cropbox(25, 30, 410, 400)
        document.save(tmp_path / "paper.pdf")
    assert links_in(tmp_path / "paper.pdf") == EXPECTED


def test_a_scan_with_no_text_layer(tmp_path):
    with pdfium.PdfDocument(paper(tmp_path / "plain.pdf")) as document:
        scan = document[0].render(scale=200 / 72, grayscale=True).to_pil()
    scan.save(tmp_path / "scan.pdf", resolution=200)
    assert links_in(tmp_path / "scan.pdf") == EXPECTED
