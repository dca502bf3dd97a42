"""A model is always asked in SciVSG's own types and labels. The user's names come after."""

from figtrace.diagram import Diagram
from figtrace.settings.semantics import SemanticsSettings
from figtrace.vision.wording import Triple


def without_renaming(settings: SemanticsSettings) -> SemanticsSettings:
    return settings.model_copy(update={"rename_types": {}, "rename_labels": {}})


def renamed(diagram: Diagram, settings: SemanticsSettings) -> Diagram:
    types = {str(old): new for old, new in settings.rename_types.items()}
    entities = {
        entity.id: entity.model_copy(update={"type": kind})
        for entity in diagram.entities
        if (kind := types.get(entity.type, entity.type))
    }
    relations = tuple(
        relation.model_copy(update={"label": label})
        for relation in diagram.relations
        if (label := _label(relation.label, settings))
        and {relation.head, relation.tail} <= entities.keys()
    )
    return Diagram(**dict(diagram) | {"entities": tuple(entities.values()), "relations": relations})


def renamed_triples(triples: tuple[Triple, ...], settings: SemanticsSettings) -> tuple[Triple, ...]:
    return tuple(t._replace(label=label) for t in triples if (label := _label(t.label, settings)))


def _label(label: str, settings: SemanticsSettings) -> str:
    return {str(old): new for old, new in settings.rename_labels.items()}.get(label, label)
