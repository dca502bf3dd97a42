"""A random graph with its labels and styles, before it is laid out."""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple, TypeVar

from figtrace.settings.flowcharts import FlowchartSettings

Item = TypeVar("Item")
Pair = tuple[int, int]

# Numeric edge labels stay under this, unless a chart has more edges.
NUMBERS = 100
# Random placing paints itself into a corner only where the cap on degree leaves no slack.
RANDOM_TRIES = 20


class Variant(NamedTuple):
    """The choices that charts are spread evenly over."""

    direction: str
    edge_labels: str
    node_styling: str
    edge_styling: str


class SketchNode(NamedTuple):
    label: str
    shape: str
    style: str


class SketchEdge(NamedTuple):
    source: int
    target: int
    label: str
    style: str


class Sketch(NamedTuple):
    directed: bool
    nodes: list[SketchNode]
    edges: list[SketchEdge]


def variants(settings: FlowchartSettings) -> list[Variant]:
    """Every combination. Direction changes fastest, so that even a few charts have both."""
    choices = (settings.edge_styling, settings.node_styling, settings.edge_labels)
    return [Variant(*found[::-1]) for found in product(*choices, settings.directions)]


def random_sketch(
    rng: Random, variant: Variant, words: Sequence[str], settings: FlowchartSettings
) -> Sketch:
    directed, size = variant.direction == "directed", rng.randint(*settings.nodes)
    pairs = _random_pairs(rng, size, directed, settings)
    labels: list[str] = []
    while len(labels) < size:
        labels.append(random_label(rng, words, settings, taken=labels))

    looks: list[tuple[str, str]] = [("rectangle", "solid")]
    if variant.node_styling == "mixed":
        every = sorted(set(product(settings.shapes, settings.line_styles)))
        looks = rng.sample(every, rng.randint(*settings.mixed_node_styles))
    lines = ["solid"]
    if variant.edge_styling == "mixed":
        lines = rng.sample(sorted(set(settings.line_styles)), 2)

    texts = _edge_labels(rng, variant.edge_labels, len(pairs), words, labels)
    nodes = zip(labels, _each_at_least_once(rng, looks, size), strict=True)
    edges = zip(pairs, texts, _each_at_least_once(rng, lines, len(pairs)), strict=True)
    return Sketch(
        directed,
        [SketchNode(label, *look) for label, look in nodes],
        [SketchEdge(*pair, text, line) for pair, text, line in edges],
    )


def random_label(
    rng: Random, words: Sequence[str], settings: FlowchartSettings, taken: Sequence[str]
) -> str:
    length = rng.randint(*settings.label_words)
    while (label := " ".join(rng.sample(words, length))) in taken:
        pass
    return label


def _edge_labels(
    rng: Random, kind: str, count: int, words: Sequence[str], node_labels: Sequence[str]
) -> list[str]:
    """No two alike and none like a node's, so that each names one edge."""
    if kind == "none":
        return [""] * count
    enough = count + len(node_labels)
    if kind == "number":
        drawn = [str(number) for number in rng.sample(range(max(NUMBERS, enough)), enough)]
    else:
        drawn = rng.sample(words, enough)
    return [text for text in drawn if text not in node_labels][:count]


def _each_at_least_once(rng: Random, items: Sequence[Item], count: int) -> list[Item]:
    drawn = [*items, *rng.choices(items, k=count)][:count]
    rng.shuffle(drawn)
    return drawn


def _random_pairs(
    rng: Random, size: int, directed: bool, settings: FlowchartSettings
) -> list[Pair]:
    count = rng.randint(settings.edges[0], min(settings.edges[1], settings.most_edges(size)))
    loop = rng.random() < settings.self_loops
    inverted = directed and rng.random() < settings.inverted_pairs
    for _ in range(RANDOM_TRIES):
        pairs = _placed_at_random(rng, size, count, settings.max_degree, loop, inverted)
        if len(pairs) == count:
            break
    else:
        pairs = _placed_evenly(rng, size, count)
    rng.shuffle(pairs)
    return pairs


def _placed_at_random(
    rng: Random, size: int, count: int, cap: int, loop: bool, inverted: bool
) -> list[Pair]:
    """Up to `count` edges, fewer where the cap leaves no place for the last ones."""
    pairs: list[Pair] = []
    room = [cap] * size
    if loop:
        node = rng.randrange(size)
        pairs.append((node, node))
        room[node] -= 2
    free = list(combinations(range(size), 2))
    while free and len(pairs) < count:
        first, second = free.pop(rng.randrange(len(free)))
        ways = [(first, second), (second, first)]
        placed = ways if inverted and len(pairs) + 2 <= count else [rng.choice(ways)]
        if min(room[first], room[second]) >= len(placed):
            pairs += placed
            room[first] -= len(placed)
            room[second] -= len(placed)
            inverted = False
    return pairs


def _placed_evenly(rng: Random, size: int, count: int) -> list[Pair]:
    """A graph whose degrees differ by one at most, which always exists."""
    import networkx as nx

    degree, higher = divmod(2 * count, size)
    graph = nx.havel_hakimi_graph([degree + 1] * higher + [degree] * (size - higher))
    return [rng.choice([(first, second), (second, first)]) for first, second in graph.edges]
