from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from figtrace.flowcharts.shards import plan_shards, split_sizes
from figtrace.flowcharts.sketch import random_sketch, variants
from figtrace.settings.flowcharts import FlowchartSettings

WORDS = [f"w{number}" for number in range(90)]


@st.composite
def tight_settings(draw):
    """Up to every edge that fits, where placing them at random gets stuck."""
    nodes, cap = draw(st.integers(3, 12)), draw(st.integers(2, 11))
    most = nodes * min(cap, nodes - 1) // 2
    edges = draw(st.sampled_from([1, most - 1, most]))
    return FlowchartSettings(nodes=(nodes, nodes), edges=(edges, edges), max_degree=cap)


@given(st.just(FlowchartSettings()) | tight_settings(), st.integers(0, 10**6))
def test_a_sketch_keeps_its_settings(settings, seed):
    variant = variants(settings)[seed % 24]
    directed, nodes, edges = random_sketch(Random(seed), variant, WORDS, settings)
    assert directed == (variant.direction == "directed")
    assert settings.nodes[0] <= len(nodes) <= settings.nodes[1]
    assert settings.edges[0] <= len(edges) <= settings.edges[1]
    assert max(Counter(end for edge in edges for end in edge[:2]).values()) <= settings.max_degree
    assert len({edge[:2] if directed else frozenset(edge[:2]) for edge in edges}) == len(edges)

    labels = [part.label for part in nodes + edges if part.label]
    assert len(set(labels)) == len(labels)
    assert all(1 <= len(node.label.split()) <= 3 for node in nodes)
    kind = {"none": "".__eq__, "number": str.isdigit, "word": WORDS.__contains__}
    assert all(kind[variant.edge_labels](edge.label) for edge in edges)

    looks, lines = {node[1:] for node in nodes}, {edge.style for edge in edges}
    mixed_nodes, mixed_edges = variant.node_styling == "mixed", variant.edge_styling == "mixed"
    assert len(looks) in (2, 3) if mixed_nodes else looks == {("rectangle", "solid")}
    assert len(lines) == min(2, len(edges)) if mixed_edges else lines == {"solid"}


@pytest.mark.parametrize("share", [0, 1])
def test_loops_and_inverted_pairs_follow_their_shares(share):
    settings = FlowchartSettings(self_loops=share, inverted_pairs=share)
    for seed in range(50):
        sketch = random_sketch(Random(seed), variants(settings)[0], WORDS, settings)
        pairs = {edge[:2] for edge in sketch.edges}
        assert any(a == b for a, b in pairs) == share
        assert any(a != b and (b, a) in pairs for a, b in pairs) == share


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"nodes": (9, 8)}, "put the smaller first"),
        ({"nodes": (4, 16)}, "12 edges do not fit between 4 nodes"),
        ({"max_degree": 2}, "do not fit .* max_degree 2"),
        ({"edges": (12, 200)}, "200 edges do not fit between 16 nodes"),
        ({"edges": (2, 4), "max_degree": 1}, "self_loops and inverted_pairs need"),
        ({"line_styles": ("bold",)}, "two line_styles"),
        ({"shapes": ("circle",), "line_styles": ("bold", "solid")}, "only 2 pairs"),
        ({"directions": ()}, "at least 1 item"),
    ],
)
def test_impossible_settings_are_refused(values, message):
    with pytest.raises(ValidationError, match=message):
        FlowchartSettings(**values)


def test_the_paper_profile_has_the_papers_sizes():
    sizes = split_sizes(FlowchartSettings().sized("paper").charts)
    assert sizes == {"train": 992_057, "validation": 99_284, "test": 99_139}


@given(st.integers(1, 5000), st.integers(1, 1500))
def test_shards_hold_each_chart_once(charts, shard_charts):
    shards = plan_shards(charts, shard_charts)
    held = [(shard.split, index) for shard in shards for index in shard.indices]
    assert len(set(held)) == len(held) == charts
    assert len({shard.split for shard in shards}) == (3 if charts >= 3 else 1)
