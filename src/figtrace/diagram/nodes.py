"""Regions of a picture, and the nodes that they become in the layout hierarchy."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from figtrace.diagram.box import Box, Point

NodeType = Literal["Branch", "TextBlock", "Icon", "Image", "Connector"]
TextOrigin = Literal["pdf", "ocr"]
Confidence = Annotated[float, Field(ge=0.0, le=1.0)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Link(Record):
    """One connection that a Connector makes. A fork has several, a two-headed arrow two."""

    source: str
    target: str
    directed: bool = True
    label: str = ""
    confidence: Confidence = 1.0
    path: tuple[Point, ...] = ()  # the drawn route from source to target, where known


class Snippet(Record):
    """An exact part of the paper's extracted text, starting `offset` code points into its page."""

    text: str
    origin: Literal["caption", "body"]
    page: int = Field(ge=1)
    offset: int = Field(ge=0)


class Region(Record):
    """A typed box from any source (a reader, an annotator, a generator), in picture pixels."""

    id: str
    type: NodeType
    box: Box
    text: str = ""  # a unit's label, a Branch's title or a Connector's label
    text_origin: TextOrigin | None = None
    shape: str | None = None  # None for free text
    style: str | None = None  # of the outline or line: solid, dashed or none
    colour: str | None = None  # of the fill, or of a Connector's line, as #rrggbb
    confidence: Confidence = 1.0
    links: tuple[Link, ...] = ()


class Node(Region):
    """A region with its place in the hierarchy and its evidence."""

    parent: str | None
    description: str = ""
    snippets: tuple[Snippet, ...] = ()
