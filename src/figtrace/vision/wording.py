"""How a diagram, its paper and the inventories are put to a model."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from figtrace.diagram import Box, Diagram, FigureContext, Node
from figtrace.vision.client import compact

GRID = 1000  # boxes go in thousandths of the picture, which servers resize as they like
CONTEXT_CHARACTERS = 6000  # of the citing paragraphs: about 1,500 tokens, to fit small contexts

NODE_TYPES = """\
Branch: a module that holds other regions, such as a panel, a frame or a titled group.
TextBlock: a run of text, with or without a shape round it.
Icon: a drawing that is no photograph.
Image: a photograph or an experimental image.
Connector: an arrow, line or brace that links regions."""

ENTITY_TYPES = """\
Tool: an instrument, device, platform or software.
Material: a physical, biological or data-carrying substance.
Indicator: a measurable metric or property.
Method: an approach, algorithm or model.
Problem: a task, defect, disease or phenomenon.
Dataset: a named data set.
Value: a numeric expression."""

RELATION_LABELS = """\
Belong To: the head is a part or member of the tail.
Used For: the head serves the tail.
Measure: the head measures or evaluates the tail.
Produce: the head generates the tail.
Precede: the head comes before the tail.
Equal To: they are the same thing.
Affect: the head influences the tail."""


class Triple(NamedTuple):
    """An item of the bare scene graph: two mentions and a label, attached to nothing."""

    head: str
    label: str
    tail: str


def triples_of(diagram: Diagram) -> tuple[Triple, ...]:
    mention = {entity.id: entity.mention for entity in diagram.entities}
    found = (Triple(mention[r.head], r.label, mention[r.tail]) for r in diagram.relations)
    return tuple(dict.fromkeys(found))


def on_grid(box: Box, width: int, height: int) -> list[int]:
    return [round(GRID * edge / side) for edge, side in zip(box, (width, height) * 2, strict=True)]


def listed(title: str, items: Iterable[object]) -> str:
    return "\n".join([f"{title}:", *map(compact, items)])


def context_text(context: FigureContext) -> str:
    """Empty where the paper says nothing."""
    caption = " ".join(part.text for part in context.caption)
    cited = "\n".join(part.text for part in context.citations)[:CONTEXT_CHARACTERS]
    parts = {"Caption": caption, "Paragraphs that cite the figure": cited}
    return "\n".join(f"{title}: {compact(text)}" for title, text in parts.items() if text)


def hierarchy_text(diagram: Diagram) -> str:
    def shown(node: Node) -> dict[str, Any]:
        fields = {
            "id": node.id,
            "type": node.type,
            "parent": node.parent,
            "box": on_grid(node.box, diagram.width, diagram.height),
            "text": node.text,
            "description": node.description,
            "snippets": [snippet.text for snippet in node.snippets],
            "links": [k.model_dump(include={"source", "target", "directed"}) for k in node.links],
        }
        return {name: value for name, value in fields.items() if value}

    return listed("Layout hierarchy, one node a line", map(shown, diagram.nodes))


def triples_text(triples: Iterable[Triple]) -> str:
    return listed("Scene graph, as head, relation and tail", triples)


def claims_text(diagram: Diagram) -> str:
    entities = (e.model_dump(include={"id", "node", "mention", "type"}) for e in diagram.entities)
    relations = (
        relation.model_dump(include={"id", "head", "label", "tail", "node"})
        | {"evidence": [evidence.span for evidence in relation.evidence]}
        for relation in diagram.relations
    )
    return f"{listed('Entities', entities)}\n\n{listed('Relations', relations)}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
