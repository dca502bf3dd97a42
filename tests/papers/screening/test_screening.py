import numpy as np
import pytest
from PIL import Image

from figtrace.diagram import Box, Diagram, Link, Region, build_hierarchy
from figtrace.papers.screening import refine, screen_figures
from tests.papers.typeset import PAGE, Paper, extract, one_figure, page_picture


def boxes(paper):
    paper.diagram(160, 220, 460, 340)


def bar_chart(paper):
    paper.line(190, 220, 190, 330)
    paper.line(190, 330, 460, 330)
    for step, height in enumerate((30, 95, 60, 80, 45)):
        paper.text(172, 333 - 25 * step, f"0.{2 * step}", 8)
        paper.text(212 + 50 * step, 341, f"S{step}", 8)
        paper.rect((205 + 50 * step, 330 - height, 230 + 50 * step, 329), fill=0.5)


def photograph(paper):
    coarse = np.random.default_rng(0).integers(20, 230, (12, 30, 3), np.uint8)
    paper.bitmap(Image.fromarray(coarse).resize((600, 240), Image.BICUBIC), 160, 220, 460, 340)


def listing(paper):
    paper.rect((160, 220, 460, 340))
    for row in range(9):
        paper.text(170, 236 + 12 * row, "depth = read(sensor, hour) + offset", 8, "Courier")


def screened(folder, draw, caption="Figure 1: The lake in spring.", raster=False):
    paper = Paper(folder / "paper.pdf")
    paper.body(PAGE, 60, 200)
    if raster:
        art = Paper(folder / "art.pdf")
        draw(art)
        paper.bitmap(page_picture(art.save(), 3, (150, 210, 470, 350)), 150, 210, 470, 350)
    else:
        draw(paper)
    paper.text(160, 365, caption)
    [screening] = screen_figures(paper.extract())
    return screening


@pytest.mark.parametrize("raster", [False, True])
@pytest.mark.parametrize(
    ("draw", "kind", "reason"),
    [
        (boxes, "diagram", "labelled shapes"),
        (bar_chart, "chart", "bars"),
        (photograph, "photo", "continuous tone"),
        (listing, "other", "text"),
    ],
)
def test_the_look_decides_where_the_caption_says_nothing(tmp_path, draw, kind, reason, raster):
    screening = screened(tmp_path, draw, raster=raster)
    assert screening.kind == kind
    assert reason in screening.kind_reason
    assert (screening.genre is None) == (kind != "diagram")


@pytest.mark.parametrize(
    ("caption", "kind", "genre", "language"),
    [
        ("Figure 1: Screenshot of the system.", "photo", None, "en"),
        ("Figure 1: Pipeline for measuring accuracy.", "diagram", "process", "en"),
        ("图 1 系统总体架构", "diagram", "structural", "zh"),
    ],
)
def test_the_caption_counts(tmp_path, caption, kind, genre, language):
    screening = screened(tmp_path, boxes, caption)
    assert (screening.kind, screening.genre, screening.language) == (kind, genre, language)


def test_an_image_input_is_a_diagram_whatever_it_shows(tmp_path):
    Image.effect_noise((200, 200), 60).save(tmp_path / "noise.png")
    assert screen_figures(extract(tmp_path / "noise.png"))[0].kind == "diagram"


def test_citations_raise_the_context_score(tmp_path):
    [cited] = screen_figures(one_figure(tmp_path / "cited.pdf")[0].extract())
    assert cited.quality.context > screened(tmp_path, boxes).quality.context + 0.2


def read_as(pairs, text):
    regions = [
        Region(id=str(n), type="TextBlock", box=Box(100 * n, 0, 100 * n + 60, 40), text=text)
        for n in range(4)
    ]
    links = tuple(Link(source=source, target=target) for source, target in pairs)
    regions.append(Region(id="c", type="Connector", box=Box(60, 15, 300, 25), links=links))
    return Diagram(width=400, height=50, nodes=build_hierarchy(regions, 400, 50))


def test_the_diagram_as_read_settles_genre_language_and_order(tmp_path):
    first = screened(tmp_path, boxes)
    chain = refine(first, read_as(["01", "12", "23"], "Read"))
    web = refine(first, read_as(["01", "20", "03", "12", "31", "23"], "读取"))
    assert (chain.genre, chain.language, chain.quality.order) == ("process", "en", 1.0)
    assert (web.genre, web.language) == ("interaction", "zh")
    assert web.quality.order < 0.9
