"""The ground truth, held against the pixels of both renderers."""

import io
import os
import pickle
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from figtrace.flowcharts import ChartMaker, chart_diagram, chart_graph, decode_mask
from figtrace.flowcharts.fonts import choose_font
from figtrace.questions import Graph
from figtrace.settings.flowcharts import FlowchartSettings

SHAPES = (*FlowchartSettings().shapes, "circle")
AWKWARD = ['"quoted"', "a:b", "back\\Nslash\\", "<b>", "<>", "x&amp;y", "{a|b}", "it's\\l"]


DRAW = f"""
import pickle, sys
from figtrace.flowcharts import ChartMaker
from figtrace.flowcharts.sketch import Sketch, SketchEdge, SketchNode
from figtrace.settings.flowcharts import FlowchartSettings

drawn = dict()
for name in ("fast", "graphviz"):
    maker = ChartMaker(FlowchartSettings(seed=5, renderer=name, shapes={SHAPES}))
    drawn[name] = [maker.chart("test", index) for index in range(24)]
    for label in {AWKWARD}:
        nodes = [SketchNode(label, "rectangle", "solid"), SketchNode("end", "ellipse", "solid")]
        drawn[name, label] = maker.draw(Sketch(True, nodes, [SketchEdge(0, 1, label, "solid")]), "")
pickle.dump(drawn, sys.stdout.buffer)
"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """In a process that finds no system Graphviz and no system fonts."""
    no_fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    no_fonts.write_text("<fontconfig/>")
    bare = os.environ | {"PATH": "", "FONTCONFIG_FILE": str(no_fonts)}
    return pickle.loads(subprocess.check_output([sys.executable, "-c", DRAW], env=bare))


@pytest.fixture(params=["fast", "graphviz"])
def charts(request, drawn):
    return drawn[request.param]


def ink_of(chart):
    return 255 - np.asarray(Image.open(io.BytesIO(chart["image"]["bytes"])).convert("L"))


def window(box, grow=0):
    left, top = (max(0, int(np.floor(side)) - grow) for side in box[:2])
    right, bottom = (int(np.ceil(side)) + grow for side in box[2:])
    return slice(top, bottom), slice(left, right)


def traced(chart, line, thickness, closed=False):
    """Pixels along a stored line or, with no thickness, inside it."""
    canvas = np.zeros((chart["height"], chart["width"]), np.uint8)
    points = [np.rint((np.reshape(line, (-1, 2)) - 0.5) * 16).astype(np.int32)]
    if thickness:
        return cv2.polylines(canvas, points, closed, 1, thickness, shift=4) > 0
    return cv2.fillPoly(canvas, points, 1, shift=4) > 0


def mask_of(chart, edge):
    return decode_mask(edge["mask"], chart["width"], chart["height"])


def test_the_truth_accounts_for_all_ink_and_masks_for_no_paper(charts):
    for chart in charts:
        ink = ink_of(chart)
        assert ink.shape == (chart["height"], chart["width"])
        explained = np.zeros(ink.shape, bool)
        for edge in chart["edges"]:
            mask = mask_of(chart, edge)
            assert (ink[mask] > 0).mean() > 0.98
            explained |= mask
        for node in chart["nodes"]:
            explained |= traced(chart, node["polygon"], 5, closed=True)
            if node["shape"] == "cylinder":
                explained[window(node["box"])] = True  # its rim
        for part in chart["nodes"] + chart["edges"]:
            if part["label"]:
                explained[window(part["label_box"], 2)] = True
        dark = ink > 128
        assert (dark & ~explained).sum() < 0.002 * dark.sum(), chart["chart_id"]


def test_node_boxes_are_tight_and_outlines_are_inked(charts):
    for chart in charts:
        near_ink = cv2.dilate(ink_of(chart), np.ones((3, 3))) > 100
        for node in chart["nodes"]:
            outline = traced(chart, node["polygon"], 1, closed=True)
            rows, columns = outline.nonzero()
            found = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
            assert np.abs(np.subtract(found, node["box"])).max() < 2
            least, most = {"dashed": (0.5, 0.95), "dotted": (0.3, 0.9)}.get(node["style"], (1, 1))
            assert least <= near_ink[outline].mean() <= most, node


def test_label_boxes_fit_their_text(charts):
    for chart in charts:
        ink = ink_of(chart)
        for part in chart["nodes"] + chart["edges"]:
            assert bool(part["label"]) == bool(part["label_box"])
            if part["label"]:
                inside = ink[window(part["label_box"])]
                (columns,) = inside.max(axis=0).nonzero()
                assert columns[0] <= 6 and columns[-1] >= inside.shape[1] - 7, part["label"]


def test_an_edge_runs_from_its_source_to_its_target_inside_its_polygon(drawn):
    for chart in drawn["fast"]:
        for edge in chart["edges"]:
            for end, point in (("source", edge["polyline"][:2]), ("target", edge["polyline"][-2:])):
                outline = np.reshape(chart["nodes"][edge[end]]["polygon"], (-1, 2))
                assert abs(cv2.pointPolygonTest(outline, point.tolist(), True)) < 8
            mask = mask_of(chart, edge)
            assert traced(chart, edge["polygon"], 0)[mask].mean() > 0.99
            assert mask[window(edge["box"], 2)].sum() >= mask.sum() - 1
            if edge["style"] in ("solid", "bold"):
                assert mask[traced(chart, edge["polyline"], 1)].mean() > 0.8


def test_the_fast_picture_is_graphvizs_picture(drawn):
    for fast, own in zip(drawn["fast"], drawn["graphviz"], strict=True):
        ours, theirs = ink_of(fast).astype(int), ink_of(own).astype(int)
        assert len(np.unique(ours)) > 100  # anti-aliased
        assert ours.sum() == pytest.approx(theirs.sum(), rel=0.1)
        for part in fast["nodes"] + fast["edges"]:
            if part["label"]:  # the two hint glyphs differently
                ours[window(part["label_box"], 2)] = theirs[window(part["label_box"], 2)] = 0
        assert np.abs(ours - theirs).sum() < 0.08 * theirs.sum()
    dpi = Image.open(io.BytesIO(drawn["fast"][0]["image"]["bytes"])).info["dpi"]
    assert dpi == pytest.approx((96, 96), abs=0.1)


@pytest.mark.parametrize("renderer", ["fast", "graphviz"])
@pytest.mark.parametrize("label", AWKWARD)
def test_labels_are_drawn_as_typed(drawn, renderer, label):
    chart = drawn[renderer, label]
    typed = Image.new("L", (300, 40))
    font = ImageFont.truetype(choose_font([label], None), 14 * 96 / 72)
    ImageDraw.Draw(typed).text((10, 5), label, 255, font)
    expected = cv2.GaussianBlur(np.asarray(typed.crop(typed.getbbox())), (0, 0), 1.2)
    for part in (chart["nodes"][0], chart["edges"][0]):
        found = cv2.GaussianBlur(ink_of(chart), (0, 0), 1.2)[window(part["label_box"], 5)]
        assert cv2.matchTemplate(found, expected, cv2.TM_CCOEFF_NORMED).max() > 0.7


def test_the_adjacency_matrix_is_the_edges(drawn):
    for chart in drawn["fast"]:
        pairs = {(edge["source"], edge["target"]) for edge in chart["edges"]}
        if not chart["directed"]:
            pairs |= {pair[::-1] for pair in pairs}
        assert set(zip(*np.nonzero(chart["adjacency"]), strict=True)) == pairs


def test_the_diagram_is_the_same_graph(drawn):
    def described(graph):
        names = [node.label for node in graph.nodes]
        edges = sorted((names[e.source], names[e.target], e.label, e.directed) for e in graph.edges)
        return sorted((node.label, node.shape, node.style) for node in graph.nodes), edges

    for chart in drawn["fast"]:
        assert described(Graph.from_diagram(chart_diagram(chart))) == described(chart_graph(chart))


def test_a_chart_depends_on_its_seed_but_not_on_earlier_charts_or_system_fonts(drawn):
    same, other = (
        ChartMaker(FlowchartSettings(seed=seed, shapes=SHAPES)).chart("test", 23) for seed in (5, 6)
    )
    assert same["image"] == drawn["fast"][23]["image"] != other["image"]
