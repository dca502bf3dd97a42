"""One annotator's work on one picture, as it was drawn: unchecked, and free of any reader's ids."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from figtrace.diagram import Box, Point


class Mention(NamedTuple):
    text: str
    type: str


@dataclass(frozen=True)
class Mark:
    """A region. Only other labelling configs have ones without a box, such as key points."""

    id: str
    type: str
    box: Box | None
    corners: tuple[Point, ...] = ()  # of a rotated rectangle, which `box` is then around
    text: str = ""
    shape: str | None = None
    description: str = ""
    snippets: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()  # a drawn relation means the first

    @property
    def place(self) -> Box:
        assert self.box is not None, "only marks with a box have a place"
        return self.box

    @property
    def name(self) -> str:
        """Enough for an annotator to find it."""
        text = f" {self.text!r}" if self.text else ""
        at = f" at ({self.box.left:.0f}, {self.box.top:.0f})" if self.box else ""
        return f"{self.type or 'region'}{text}{at}"


class Wire(NamedTuple):
    """A drawn arrow or line between two marks."""

    source: str
    target: str
    directed: bool = True
    connector: str | None = None


class Claim(NamedTuple):
    """A relation between two mentions, each on its mark."""

    head_mark: str
    head: str
    label: str
    tail_mark: str
    tail: str
    evidence: tuple[str, ...] = ()  # none stands for the two mentions themselves


class QaPair(NamedTuple):
    category: str
    question: str
    answer: str
    evidence: str = ""
    module: str = ""


class Fault(NamedTuple):
    rule: str  # tree, containment, type, connector, evidence, format or question
    message: str
    region: str | None = None  # its id in the annotator's file


@dataclass(frozen=True)
class Markup:
    width: float
    height: float
    marks: tuple[Mark, ...] = ()
    wires: tuple[Wire, ...] = ()
    claims: tuple[Claim, ...] = ()
    questions: tuple[QaPair, ...] = ()
    faults: tuple[Fault, ...] = ()  # what could not be read

    @property
    def boxed(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.box is not None]

    def resized(self, width: float, height: float) -> "Markup":
        if (width, height) == (self.width, self.height):
            return self

        def moved(x: float, y: float) -> Point:
            return x * width / self.width, y * height / self.height

        marks = tuple(
            replace(
                mark,
                box=mark.box and Box(*moved(*mark.box[:2]), *moved(*mark.box[2:])),
                corners=tuple(moved(*corner) for corner in mark.corners),
            )
            for mark in self.marks
        )
        return replace(self, width=width, height=height, marks=marks)


def fault_of(mark: Mark, rule: str, cause: str) -> Fault:
    return Fault(rule, f"{mark.name} {cause}", mark.id)
