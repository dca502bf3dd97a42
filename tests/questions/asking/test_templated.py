"""The 36 templates, asked in words."""

from random import Random

import pytest

from figtrace.flowcharts import ChartMaker, chart_diagram
from figtrace.flowcharts.candidates import candidates
from figtrace.questions import TEMPLATES
from figtrace.questions.asking import answer, trace_faults
from figtrace.settings.flowcharts import FlowchartSettings

ROW = {"kettle": (0, 0), "teapot": (1, 0), "strainer": (2, 1), "cup": (3, 2), "saucer": (4, 3)}
CHAIN = [("kettle", "teapot"), ("teapot", "strainer"), ("strainer", "cup"), ("cup", "saucer")]


@pytest.mark.parametrize("wrap", ["{}", '"{}"'])
def test_every_template_is_right_on_true_graphs(ask, wrap):
    maker, asked = ChartMaker(FlowchartSettings()), set()
    for index in range(16):
        chart = maker.chart("test", index)
        diagram = chart_diagram(chart)
        for row in candidates(chart, Random(index), lambda: "no such label"):
            question = TEMPLATES[row["template"]].ask(list(map(wrap.format, row["arguments"])))
            assert ask(diagram, question) == row["answer"], question
            asked.add(row["template"])
    assert asked == set(TEMPLATES)


def test_the_trace_walks_the_path_in_order(draw):
    question = "How many steps are in the shortest path between teapot and saucer?"
    trace = answer(draw(ROW, CHAIN), question).trace
    names = {node.id: node.text for node in trace.nodes}
    assert [(names[link.source], names[link.target]) for link in trace.links] == CHAIN[1:]
    assert {span.span for span in trace.spans} == {"teapot", "strainer", "cup", "saucer"}


def test_a_trace_that_departs_from_the_diagram_is_caught(draw):
    diagram = draw(ROW, CHAIN)
    trace = answer(diagram, "Is kettle connected to teapot?").trace
    (link,), node, span = trace.links, trace.nodes[0], trace.spans[0]
    for change in (
        {"links": (link.model_copy(update={"source": link.target, "target": link.source}),)},
        {"nodes": (node.model_copy(update={"box": node.box.grown(1)}), *trace.nodes[1:])},
        {"spans": (span.model_copy(update={"char_offset": 1}),)},
        {"path": ()},
    ):
        assert len(list(trace_faults(diagram, trace.model_copy(update=change)))) == 1


def test_only_a_label_from_ocr_may_be_misread_when_asking_if_it_is_there(ask, draw):
    question = "Is strainers in the graph?"
    assert ask(draw(ROW, text_origin="ocr"), question) == "yes"
    assert ask(draw(ROW, text_origin="pdf"), question) == "no"


def test_one_misread_head_does_not_change_the_kind_of_graph(ask, draw):
    lines = [(*pair, "", pair == CHAIN[0]) for pair in CHAIN]
    assert ask(draw(ROW, lines), "Is this an undirected graph?") == "yes"
    assert ask(draw(ROW, lines), "Is saucer connected to kettle?") == "yes"


def test_a_speck_is_not_counted(ask, draw):
    assert ask(draw(ROW | {"~speck": (5, 5)}, CHAIN), "How many nodes are in the graph?") == "5"


@pytest.mark.parametrize(
    ("question", "choices", "wanted", "is_guess"),
    [
        ("Is kettle above cup on the image?", ["No", "Yes"], "Yes", False),
        ("What is the rightmost node on the image?", ["cup", "saucers"], "saucers", False),
        ("What comes after teapot?", ["cup", "strainer"], "strainer", False),
        ("How many edges are in the graph?", ["3", "5", "9"], "5", True),
        ("What is the topmost node on the image?", ["cup", "teapot", "saucer"], "teapot", True),
        ("What is the state reached if cup is equal to 7?", ["kettle", "saucer"], "saucer", True),
        ("How many steps are in the shortest path between cup and kettle?", ["1", "3"], "3", True),
    ],
)
def test_with_choices_one_is_chosen_and_a_guess_says_so(draw, question, choices, wanted, is_guess):
    found = answer(draw(ROW, CHAIN), question, choices)
    assert (found.answer, (found.reason or "").startswith("a guess")) == (wanted, is_guess)
