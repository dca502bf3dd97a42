"""Generated and mutated input is parsed or refused with a cause. It never breaks our own code.

Set FIGTRACE_FUZZ to a factor, for a longer search.
"""

import io
import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import figtrace
from figtrace.documents.errors import BadInput
from figtrace.documents.images import load_image
from figtrace.papers.figures.labels import caption_label, cited, is_bare_label, names_other_float
from figtrace.settings import Settings, UsageError, load_settings
from figtrace.settings.limits import Limits
from tests.documents.raw_pdf import CAPTION, CHAIN, raw_pdf

CAPPED = load_settings(overrides={"workers.max_memory_mb": 2000, "workers.jobs": 1})
REFUSALS = {"empty", "truncated", "encrypted", "not_pdf", "not_image", "damaged", "too_large"}


def examples(count):
    return settings(max_examples=count * int(os.environ.get("FIGTRACE_FUZZ", "1")))


@st.composite
def mutated(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 5))):
        at, new = draw(st.integers(0, len(data))), draw(st.binary(max_size=4))
        data[at : at + draw(st.sampled_from([len(new)] * 3 + [0, 40]))] = new
    return bytes(data)


def encoded(kind, mode="RGB"):
    image = Image.new(mode, (12, 8), "white")
    ImageDraw.Draw(image).rectangle((2, 2, 9, 6), outline="black")
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


NUMBERS = st.sampled_from([0, 1, -1, 0.0001, 10, 100, 300, 640, 660, 842, 1e5, -1e5, 2e9])
CAPTIONS = st.lists(
    st.sampled_from(["Figure", "Fig.", "Figs.", "图", "Scheme", " ", "S", "1", "2", "999", "IV"])
    | st.sampled_from(["一", "２", "٣", ".", ":", "-", "–", ",", "and", "to", "(a)", "b", "\n"])
    | st.text(max_size=2),
    max_size=12,
).map("".join)


def operator(template):
    return st.tuples(*[NUMBERS] * template.count(b"%f")).map(lambda numbers: template % numbers)


OPERATORS = st.one_of(
    *map(operator, [b"%f %f %f %f re S", b"%f %f %f %f re f", b"%f %f %f %f re W n", b"%f w"]),
    *map(operator, [b"%f %f m %f %f l S", b"%f %f m %f %f %f %f %f %f c B", b"%f Tz", b"%f Tc"]),
    *map(operator, [b"%f %f %f %f %f %f cm", b"q %f 0 0 %f %f %f cm /I Do Q"]),
    operator(b"BT /F %f Tf %f %f %f %f 130 600 Tm (Figure 2: Odd.) Tj ET"),
    operator(b"BT /F %f Tf %f %f Td (Label) Tj ET"),
    st.sampled_from([b"q", b"Q", b"/X0 Do", b"3 Tr", CHAIN, CAPTION]),
)
CONTENT = st.lists(OPERATORS, max_size=6).map(b" ".join)
PAGES = st.just(b"/MediaBox [0 0 595 842]") | st.one_of(
    operator(b"/MediaBox [0 0 595 842] /CropBox [%f %f %f %f] /Rotate 90"),
    operator(b"/MediaBox [%f %f %f %f] /UserUnit %f"),
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "n0", "n1", "\0"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


def parse_or_refuse(file, content):
    file.write_bytes(content)
    try:
        assert figtrace.parse(file, settings=CAPPED).pages
    except BadInput as error:
        assert error.cause in REFUSALS, error.message


@examples(12)
@given(before=CONTENT, after=CONTENT, form=CONTENT, page=PAGES)
def test_generated_pdfs(folder, before, after, form, page):
    content = b" ".join([b"q", before, b"Q", CHAIN, CAPTION, after])
    parse_or_refuse(folder / "a.pdf", raw_pdf(content, [form], page))


@examples(25)
@given(mutated(raw_pdf()))
def test_mutated_pdfs(folder, content):
    parse_or_refuse(folder / "a.pdf", content)


@examples(40)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF"])
@given(data=st.data())
def test_mutated_images(folder, kind, data):
    (folder / "image").write_bytes(data.draw(mutated(encoded(kind))))
    try:
        picture = load_image(folder / "image", Limits(max_pixels=100_000))
    except BadInput as error:
        assert error.cause in REFUSALS
    else:
        assert picture.size and picture.shape[2] == 3


@examples(4)
@given(st.sampled_from([1, 2, 40, 3000]), st.sampled_from([1, 2, 40]), st.booleans(), st.randoms())
def test_images_of_odd_sizes(folder, long, short, upright, random):
    size = (short, long) if upright else (long, short)
    noise = Image.frombytes("L", (4, 4), random.randbytes(16)).resize(size, Image.NEAREST)
    noise.save(file := io.BytesIO(), "PNG")
    parse_or_refuse(folder / "a.png", file.getvalue())


@examples(200)
@given(CAPTIONS)
def test_captions_and_citations(text):
    known = {("figure", "1"), ("figure", "2-1"), ("scheme", "2")}
    if label := caption_label(text):
        assert label.number
    assert not (is_bare_label(text) and names_other_float(text))
    assert cited(text, known) <= known


@pytest.fixture(scope="module")
def parsed(folder, write_paper):
    return figtrace.parse(write_paper(folder / "chain.pdf"), settings=CAPPED).model_dump_json()


@examples(100)
@given(data=st.data())
def test_edited_documents(folder, parsed, data):
    document = holder = json.loads(parsed)
    for _ in range(data.draw(st.integers(1, 8))):
        parent, keys = holder, list(holder) if isinstance(holder, dict) else range(len(holder))
        key = "figures" if parent is document else data.draw(st.sampled_from(keys))
        if not (isinstance(holder := parent[key], dict | list) and holder):
            break
    parent[key] = data.draw(JSON)
    (folder / "a.json").write_text(json.dumps(document))
    with suppress(BadInput, UsageError):
        for question in ("What comes after the Encoder?", "What is left of the Encoder?"):
            answer = figtrace.ask(folder / "a.json", question)
            assert answer.answer or answer.reason


def setting_names():
    for table, section in Settings():
        yield from (f"{table}.{key}" for key in getattr(type(section), "model_fields", ()))


TOML_VALUES = st.sampled_from(
    ["0", "-1", "nan", "inf", "1e999", "true", '""', '"~nobody/x"', '"\\u0000"', "[]", "[[]]", "{}"]
) | st.sampled_from(["[0, 0]", '[""]', '{a = ""}', "1979-05-27", "9" * 5000, "[" * 2000])
TOML = st.builds("{} = {}".format, st.sampled_from([*setting_names()]), TOML_VALUES).map(str.encode)


@examples(150)
@given(TOML | mutated(b'profile = "small"\n[workers]\njobs = 2\n'))
def test_settings(folder, content):
    (folder / "figtrace.toml").write_bytes(content)
    try:
        assert load_settings(folder / "figtrace.toml").workers.processes > 0
    except UsageError as error:
        assert "figtrace.toml" in str(error)


def test_json_nested_without_end_is_refused(folder):
    (folder / "deep.json").write_text('{"figures": ' + "[" * 100_000)
    with pytest.raises(BadInput, match="recursion limit"):
        figtrace.ask(folder / "deep.json", "What comes first?")
