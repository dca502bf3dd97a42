"""The hybrid reader's second request: the model corrects entity types and relation labels."""

from figtrace.diagram import Diagram, FigureContext
from figtrace.documents.pixels import Picture
from figtrace.settings.semantics import EntityType, RelationLabel
from figtrace.vision import wording
from figtrace.vision.client import Reply, VisionModel

PROMPT = f"""\
A program read the entities and relations below from this scientific diagram. Give only those \
whose type or label is wrong, each with its id and the right one.

The entity types are:
{wording.ENTITY_TYPES}

The relation labels are:
{wording.RELATION_LABELS}"""


class RetypedEntity(Reply):
    id: str
    type: EntityType


class RelabelledRelation(Reply):
    id: str
    label: RelationLabel


class TypeRepairs(Reply):
    entities: list[RetypedEntity]
    relations: list[RelabelledRelation]


def repair_types(
    model: VisionModel, picture: Picture, diagram: Diagram, context: FigureContext
) -> Diagram:
    """Mentions and evidence stay as they are."""
    if not diagram.entities:
        return diagram
    parts = PROMPT, wording.context_text(context), wording.claims_text(diagram)
    repairs = model.ask(wording.paragraphs(*parts), TypeRepairs, picture)
    types = {fix.id: dict(fix) for fix in repairs.entities}
    labels = {fix.id: dict(fix) for fix in repairs.relations}
    entities = tuple(e.model_copy(update=types.pop(e.id, {})) for e in diagram.entities)
    relations = tuple(r.model_copy(update=labels.pop(r.id, {})) for r in diagram.relations)
    model.usage.dropped_claims += len(types) + len(labels)
    return Diagram(**dict(diagram) | {"entities": entities, "relations": relations})
