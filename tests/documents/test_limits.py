"""Small files that claim to be huge, against the default limits."""

import io
import struct
import zlib

import pytest
from PIL import Image

import figtrace
from figtrace.documents.errors import BadInput
from figtrace.papers.figures import figure_artwork
from figtrace.settings import load_settings
from figtrace.settings.limits import Limits
from tests.documents.raw_pdf import CAPTION, CHAIN, nested_forms, raw_pdf
from tests.papers.typeset import extract

# Far below what any of these files would take, were it believed.
CAPPED = load_settings(overrides={"workers.max_memory_mb": 700, "workers.jobs": 1})


def png_claiming(side):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    png = file.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("name", "content", "setting"),
    [
        ("pages.pdf", raw_pdf(pages=3001), "limits.max_pages"),
        ("image.pdf", raw_pdf(b"99 0 0 99 9 9 cm /I Do", side=40_000), "limits.max_pixels"),
        ("nested.pdf", raw_pdf(b"/X0 Do", nested_forms(33)), "limits.max_nesting"),
        ("billion.pdf", raw_pdf(b"/X0 Do", nested_forms(10, each=10)), "workers.max_memory_mb"),
        ("large.png", png_claiming(13_000), "limits.max_pixels"),
        ("huge.png", png_claiming(1_000_000), "limits.max_pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_refusal_names_the_file_and_the_setting(tmp_path, name, content, setting):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=f"{name}: .*{setting} is "):
        figtrace.parse(tmp_path / name, figures_only=True, settings=CAPPED)


def test_too_many_bytes_are_refused_unread(tmp_path):
    with (tmp_path / "long.pdf").open("wb") as file:
        file.truncate(Limits().max_bytes + 1)
    with pytest.raises(BadInput, match=r"limits\.max_bytes is "):
        figtrace.parse(tmp_path / "long.pdf", settings=CAPPED)


def test_a_page_as_large_as_a_field_is_not_drawn_at_its_size(tmp_path):
    page = b"/MediaBox [0 0 200000 200000]"
    (tmp_path / "field.pdf").write_bytes(raw_pdf(page=page))
    assert figtrace.parse(tmp_path / "field.pdf", figures_only=True, settings=CAPPED).pages == 1


def test_a_raised_limit_holds_for_reading_the_diagram_too(tmp_path):
    (tmp_path / "a.pdf").write_bytes(raw_pdf(CHAIN + CAPTION))
    (figure,) = extract(tmp_path / "a.pdf").figures
    (tmp_path / "a.pdf").write_bytes(raw_pdf(CHAIN + CAPTION + b"/X0 Do", nested_forms(35)))
    assert figure_artwork(tmp_path / "a.pdf", figure, Limits(max_nesting=35)).drawing.paths
