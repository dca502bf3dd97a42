"""A diagram as questions see it: a graph whose edges remember their connectors, and modules."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from figtrace.diagram import Diagram, Figure, Link, Node, Relation, Tree
from figtrace.questions.graph import Edge, Graph, Vertex

# Where this share of a chart's units or lines are alike, the rest are taken to be misread.
NEARLY_ALL = 0.75
NEARLY_RECTANGLES = ("house", "document")


class Step(NamedTuple):
    connector: Node
    link: Link

    def other_end(self, node_id: str) -> str:
        return self.link.target if self.link.source == node_id else self.link.source


class Scene:
    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.tree = Tree(diagram.nodes)
        self.nodes = self.tree.nodes
        self.steps = [Step(node, link) for node in diagram.nodes for link in node.links]
        self.modules = [node for node in diagram.nodes if node.type == "Branch" and node.parent]
        self.units = self._units()
        self.position = {unit.id: index for index, unit in enumerate(self.units)}

    @cached_property
    def graph(self) -> Graph:
        """Its nodes are `units` and its edges `steps`, in their order."""
        headless = sum(not step.link.directed for step in self.steps)
        has_arrows = headless < NEARLY_ALL * len(self.steps)
        at = self.position
        return Graph(
            (Vertex(u.id, u.text, u.box, self._shape(u), u.style) for u in self.units),
            (
                Edge(at[link.source], at[link.target], link.label, link.directed and has_arrows)
                for _, link in self.steps
            ),
        )

    @cached_property
    def labelled(self) -> list[Node]:
        """The units, modules and loose texts that a question can name."""
        return [n for n in self.diagram.nodes if n.type != "Connector" and n.text.strip()]

    @cached_property
    def relations(self) -> list[tuple[Relation, str, str]]:
        """Each with the nodes of its head and its tail."""
        hosts = {entity.id: entity.node for entity in self.diagram.entities}
        return [(r, hosts[r.head], hosts[r.tail]) for r in self.diagram.relations]

    @property
    def context(self) -> list[str]:
        """What the paper says about the figure as a whole."""
        if not isinstance(self.diagram, Figure):
            return []
        return [self.diagram.caption, *(snippet.text for snippet in self.diagram.citations)]

    def leaving(self, node_id: str) -> list[Step]:
        """A line with no head leaves both its ends."""
        return [
            s for s in self.touching(node_id) if s.link.source == node_id or not s.link.directed
        ]

    def entering(self, node_id: str) -> list[Step]:
        return [
            s for s in self.touching(node_id) if s.link.target == node_id or not s.link.directed
        ]

    def touching(self, node_id: str) -> list[Step]:
        return self._touching.get(node_id, [])

    def steps_at(self, node_id: str, way: str) -> list[Step]:
        ways = {"forward": self.leaving, "backward": self.entering, "either": self.touching}
        return ways[way](node_id)

    def routes(
        self, start: str, way: str = "forward", without: Step | None = None
    ) -> dict[str, list[Step]]:
        """A shortest route to each node that can be reached `forward`, `backward` or `either`."""
        routes: dict[str, list[Step]] = {start: []}
        for here in (queue := [start]):
            for step in self.steps_at(here, way):
                if (there := step.other_end(here)) not in routes and step is not without:
                    routes[there] = [*routes[here], step]
                    queue.append(there)
        return routes

    def next_to(self, start: str, way: str) -> dict[str, list[Step]]:
        """The labelled nodes one step away, where a step may pass through unlabelled ones."""
        routes: dict[str, list[Step]] = {}
        for here in (queue := [start]):
            for step in self.steps_at(here, way):
                there = step.other_end(here)
                if there not in routes and (there != start or here == start):
                    routes[there] = [*(routes[here] if here != start else ()), step]
                    if there != start and not self.nodes[there].text.strip():
                        queue.append(there)
        return {end: route for end, route in routes.items() if self.nodes[end].text.strip()}

    def above(self, node_id: str) -> list[Node]:
        """The modules round a node, from the innermost, without the root."""
        return [self.nodes[module] for module in self.tree.lineage(node_id)[1:-1]]

    def within(self, module_id: str, nodes: Iterable[Node]) -> list[Node]:
        return [node for node in nodes if module_id in self.tree.lineage(node.id)[1:]]

    @cached_property
    def _touching(self) -> dict[str, list[Step]]:
        touching: dict[str, list[Step]] = {}
        for step in self.steps:
            for end in {step.link.source, step.link.target}:
                touching.setdefault(end, []).append(step)
        return touching

    def _shape(self, unit: Node) -> str | None:
        """In a bitmap, a line that grazes a rectangle can make it look like a rarer shape."""
        if unit.text_origin == "ocr" and unit.shape in NEARLY_RECTANGLES:
            rectangles = sum(other.shape == "rectangle" for other in self.units)
            if rectangles >= NEARLY_ALL * len(self.units):
                return "rectangle"
        return unit.shape

    def _units(self) -> list[Node]:
        """With any module that a link ends on, and without specks that nothing names or joins."""
        drawn = {unit.id for unit in self.diagram.units}
        units = [n for n in self.diagram.nodes if n.id in drawn or self.touching(n.id)]
        real = [unit for unit in units if unit.text.strip() or self.touching(unit.id)]
        return real if len(real) >= NEARLY_ALL * len(units) else units
