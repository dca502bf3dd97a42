"""Settings of the FlowchartQA generator. The defaults are the paper's."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from figtrace.settings.section import Section

Shape = Literal[
    "rectangle",
    "rounded rectangle",
    "ellipse",
    "circle",
    "diamond",
    "parallelogram",
    "trapezoid",
    "hexagon",
    "cylinder",
]
LineStyle = Literal["solid", "dashed", "dotted", "bold"]
Share = Annotated[float, Field(ge=0, le=1)]
Styling = Literal["solid", "mixed"]

PAPER_SPLITS = {"train": 992_057, "validation": 99_284, "test": 99_139}
PROFILE_CHARTS = {"demo": 360, "small": 48_000, "paper": sum(PAPER_SPLITS.values())}


class FlowchartSettings(Section):
    charts: PositiveInt | None = Field(
        None, description="Charts in all three splits together. Unset, the profile decides."
    )
    seed: NonNegativeInt = Field(0, description="The same seed gives the same data.")
    renderer: Literal["fast", "graphviz"] = Field(
        "fast", description="Who paints Graphviz's layout: figtrace, or Graphviz itself."
    )
    vocabulary: Path | None = Field(
        None, description="A text file with a word on each line. Unset, English words."
    )
    font: Path | None = Field(
        None, description="A font file. Unset, the first one found that has every character."
    )
    shard_charts: PositiveInt = Field(1000, description="Charts in one file and unit of work.")

    directions: tuple[Literal["directed", "undirected"], ...] = Field(
        ("directed", "undirected"), min_length=1, description="The kinds of graph."
    )
    nodes: tuple[PositiveInt, PositiveInt] = Field(
        (8, 16), description="The fewest and the most nodes in a chart."
    )
    edges: tuple[PositiveInt, PositiveInt] = Field(
        (12, 24), description="The fewest and the most edges in a chart."
    )
    max_degree: PositiveInt = Field(8, description="The cap on a node's edges, in plus out.")
    self_loops: Share = Field(0.5, description="The share of charts that have a self-loop.")
    inverted_pairs: Share = Field(
        0.5, description="The share of directed charts in which two nodes point at each other."
    )
    label_words: tuple[PositiveInt, PositiveInt] = Field(
        (1, 3), description="The fewest and the most words in a node's label."
    )
    edge_labels: tuple[Literal["none", "number", "word"], ...] = Field(
        ("none", "number", "word"), min_length=1, description="The kinds of edge label."
    )
    node_styling: tuple[Styling, ...] = Field(
        ("solid", "mixed"), min_length=1, description="Solid rectangles, or mixed node styles."
    )
    edge_styling: tuple[Styling, ...] = Field(
        ("solid", "mixed"), min_length=1, description="Solid edges, or two line styles."
    )
    mixed_node_styles: tuple[PositiveInt, PositiveInt] = Field(
        (2, 3), description="The fewest and the most pairs of shape and line style, when mixed."
    )
    shapes: tuple[Shape, ...] = Field(
        (
            "rectangle",
            "rounded rectangle",
            "ellipse",
            "diamond",
            "parallelogram",
            "trapezoid",
            "hexagon",
            "cylinder",
        ),
        min_length=1,
        description="The shapes of mixed nodes. `circle` may be added.",
    )
    line_styles: tuple[LineStyle, ...] = Field(
        ("solid", "dashed", "dotted", "bold"),
        min_length=1,
        description="The line styles of mixed nodes and edges.",
    )

    questions_per_chart: float = Field(
        6.0, gt=0, allow_inf_nan=False, description="The mean that balancing aims for."
    )
    rare_answer_share: float = Field(
        0.05, ge=0, lt=0.5, description="A template's answers under this share are dropped."
    )
    max_choices: int = Field(5, ge=2, description="The answer and its negative choices.")

    def sized(self, profile: str) -> Self:
        """With `charts` set."""
        return self.model_copy(update={"charts": self.charts or PROFILE_CHARTS[profile]})

    def most_edges(self, nodes: int) -> int:
        """The most edges that are sure to fit between this many nodes."""
        return nodes * min(self.max_degree, nodes - 1) // 2

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        for name in ("nodes", "edges", "label_words", "mixed_node_styles"):
            least, most = getattr(self, name)
            if least > most:
                raise ValueError(f"{name} runs from {least} to {most}: put the smaller first")
        for nodes, edges in zip(self.nodes, self.edges, strict=True):
            if edges > self.most_edges(nodes):
                raise ValueError(
                    f"{edges} edges do not fit between {nodes} nodes with max_degree "
                    f"{self.max_degree}: at most {self.most_edges(nodes)} do"
                )
        if self.max_degree < 2 and (self.self_loops or self.inverted_pairs):
            raise ValueError("self_loops and inverted_pairs need a max_degree of 2 or more")
        if "mixed" in self.edge_styling and len(set(self.line_styles)) < 2:
            raise ValueError("mixed edge_styling needs two line_styles or more")
        styles = len(set(self.shapes)) * len(set(self.line_styles))
        if "mixed" in self.node_styling and self.mixed_node_styles[1] > min(styles, self.nodes[0]):
            raise ValueError(
                f"mixed_node_styles goes up to {self.mixed_node_styles[1]}, but there are only "
                f"{styles} pairs of shape and line style, and charts of {self.nodes[0]} nodes"
            )
        return self
