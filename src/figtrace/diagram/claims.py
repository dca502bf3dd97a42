"""Entities and relations, each with the verbatim evidence behind it."""

from typing import Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from figtrace.diagram.nodes import Confidence, Node, Record


class Evidence(Record):
    """A span of one of a node's texts. `ocr` is the node's own text, whatever its origin."""

    source: Literal["ocr", "snippet", "description"]
    node_id: str
    span: str
    char_offset: int = Field(ge=0)
    snippet: int | None = Field(default=None, ge=0)

    def source_text(self, node: Node) -> str | None:
        """The text that the span claims to be part of, or None where the node has no such text."""
        if self.source != "snippet":
            return node.text if self.source == "ocr" else node.description
        if self.snippet is None or self.snippet >= len(node.snippets):
            return None
        return node.snippets[self.snippet].text

    def holds_in(self, node: Node) -> bool:
        text = self.source_text(node) or ""
        return bool(self.span.strip()) and text.startswith(self.span, self.char_offset)

    @model_serializer(mode="wrap")
    def _without_unused_index(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in handler(self).items() if value is not None}


class Entity(Record):
    id: str
    node: str
    mention: str
    type: str
    evidence: Evidence
    canonical: str | None = None  # shared by every mention of the same thing
    confidence: Confidence = 1.0


class Relation(Record):
    id: str
    head: str
    label: str
    tail: str
    node: str  # the lowest common ancestor of the two entities' nodes
    confidence: Confidence = 1.0
    evidence: tuple[Evidence, ...] = Field(min_length=1)
