"""A parsed paper or image: what `figtrace parse` writes."""

from typing import Literal

from figtrace.diagram.box import Box
from figtrace.diagram.diagram import Diagram
from figtrace.diagram.nodes import Record, Snippet

FigureKind = Literal["diagram", "chart", "photo", "other"]
Genre = Literal["process", "structural", "interaction", "composite"]
Language = Literal["en", "zh"]


class Quality(Record):
    """SciVSG's four criteria for keeping a diagram, each from 0 to 1."""

    resolution: float
    boundaries: float
    order: float
    context: float


class Figure(Diagram):
    """A figure of a paper. Only those of kind `diagram` have nodes."""

    id: str
    status: Literal["read", "unreadable", "skipped"]
    reason: str | None = None  # why it is unreadable or was skipped
    page: int
    number: str | None
    caption: str = ""
    box: Box  # points from the top left of the page as displayed
    turn: int = 0  # degrees by which its picture is turned clockwise, to stand upright
    kind: FigureKind
    kind_reason: str = ""
    language: Language = "en"
    genre: Genre | None = None
    quality: Quality | None = None
    citations: tuple[Snippet, ...] = ()  # the paragraphs that cite it


class Document(Record):
    format: Literal[1] = 1
    source: str
    sha256: str
    reader: str
    pages: int
    reason: str | None = None  # why there are no figures, where there are none
    figures: tuple[Figure, ...] = ()
