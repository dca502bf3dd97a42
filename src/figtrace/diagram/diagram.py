"""The one type for a diagram, whether parsed, annotated or generated."""

from typing import Self

from pydantic import Field, model_validator

from figtrace.diagram.box import Box
from figtrace.diagram.claims import Entity, Relation
from figtrace.diagram.invariants import find_violations
from figtrace.diagram.nodes import Link, Node, Record


class Diagram(Record):
    """A layout hierarchy and its scene graph. One that breaks an invariant cannot be built."""

    width: int = Field(gt=0)
    height: int = Field(gt=0)
    nodes: tuple[Node, ...] = ()  # in reading order, parents first
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()

    @property
    def links(self) -> list[Link]:
        return [link for node in self.nodes for link in node.links]

    @property
    def units(self) -> list[Node]:
        """The leaves that stand for something: those with a shape, or at the end of a link."""
        linked = {end for link in self.links for end in (link.source, link.target)}
        leaves = [node for node in self.nodes if node.type not in ("Branch", "Connector")]
        return [node for node in leaves if node.shape or node.id in linked]

    @model_validator(mode="after")
    def _keeps_the_invariants(self) -> Self:
        frame = Box(0, 0, self.width, self.height)
        if found := list(find_violations(frame, self.nodes, self.entities, self.relations)):
            raise ValueError("; ".join(map(str, found)))
        return self
