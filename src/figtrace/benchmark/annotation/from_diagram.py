"""A diagram as the markup that an annotator would draw for it."""

from collections.abc import Iterator

from pydantic import Field

from figtrace.benchmark.annotation.markup import Claim, Fault, Mark, Markup, Mention, Wire
from figtrace.diagram import Diagram, Entity, Node, Record, Relation


class Draft(Record):
    """A diagram's fields without its invariants, so that a file's faults can be named by region."""

    width: int = Field(gt=0)
    height: int = Field(gt=0)
    nodes: tuple[Node, ...] = ()
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()


def markup_of(diagram: Diagram | Draft) -> Markup:
    """The root is the whole picture, which nobody draws."""
    drawn = [node for node in diagram.nodes if node.parent is not None or node.type != "Branch"]
    ids = {node.id for node in drawn}
    entities = {entity.id: entity for entity in diagram.entities if entity.node in ids}
    wires = [
        Wire(link.source, link.target, link.directed, node.id)
        for node in drawn
        for link in node.links
    ]
    claims = [
        _claim(relation, entities[relation.head], entities[relation.tail])
        for relation in diagram.relations
        if relation.head in entities and relation.tail in entities
    ]
    return Markup(
        diagram.width,
        diagram.height,
        tuple(_mark(node, [e for e in entities.values() if e.node == node.id]) for node in drawn),
        tuple(wires),
        tuple(claims),
        faults=tuple(_loose_ends(diagram, set(entities))),
    )


def _mark(node: Node, entities: list[Entity]) -> Mark:
    own_first = sorted(entities, key=lambda entity: entity.evidence.source != "ocr")
    return Mark(
        id=node.id,
        type=node.type,
        box=node.box,
        text=node.text,
        shape=node.shape,
        description=node.description,
        snippets=tuple(snippet.text for snippet in node.snippets),
        mentions=tuple(Mention(entity.mention, entity.type) for entity in own_first),
    )


def _claim(relation: Relation, head: Entity, tail: Entity) -> Claim:
    spans = tuple(dict.fromkeys(evidence.span for evidence in relation.evidence))
    if set(spans) == {head.mention, tail.mention}:
        spans = ()
    return Claim(head.node, head.mention, relation.label, tail.node, tail.mention, spans)


def _loose_ends(diagram: Diagram | Draft, placed: set[str]) -> Iterator[Fault]:
    for entity in diagram.entities:
        if entity.id not in placed:
            cause = f"entity {entity.mention!r} is on {entity.node}, which is no drawn node"
            yield Fault("evidence", cause, entity.node)
    for relation in diagram.relations:
        if not {relation.head, relation.tail} <= {entity.id for entity in diagram.entities}:
            yield Fault("evidence", f"relation {relation.id} joins an entity that does not exist")
