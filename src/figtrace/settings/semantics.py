"""Settings of node evidence and the scene graph."""

from typing import Literal, get_args

from pydantic import Field

from figtrace.settings.section import Section

EntityType = Literal["Tool", "Material", "Indicator", "Method", "Problem", "Dataset", "Value"]
RelationLabel = Literal[
    "Belong To", "Used For", "Measure", "Produce", "Precede", "Equal To", "Affect"
]


class SemanticsSettings(Section):
    snippets_per_node: int = Field(3, ge=0, description="The most snippets that one node keeps.")
    min_confidence: float = Field(
        0.0, ge=0.0, le=1.0, description="Entities and relations below this are left out."
    )
    terms: dict[EntityType, tuple[str, ...]] = Field(
        {}, description="Your field's own terms, by entity type. They overrule the built-in ones."
    )
    rename_types: dict[EntityType, str] = Field(
        {}, description="Other names for entity types. An empty name leaves that type out."
    )
    rename_labels: dict[RelationLabel, str] = Field(
        {}, description="Other names for relation labels. An empty name leaves that label out."
    )

    @property
    def entity_types(self) -> tuple[str, ...]:
        """The entity types that can occur in the output."""
        names = (self.rename_types.get(name, name) for name in get_args(EntityType))
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def relation_labels(self) -> tuple[str, ...]:
        """The relation labels that can occur in the output."""
        names = (self.rename_labels.get(name, name) for name in get_args(RelationLabel))
        return tuple(dict.fromkeys(filter(None, names)))
