import numpy as np
import pytest

from figtrace.documents.errors import BadInput
from figtrace.documents.pdf import open_pdf, render
from figtrace.documents.pdf_objects import placed_objects
from figtrace.settings.limits import Limits
from tests.documents.raw_pdf import raw_pdf
from tests.papers.typeset import Paper, extract, one_figure


@pytest.fixture
def nested(tmp_path):
    """A red square in a form in a form, moved, doubled and half clipped; then a bitmap."""
    paper = Paper(tmp_path / "nested.pdf")
    canvas = paper.canvas
    canvas.beginForm("inner")
    canvas.setFillColorRGB(1, 0, 0)
    canvas.rect(10, 10, 40, 40, stroke=0, fill=1)
    canvas.endForm()
    canvas.beginForm("outer")
    canvas.scale(2, 2)
    canvas.doForm("inner")
    canvas.endForm()
    paper.bitmap(np.full((50, 50), 255, np.uint8), 300, 300, 350, 350)
    canvas.translate(100, 200)
    window = canvas.beginPath()
    window.rect(0, 0, 60, 200)
    canvas.clipPath(window, stroke=0)
    canvas.doForm("outer")
    paper.next_page()
    paper.text(60, 60, "Second page")
    return paper.save()


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_objects_are_placed_where_they_are_rendered(nested, rotation):
    with open_pdf(nested, Limits()) as document:
        page = document[0]
        page.set_cropbox(20, 30, 600, 700)
        page.set_rotation(rotation)
        [square] = [placed for placed in placed_objects(page) if placed.kind == "path"]
        picture = render(page, square.bounds.grown(5), 1)
    assert square.cut
    assert sorted(picture.shape[:2]) == [50, 90]
    assert (picture[6:-6, 6:-6] == (255, 0, 0)).all()
    assert (picture[:4] == 255).all()
    assert (picture[:, :4] == 255).all()


@pytest.mark.parametrize(
    "setting", ["max_bytes", "max_pages", "max_pixels", "max_page_objects", "max_nesting"]
)
def test_each_limit_names_its_setting(nested, setting):
    limits = Limits(**{setting: 1})
    with pytest.raises(BadInput, match=setting) as caught, open_pdf(nested, limits) as document:
        placed_objects(document[0], limits)
    assert caught.value.cause == "too_large"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: b"<html>Please sign in</html>", "not_pdf"),
        (lambda data: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
)
def test_bad_files_say_why(tmp_path, damage, cause):
    path = one_figure(tmp_path / "a.pdf")[0].save()
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(BadInput) as caught:
        extract(path)
    assert caught.value.cause == cause


def test_a_crop_box_beside_the_page_is_passed_over(tmp_path):
    page = b"/MediaBox [0 0 595 842] /CropBox [900 900 999 999]"
    (tmp_path / "a.pdf").write_bytes(raw_pdf(page=page))
    assert [figure.number for figure in extract(tmp_path / "a.pdf").figures] == ["1"]


def test_a_password_is_reported(tmp_path):
    with pytest.raises(BadInput) as caught:
        one_figure(tmp_path / "a.pdf", encrypt="secret")[0].extract()
    assert caught.value.cause == "encrypted"
