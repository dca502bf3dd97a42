"""The protocol's second and third stages: bare triples, then claims that are attached to nodes."""

from figtrace.diagram import Diagram, FigureContext
from figtrace.documents.pixels import Picture
from figtrace.settings.semantics import RelationLabel
from figtrace.vision import wording
from figtrace.vision.client import Reply, VisionModel
from figtrace.vision.grounding import SemanticSceneGraph, grounded
from figtrace.vision.wording import Triple

TRIPLES_PROMPT = f"""\
List what this scientific diagram states, as triples of head, relation and tail. Copy each head \
and tail exactly from the diagram or the paper's text. The relations are:
{wording.RELATION_LABELS}"""

CLAIMS_PROMPT = f"""\
Attach this scientific diagram's entities and relations to the nodes of its layout hierarchy. The \
scene graph below is a first draft: correct and complete it.

An entity has its own id, the id of its node, and a mention that is copied letter for letter from \
that node's text or snippets. The entity types are:
{wording.ENTITY_TYPES}

A relation joins two entities by their ids. The labels are:
{wording.RELATION_LABELS}

Give each relation evidence: a node, and a span that is copied letter for letter from that node's \
text, snippets or description. The node is that of the head or the tail, a Branch above either, \
or a Connector. Whatever is not copied exactly will be thrown away."""


class BareTriple(Reply):
    head: str
    relation: RelationLabel
    tail: str


class SceneGraph(Reply):
    triples: list[BareTriple]


def read_triples(
    model: VisionModel, picture: Picture, diagram: Diagram, context: FigureContext
) -> tuple[Triple, ...]:
    """They have no evidence, so they are scored and handed on, but stored in no document."""
    prompt = wording.paragraphs(
        TRIPLES_PROMPT, wording.context_text(context), wording.hierarchy_text(diagram)
    )
    reply = model.ask(prompt, SceneGraph, picture)
    return tuple(dict.fromkeys(Triple(t.head, t.relation, t.tail) for t in reply.triples))


def read_claims(
    model: VisionModel,
    picture: Picture,
    diagram: Diagram,
    context: FigureContext,
    triples: tuple[Triple, ...],
) -> Diagram:
    prompt = wording.paragraphs(
        CLAIMS_PROMPT,
        wording.context_text(context),
        wording.hierarchy_text(diagram),
        wording.triples_text(triples),
    )
    reply = model.ask(prompt, SemanticSceneGraph, picture)
    kept, dropped = grounded(reply, diagram)
    model.usage.dropped_claims += dropped
    return kept
