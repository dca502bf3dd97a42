import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from figtrace.flowcharts import ChartMaker, FlowchartError
from figtrace.flowcharts.fonts import bundled_fonts, choose_font
from figtrace.flowcharts.vocabulary import read_words, split_vocabulary
from figtrace.settings import UsageError
from figtrace.settings.flowcharts import FlowchartSettings

CHINESE = [
    first + second for first in "数据模型图文字网络节点边" for second in "输入出层训练测试分析检索"
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "words.txt"


@pytest.fixture
def chinese_font(tmp_path):
    """A font of triangles for just these characters, so that no installed one is needed."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "mark"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, "".join(CHINESE) + "0123456789"), "mark"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "mark": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (300, 0), "mark": (1000, 0)})
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    builder.save(path := tmp_path / "triangles.ttf")
    return path


def test_the_english_splits_are_large_and_disjoint():
    splits = split_vocabulary(FlowchartSettings()).values()
    assert min(map(len, splits)) > 1000
    assert len(set().union(*splits)) == sum(map(len, splits))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_editors_save_them(file, encoding):
    file.write_bytes("数据\r\n\r\n  cafe\u0301\u200b\t\rtwo\u3000words\n".encode(encoding))
    assert read_words(file) == ["数据", "café", "two", "words"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ok\n数据\n".encode("gbk"), "line 2 is not UTF-8"),
        ("ok\n".encode("utf-16-le"), "line 1: .* control character"),
        ("ok\n数据 31 n\n模型 7 n\n".encode(), "line 2: .* row of a table"),
        (b"word\tnoun\n", "row of a table"),
        (b"one, two, three\n", "row of a table"),
        (b"x" * 99, "over 64 characters"),
        (None, "cannot be read"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(file, content, message):
    if content:
        file.write_bytes(content)
    with pytest.raises(UsageError, match=f"words.txt.*{message}"):
        read_words(file)


def test_a_few_odd_words_are_no_table(file):
    file.write_text('a,b\n"c"\nd:e\n')
    assert read_words(file) == ["a,b", '"c"', "d:e"]


def test_a_vocabulary_too_small_to_split_is_refused(file):
    file.write_text("\n".join(f"w{n}\nW{n}" for n in range(122)))
    with pytest.raises(FlowchartError, match=r"too small to split: it has 122 .* need 123"):
        split_vocabulary(FlowchartSettings(vocabulary=file))


def test_the_smallest_vocabulary_fills_the_largest_chart(file):
    file.write_text("\n".join(f"w{n}" for n in range(123)))
    sizes = {"nodes": (16, 16), "edges": (24, 24), "label_words": (1, 1)}
    chart = ChartMaker(FlowchartSettings(vocabulary=file, **sizes)).chart("test", 4)
    assert len({part["label"] for part in chart["nodes"] + chart["edges"]}) == 40


def test_chinese_takes_an_installed_font_or_says_how_to_name_one(file, chinese_font, monkeypatch):
    file.write_text("\n".join(CHINESE), encoding="utf-8")
    installed = [str(bundled_fonts() / "LastResortHE-Regular.ttf"), str(file)]
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: installed)
    with pytest.raises(FlowchartError, match=r"lacks 入 \(U\+5165\).*--font"):
        ChartMaker(FlowchartSettings(vocabulary=file))

    installed.append(str(chinese_font))
    maker = ChartMaker(FlowchartSettings(vocabulary=file))
    assert maker.lettering.font == chinese_font
    assert {w for n in maker.chart("test", 4)["nodes"] for w in n["label"].split()} <= set(CHINESE)


def test_a_named_font_must_be_a_font_with_every_character(file, chinese_font):
    assert choose_font(CHINESE, chinese_font) == chinese_font
    with pytest.raises(FlowchartError, match=r"triangles.ttf: the font lacks a \(U\+0061\)"):
        choose_font(["a"], chinese_font)
    file.write_text("not a font")
    with pytest.raises(FlowchartError, match=r"words.txt: cannot be read as a font"):
        choose_font(["a"], file)
