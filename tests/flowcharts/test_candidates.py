from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figtrace.flowcharts import ChartMaker
from figtrace.flowcharts.candidates import candidates
from figtrace.settings.flowcharts import FlowchartSettings
from tests.questions.oracle import Oracle


@pytest.fixture(scope="module")
def maker():
    return ChartMaker(FlowchartSettings())


@settings(max_examples=120)
@given(index=st.integers(0, 10**6))
def test_every_candidate_is_right_and_clear(maker, index):
    chart = maker.chart("train", index)
    oracle = Oracle(chart)
    graph, box = nx.DiGraph(oracle.graph), dict(oracle.graph.nodes("box"))
    for row in candidates(chart, Random(index), lambda: "not there"):
        text, arguments, answer = row["template"], row["arguments"], row["answer"]
        assert answer == oracle.answer(text, arguments), row
        if text.startswith(("Is <> above", "Is <> below", "Is <> to the")):
            axis = 0 if "to the" in text else 1
            first, second = sorted((box[name] for name in arguments), key=lambda b: b[axis])
            assert first[axis + 2] < second[axis], row
        elif "leftmost" in text:
            assert answer == min(box, key=lambda name: box[name][0])
        elif "bottommost" in text:
            assert answer == max(box, key=lambda name: box[name][3])
        elif "using" in text and answer == "yes":
            start, end, via = arguments
            assert any(via in path for path in nx.all_simple_paths(graph, start, end)), row
        elif text.startswith("Can we reach") and answer == "yes":
            goal, node, label = arguments
            state = oracle.answer("What is the state reached", [node, label])
            assert nx.has_path(nx.restricted_view(graph, [node], []), state, goal), row
        elif "shorter" in text:
            start, end, via, other = arguments
            assert oracle.answer(text, [start, end, other, via]) != answer, row
