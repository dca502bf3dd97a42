"""Holding a model's claims to their sources. Offsets are looked up here, and never trusted."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Self

from pydantic import model_validator

from figtrace.diagram import Diagram, Entity, Evidence, Node, Relation, Tree
from figtrace.settings.semantics import EntityType, RelationLabel
from figtrace.vision.client import Reply


class ClaimedEntity(Reply):
    id: str
    node: str
    mention: str
    type: EntityType


class ClaimedSpan(Reply):
    node: str
    span: str


class ClaimedRelation(Reply):
    head: str
    label: RelationLabel
    tail: str
    evidence: list[ClaimedSpan]


class SemanticSceneGraph(Reply):
    entities: list[ClaimedEntity]
    relations: list[ClaimedRelation]

    @model_validator(mode="after")
    def _names_each_entity_once(self) -> Self:
        if twice := [name for name, n in Counter(e.id for e in self.entities).items() if n > 1]:
            raise ValueError(f"the entity id {twice[0]!r} is used twice")
        return self


def grounded(claimed: SemanticSceneGraph, diagram: Diagram) -> tuple[Diagram, int]:
    """The diagram with the claims that hold, and the number that were dropped.

    A relation goes with either of its entities, or with its last sound span.
    """
    tree = Tree(diagram.nodes)
    entities: dict[tuple[str, str], Entity] = {}
    named: dict[str, Entity] = {}
    for said in claimed.entities:
        found = _find(said.mention, tree.nodes.get(said.node))
        if found and found.source != "description":
            fields = dict(said) | {"id": f"e{len(entities) + 1}", "mention": found.span}
            entity = Entity(**fields, evidence=found)
            named[said.id] = entities.setdefault((entity.node, entity.mention), entity)
    dropped = len(claimed.entities) - len(named)

    relations: dict[tuple[str, str, str], Relation] = {}
    for stated in claimed.relations:
        head, tail = named.get(stated.head), named.get(stated.tail)
        if not (head and tail and (spans := _sound_spans(stated, head, tail, tree))):
            dropped += 1
            continue
        relation = Relation(
            id=f"r{len(relations) + 1}",
            head=head.id,
            label=stated.label,
            tail=tail.id,
            node=tree.lowest_common_ancestor(head.node, tail.node) or "",
            evidence=spans,
        )
        relations.setdefault((head.id, stated.label, tail.id), relation)
    claims = {"entities": tuple(entities.values()), "relations": tuple(relations.values())}
    return Diagram(**dict(diagram) | claims), dropped


def _sound_spans(
    stated: ClaimedRelation, head: Entity, tail: Entity, tree: Tree
) -> tuple[Evidence, ...]:
    near = {*tree.lineage(head.node), *tree.lineage(tail.node)}
    citable = {n.id: n for n in tree.nodes.values() if n.id in near or n.type == "Connector"}
    found = (_find(said.span, citable.get(said.node)) for said in stated.evidence)
    return tuple(dict.fromkeys(filter(None, found)))


def _find(span: str, node: Node | None) -> Evidence | None:
    if node is None or not (span := span.strip()):
        return None
    for text, place in _sources(node):
        if span in text:
            return Evidence(node_id=node.id, span=span, char_offset=text.index(span), **place)
    return None


def _sources(node: Node) -> Iterator[tuple[str, dict[str, Any]]]:
    yield node.text, {"source": "ocr"}
    for index, snippet in enumerate(node.snippets):
        yield snippet.text, {"source": "snippet", "snippet": index}
    yield node.description, {"source": "description"}
