"""Lighter gold, without boxes: the units, arrows, triples and questions of a paper's figure."""

from typing import Self

from pydantic import model_validator

from figtrace.diagram import Genre, Language, Record
from figtrace.diagram.gold import Question
from figtrace.diagram.matching import normalised
from figtrace.evaluation.facts import Facts, text_arrows


class _Named(Record):
    id: str
    text: str = ""


class _Edge(Record):
    source: str
    target: str
    directed: bool = True


class _Entity(Record):
    mention: str
    type: str


class _Relation(Record):
    head: str
    label: str
    tail: str


class LabelFile(Record):
    paper: str  # the stem of its PDF
    page: int
    number: str
    labels: str  # who made them
    language: Language = "en"
    genre: Genre | None = None
    nodes: tuple[_Named, ...] = ()
    groups: tuple[_Named, ...] = ()
    edges: tuple[_Edge, ...] = ()
    entities: tuple[_Entity, ...] = ()
    relations: tuple[_Relation, ...] = ()
    questions: tuple[Question, ...] = ()

    @model_validator(mode="after")
    def _joins_its_own_nodes(self) -> Self:
        ends = {end for edge in self.edges for end in (edge.source, edge.target)}
        if lost := ends - {named.id for named in (*self.nodes, *self.groups)}:
            raise ValueError(f"an edge ends on {min(lost)}, which is no node or group")
        return self

    def facts(self) -> Facts:
        texts = {named.id: named.text for named in (*self.nodes, *self.groups)}
        arrows = {(edge.source, edge.target, edge.directed) for edge in self.edges}
        return Facts(
            text_arrows=text_arrows(arrows, texts),
            entities=frozenset((normalised(e.mention), e.type) for e in self.entities),
            triples=frozenset(
                (normalised(r.head), r.label, normalised(r.tail)) for r in self.relations
            ),
        )
