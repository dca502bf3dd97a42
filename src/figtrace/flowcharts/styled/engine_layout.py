"""Diagrams as programs draw them: laid out by one of Graphviz's engines."""

import warnings
from typing import Any

import numpy as np
import pygraphviz

from figtrace.diagram import Box
from figtrace.flowcharts.styled import routing
from figtrace.flowcharts.styled.scene import EM, Route, Scene
from figtrace.flowcharts.styled.theme import Theme

POINTS_PER_INCH = 72


def lay_out_with_graphviz(theme: Theme) -> Scene:
    rng = theme.rng
    if theme.chance(0.5):
        theme.make_plain()
    scene = Scene(theme.paper, [theme.unit() for _ in range(rng.randint(5, 13))])
    engine = rng.choices(["dot", "neato", "circo"], [8, 2, 0.5])[0]
    graph = _random_graph(scene, theme, clustered=engine == "dot" and theme.chance(0.3))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # where nodes touch it falls back to straight edges
        graph.layout(engine)
    for index, unit in enumerate(scene.units):
        unit.place(*_points(graph.get_node(index).attr["pos"])[0])
    for cluster in graph.subgraphs():
        corners = _points(cluster.graph_attr["bb"])
        scene.modules.append(theme.module(Box.of_points(corners), 1.4 * EM))
    for edge in graph.edges():
        source, target = (scene.units[int(end)] for end in edge)
        controls = _points(edge.attr["pos"].split(";")[0])
        curves = [routing.bezier(controls[i : i + 4], 10) for i in range(0, len(controls) - 3, 3)]
        route = np.vstack([source.centre, *curves, target.centre])
        line = routing.clipped(route, source, target, 0.3)
        others = [unit for unit in scene.units if unit not in (source, target)]
        if line and not any(unit.body.intersects(line) for unit in others):
            routing.add_connector(scene, theme, source, target, line.simplify(0.1))
    graph.close()
    return scene


def _random_graph(scene: Scene, theme: Theme, clustered: bool) -> Any:
    rng, count = theme.rng, len(scene.units)
    graph = pygraphviz.AGraph(directed=True, strict=True, overlap="false", sep="+16", start="1")
    graph.graph_attr.update(
        rankdir=rng.choice(["TB", "TB", "LR"]),
        splines=rng.choices(["spline", "polyline", "line"], [8, 1, 1.5])[0],
        nodesep=rng.choice([0.25, rng.uniform(0.2, 0.7)]),
        ranksep=rng.uniform(0.35, 0.8),
    )
    graph.edge_attr["dir"] = "none"
    for index, unit in enumerate(scene.units):
        width, height = (side / POINTS_PER_INCH for side in unit.reach)
        shape = unit.shape if unit.shape in ("ellipse", "diamond") else "box"
        graph.add_node(index, shape=shape, width=width, height=height, fixedsize=True, label="")
    for index in range(1, count):
        graph.add_edge(rng.randrange(max(0, index - 4), index), index)
    for _ in range(round(count * rng.uniform(0, 1.3))):
        graph.add_edge(rng.randrange(count), rng.randrange(count))
    for index in rng.sample(range(count), rng.choice([0, 1, 2])):
        graph.add_edge(index, index)
    for start in range(0, count - 2, 4) if clustered else ():
        members = range(start, start + rng.randint(2, 3))
        graph.add_subgraph(members, name=f"cluster{start}", margin=round(1.7 * EM))
    return graph


def _points(text: str) -> Route:
    """Graphviz's coordinates, with y turned to grow downwards."""
    numbers = [float(number) for number in text.replace(",", " ").split()]
    return np.array(numbers).reshape(-1, 2) * (1, -1)
