import pytest

from figtrace.diagram import Box
from tests.papers.typeset import LEFT_COLUMN, PAGE, RIGHT_COLUMN, assert_figures, one_figure


def test_captions_above_stacked_figures(paper):
    paper.body(PAGE, 60, 150)
    boxes = {}
    for number, top in ((1, 180), (2, 330), (3, 480)):
        paper.text(60, top, f"Figure {number}. Stages of the survey")
        boxes[1, str(number)] = paper.diagram(160, top + 14, 460, top + 130)
    paper.body(PAGE, 630, 730)
    assert_figures(paper.extract(), boxes)


@pytest.mark.parametrize("caption_left", [60, 440])
@pytest.mark.parametrize("caption_top", [228, 318])
def test_captions_beside_stacked_figures(paper, caption_left, caption_top):
    left = 200 if caption_left == 60 else 70
    boxes = {}
    for column in (LEFT_COLUMN, RIGHT_COLUMN):
        paper.body(column, 60, 200)
        paper.body(column, 520, 730)
    for number, drop in ((1, 0), (2, 150)):
        lines = [f"Fig. {number} Stages of the survey", "from the river to the lake", "and back"]
        paper.lines(caption_left, caption_top + drop, lines, size=8)
        boxes[1, str(number)] = paper.diagram(left, 220 + drop, left + 340, 340 + drop)
    assert_figures(paper.extract(), boxes)


def test_a_caption_on_the_next_page(paper):
    paper.body(PAGE, 60, 730)
    paper.next_page()
    box = Box.around([paper.diagram(80, 80, 530, 360), paper.diagram(80, 420, 530, 700)])
    paper.next_page()
    paper.text(60, 70, "Figure 1. Stages of the survey.")
    paper.body(PAGE, 100, 730)
    extraction = paper.extract()
    assert_figures(extraction, {(2, "1"): box})
    assert extraction.figures[0].caption_parts[0].page == 3


def test_a_caption_pushed_into_the_next_column(paper):
    paper.body(LEFT_COLUMN, 60, 600)
    box = paper.diagram(70, 620, 286, 730)
    paper.text(380, 68, "Figure 1. Stages of the survey.")
    paper.body(RIGHT_COLUMN, 90, 730)
    assert_figures(paper.extract(), {(1, "1"): box})


def test_panels_with_titles_stay_one_figure_under_a_short_caption(paper):
    panels = [paper.diagram(x, y, x + 200, y + 80) for x in (70, 340) for y in (70, 190)]
    for tag, panel in zip("abcd", panels, strict=True):
        paper.text(panel.left + 60, panel.bottom + 14, f"({tag}) One season")
    paper.text(60, 305, "Fig. 1 Four seasons")
    for column in (LEFT_COLUMN, RIGHT_COLUMN):
        paper.body(column, 325, 730)
    assert_figures(paper.extract(), {(1, "1"): Box(70, 70, 540, 285)})


@pytest.mark.parametrize("columns", [[PAGE], [LEFT_COLUMN, RIGHT_COLUMN]])
def test_figures_side_by_side_keep_apart(paper, columns):
    left, right = paper.diagram(70, 70, 290, 170), paper.diagram(320, 90, 540, 170)
    paper.text(180, 190, "Figure 1: Spring.", centred=True)
    paper.text(430, 190, "Figure 2: Autumn.", centred=True)
    for column in columns:
        paper.body(column, 220, 730)
    assert_figures(paper.extract(), {(1, "1"): left, (1, "2"): right})


def test_a_figure_that_the_text_wraps_round(paper):
    paper.body(PAGE, 60, 200)
    paper.body((60, 320), 204, 360)
    box = paper.diagram(340, 215, 550, 320)
    paper.text(340, 340, "Figure 1: Stages of the survey.")
    paper.body(PAGE, 360, 730)
    assert_figures(paper.extract(), {(1, "1"): box})


@pytest.mark.parametrize("table_caption_y", [66, 140])
def test_tables_above_and_beside_are_left_out(paper, table_caption_y):
    for number, left in ((1, 70), (2, 326)):
        paper.text(left, table_caption_y, f"Table {number}: Depths of the lake.")
        paper.table(left, 72, left + 210)
    box = paper.diagram(70, 152, 286, 250)
    paper.text(70, 270, "Figure 1: Stages of the survey.")
    paper.body(LEFT_COLUMN, 290, 730)
    paper.body(RIGHT_COLUMN, 160, 730)
    assert_figures(paper.extract(), {(1, "1"): box})


def test_running_heads_rules_and_headings_are_left_out(paper):
    boxes = {}
    for number in (1, 2, 3):
        paper.text(240, 40, f"Journal of Lakes {number + 10}", 8)
        paper.rect((60, 22, 100, 42), fill=0.3)
        paper.line(60, 46, 552, 46)
        if number == 2:
            paper.text(60, 62, "2.1 Design of the survey", 11, "Times-Bold")
        top = 70 if number == 2 else 54
        boxes[number, str(number)] = paper.diagram(80, top, 530, 200)
        paper.text(60, 220, f"Figure {number}: Stages of the survey.")
        paper.body(PAGE, 240, 730)
        paper.next_page()
    assert_figures(paper.extract(), boxes)


@pytest.mark.parametrize("fill", [None, 0.9])
def test_a_frame_round_figure_and_caption_is_left_out(paper, fill):
    paper.body(PAGE, 60, 190)
    paper.rect((60, 205, 552, 372), fill)
    box = paper.diagram(160, 220, 460, 340)
    paper.text(68, 362, "Fig. 1 Stages of the survey")
    paper.body(PAGE, 390, 730)
    assert_figures(paper.extract(), {(1, "1"): box})


def test_labels_outside_the_shapes_are_taken_in(path):
    paper, _ = one_figure(path)
    paper.text(290, 214, "Morning", 8, "Helvetica")
    paper.text(120, 243, "First pass", 8, "Helvetica")
    assert_figures(paper.extract(), {(1, "1"): Box(121, 209, 460, 340)})


def test_a_key_between_figure_and_caption_does_not_part_them(paper):
    paper.body(LEFT_COLUMN, 60, 200, chinese=True)
    paper.body(RIGHT_COLUMN, 60, 730, chinese=True)
    box = paper.diagram(70, 220, 286, 320)
    paper.text(62, 336, paper.filler(232, "注：", size=8, chinese=True), 8)
    paper.text(178, 352, "图 1 调查流程", centred=True)
    paper.body(LEFT_COLUMN, 370, 730, chinese=True)
    [figure] = paper.extract().figures
    assert figure.box.contains(box)
    assert figure.box.bottom < 345


def test_a_listing_is_a_figure_too(paper):
    paper.body(PAGE, 60, 200)
    for row in range(5):
        paper.text(200, 230 + 10 * row, f"depth[{row}] = read(sensor)", 8, "Courier")
    paper.text(200, 295, "Figure 1: The loop, unrolled.")
    paper.body(PAGE, 320, 730)
    assert_figures(paper.extract(), {(1, "1"): Box(201, 225, 309, 271)})


def test_a_double_spaced_manuscript(paper):
    paper.body(PAGE, 60, 200, pitch=23)
    box = paper.diagram(160, 220, 460, 340)
    paper.lines(60, 365, [paper.filler(492, "Figure 1. Stages of"), "the end."], size=10, pitch=2.3)
    paper.body(PAGE, 403, 730, pitch=23)
    extraction = paper.extract()
    assert_figures(extraction, {(1, "1"): box})
    assert extraction.figures[0].caption.endswith(" the end.")
