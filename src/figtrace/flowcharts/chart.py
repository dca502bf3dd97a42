"""A chart with its ground truth, and the same chart as a graph or a Diagram."""

from typing import Any

from figtrace.diagram import Box, Diagram, Link, Region, build_hierarchy
from figtrace.questions import Edge, Graph, Vertex

# One row of the `charts` table, whether just drawn or read from a file. See `tables.CHARTS`.
Chart = dict[str, Any]


def chart_graph(chart: Chart) -> Graph:
    """The graph that the chart's questions were answered on."""
    return Graph(
        (
            Vertex(str(node["id"]), node["label"], Box(*node["box"]), node["shape"], node["style"])
            for node in chart["nodes"]
        ),
        (
            Edge(edge["source"], edge["target"], edge["label"], chart["directed"])
            for edge in chart["edges"]
        ),
    )


def chart_diagram(chart: Chart) -> Diagram:
    """What a perfect reader would make of the chart's picture."""
    regions = [
        Region(
            id=f"node {node['id']}",
            type="TextBlock",
            box=Box(*node["box"]).rounded(),
            text=node["label"],
            shape=node["shape"],
            style=node["style"],
        )
        for node in chart["nodes"]
    ]
    for index, edge in enumerate(chart["edges"]):
        line = [round(float(value), 1) for value in edge["polyline"]]
        link = Link(
            source=f"node {edge['source']}",
            target=f"node {edge['target']}",
            directed=chart["directed"],
            label=edge["label"],
            path=tuple(zip(line[::2], line[1::2], strict=True)),
        )
        regions.append(
            Region(
                id=f"edge {index}",
                type="Connector",
                box=Box(*edge["box"]).rounded(),
                text=edge["label"],
                style=edge["style"],
                links=(link,),
            )
        )
    width, height = chart["width"], chart["height"]
    return Diagram(width=width, height=height, nodes=build_hierarchy(regions, width, height))
