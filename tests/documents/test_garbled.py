import pytest

from figtrace.diagram import Box
from figtrace.documents.garbled import mend_or_mark
from figtrace.documents.pdf_spans import Span

PROSE = (
    "Figure 1: The river carries fine silt into a shallow lake, where sensors record "
    "its depth every hour and upload their readings"
)


def judged(text, width=0.5, unmapped=False):
    """The text as one span a word, with characters `width` ems wide."""
    spans = [
        Span(word, Box(0, 0, 10 * width * len(word), 10), 10, 0, "font", 0, False, unmapped)
        for word in text.split(" ")
    ]
    mend_or_mark(spans)
    return None if spans[0].garbled else " ".join(span.text for span in spans)


def recoded(change):
    return " ".join("".join(map(change, word)) for word in PROSE.split())


@pytest.mark.parametrize(
    ("text", "width"),
    [
        (PROSE, 0.5),
        ("河流把细沙 带入浅湖", 1),
        ("感測器記錄 臺灣湖泊", 1),
        ("CPU GPU LSTM 0.5 \uf0b7", 0.6),
    ],
)
def test_sound_fonts_are_left_alone(text, width):
    assert judged(text, width) == text


def test_a_font_with_no_mapping_is_trusted_only_if_it_reads_as_words():
    assert judged(PROSE, unmapped=True) == PROSE
    assert judged("ゾへ ⅻエ", 1, unmapped=True) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda c: chr(0xF000 + ord(c)),
        lambda c: chr(ord(c) % 8 + 1),
        lambda c: chr(ord(c) - 29),
        lambda c: chr(0x4E00 + 97 * ord(c)),
    ],
    ids=["private use", "control", "glyph numbers", "narrow ideographs"],
)
def test_wrong_characters_are_marked(change):
    assert judged(recoded(change)) is None


def test_latin_mapped_to_a_row_of_a_chinese_font_is_put_right():
    assert judged(recoded(lambda c: chr(0x5C00 + ord(c)))) == PROSE
    founder = recoded(lambda c: bytes([0xA0, ord(c) | 0x80]).decode("gbk") if c.isalpha() else c)
    assert judged(founder) == PROSE
