import pytest

from tests.papers.typeset import (
    LEFT_COLUMN,
    PAGE,
    RIGHT_COLUMN,
    assert_figures,
    one_figure,
)


@pytest.mark.parametrize(
    ("caption", "number"),
    [
        ("Figure 2 Stages of the survey", "2"),
        ("Fig. 2. Stages of the survey", "2"),
        ("FIGURE 2 | Stages of the survey", "2"),
        ("Figure S1: Stages of the survey", "S1"),
        ("Scheme 1. Stages of the survey", "1"),
        ("Figure 3 stages of the survey", "3"),
        ("图 2 调查流程", "2"),
        ("图2-3 调查流程", "2-3"),
        ("图１２ 调查流程", "12"),
    ],
)
def test_every_form_of_label(path, caption, number):
    paper, box = one_figure(path, [caption])
    extraction = paper.extract()
    assert_figures(extraction, {(1, number): box})
    assert extraction.figures[0].caption.replace(" ", "") == caption.replace(" ", "")


def test_a_caption_is_whole_and_its_broken_words_are_mended(path):
    lines = [
        "Figure 1: Stages of the survey, from the first read-",
        "ing to the archive. Each box is one step of the work.",
        "Arrows are left out.",
    ]
    [figure] = one_figure(path, lines)[0].extract().figures
    assert figure.caption == (
        "Figure 1: Stages of the survey, from the first reading to the archive. "
        "Each box is one step of the work. Arrows are left out."
    )


def test_a_title_under_its_label_or_a_tab_away(paper):
    paper.body(PAGE, 60, 120)
    paper.diagram(160, 130, 460, 230)
    paper.lines(160, 250, ["FIGURE 1", "Stages of the survey."])
    paper.diagram(160, 300, 460, 400)
    paper.text(160, 420, "Figure 2.")
    paper.text(225, 420, "Parts of the sensor.")
    paper.body(PAGE, 450, 730)
    assert [figure.caption for figure in paper.extract().figures] == [
        "FIGURE 1 Stages of the survey.",
        "Figure 2. Parts of the sensor.",
    ]


@pytest.mark.parametrize("pitch", [12, 20])
def test_two_languages_make_one_caption(paper, pitch):
    paper.body(PAGE, 60, 200, ["调查流程如图 1 所示，"], chinese=True)
    box = paper.diagram(160, 220, 460, 340)
    paper.text(306, 360, "图 1 调查流程", centred=True)
    paper.text(306, 360 + pitch, "Fig. 1 Stages of the survey", centred=True)
    paper.body(PAGE, 395, 730, chinese=True)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): box})
    [figure] = extraction.figures
    assert figure.caption == "图 1 调查流程 Fig. 1 Stages of the survey"
    assert (len(figure.caption_parts), len(figure.citations)) == (2, 1)


def test_a_line_whose_latin_is_drawn_after_its_chinese(paper):
    paper.body(PAGE, 60, 200, chinese=True)
    box = paper.diagram(160, 220, 460, 340)
    paper.text(260, 360, "图")
    paper.text(286, 360, "调查流程")
    paper.body(PAGE, 395, 730, chinese=True)
    paper.text(271, 360, "4")
    extraction = paper.extract()
    assert_figures(extraction, {(1, "4"): box})
    assert extraction.figures[0].caption.replace(" ", "") == "图4调查流程"


def test_a_caption_set_in_two_columns(paper):
    paper.diagram(100, 70, 500, 200)
    first = [paper.filler(236, opening, size=8) for opening in ("Figure 1 | Stages of", "the")]
    paper.lines(60, 220, first, size=8)
    paper.lines(316, 220, [paper.filler(236, "and", size=8), "to the very end."], size=8)
    for column in (LEFT_COLUMN, RIGHT_COLUMN):
        paper.body(column, 260, 730)
    assert paper.extract().figures[0].caption.endswith("to the very end.")


def test_a_caption_continued_overleaf(path):
    paper, box = one_figure(path, ["Figure 1. Stages of the survey, from"])
    paper.next_page()
    paper.text(60, 70, "Figure 1 (continued) the river to the lake.")
    paper.body(PAGE, 100, 730)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): box})
    assert [part.page for part in extraction.figures[0].caption_parts] == [1, 2]


def test_legends_listed_apart_from_their_figures(paper):
    paper.body(PAGE, 60, 300)
    for number in (1, 2):
        paper.text(60, 320 + 30 * number, f"Figure {number}. Survey of lake {number}.", 10)
    boxes = {}
    for number in (1, 2):
        paper.next_page()
        boxes[number + 1, str(number)] = paper.diagram(100, 100, 500, 400)
        paper.text(100, 430, f"Figure {number}")
    extraction = paper.extract()
    assert_figures(extraction, boxes)
    assert extraction.figures[1].caption == "Figure 2. Survey of lake 2."


def test_body_text_that_starts_like_a_caption_is_none(paper):
    box = paper.diagram(160, 70, 460, 170)
    paper.text(160, 190, "Figure 1: Stages of the survey.")
    paper.body(PAGE, 210, 330, ["", "", "Figure 2. The"])
    paper.diagram(160, 340, 460, 420)  # a graphic with no caption
    paper.body(PAGE, 430, 730, ["Figure 1 shows how"])
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): box})
    assert extraction.figures[0].citations[0].text.startswith("Figure 1 shows how")


def test_a_caption_shown_inside_a_figure_is_part_of_it(path):
    paper, box = one_figure(path)
    paper.text(170, 285, "Figure 7: A page in small.", 4)
    assert_figures(paper.extract(), {(1, "1"): box})
