import pytest

from figtrace.papers.figures.labels import caption_label, cited, names_other_float


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Fig.12 Overview", "12"),
        ("Figure 2.3: Overview", "2.3"),
        ("Fig. 2. 3D view of the rig", "2"),
        ("Fig. 2.3D view of the rig", "2"),
        ("Figure 4 - 10 runs of the model", "4"),
        ("Figure A.1: Prompts", "A.1"),
        ("FIG. IV. The rig", "IV"),
        ("F I G U R E 3 The rig", "3"),
        ("Figure 1a. The rig", "1a"),
        ("Supplementary Figure S2. The rig", "S2"),
        ("Ｆｉｇ．３　Ｏｖｅｒｖｉｅｗ", "3"),
        ("图２－３　系统结构", "2-3"),
        ("图 2 - 3 系统结构", "2-3"),
        ("图 2 中文分词流程", "2"),
        ("图3 2020年的水位", "3"),
        ("图三 系统结构", "三"),
    ],
)
def test_a_caption_gives_its_number_as_printed(text, number):
    label = caption_label(text)
    assert (label.number, label.in_sentence) == (number, False)


@pytest.mark.parametrize(
    "text",
    [
        "Figure 2 shows the rig",
        "Figure 2(a) shows the rig",
        "Fig. 2b and the table",
        "Figure 2, which",
        "Fig. 2). Then",
        "图2所示的结构",
        "图 2 给出了系统结构",
        "图2(a)为系统结构",
    ],
)
def test_a_sentence_about_a_figure_is_told_from_a_caption(text):
    assert caption_label(text).in_sentence


@pytest.mark.parametrize("text", ["Figures are", "Fight 2", "图像处理", "Fig. 2 Rig . . . . . 14"])
def test_other_text_has_no_label(text):
    assert caption_label(text) is None


def test_other_floats_are_told_from_sentences_about_them():
    assert all(map(names_other_float, ["Table 1: Data", "TABLE IV", "表 2 数据", "Algorithm 1"]))
    assert not any(map(names_other_float, ["Table 12 lists it", "表2给出了数据"]))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("see Fig. 2b", "2"),
        ("Figures 1, 3 and 4 agree", "1 3 4"),
        ("(Figs. 2–4)", "2 3 4"),
        ("Figures 1(a) and 3(b)", "1 3"),
        ("in Figure 12", "12"),
        ("如图１、３所示", "1 3"),
        ("见图1-2", "1-2"),
        ("Supplementary Figure 1 and Scheme 2", ""),
        ("Figure S1", "S1"),
        ("we configure 2 nodes", ""),
    ],
)
def test_mentions_are_resolved_to_known_figures(text, numbers):
    known = {("figure", number) for number in ("1", "2", "3", "4", "12", "1-2", "S1")}
    assert sorted(number for _, number in cited(text, known)) == numbers.split()
