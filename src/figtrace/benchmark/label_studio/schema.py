"""The parts of a Label Studio export that are read. All else in it is passed over."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from figtrace.diagram import Record


def _listed(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    """A tool that passed the file on may have written 7 as 7.0."""
    return str(value).removesuffix(".0") if isinstance(value, int | float) else value


Id = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Measure = Annotated[float, Field(gt=-1e6, lt=1e6)]  # beyond any picture, and short of overflow
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]


class Value(Record):
    x: Measure | None = None
    y: Measure | None = None
    width: Measure | None = None
    height: Measure | None = None
    rotation: float | None = None
    start: float | str | None = None  # of a span of text
    text: Texts = ()
    choices: Texts = ()
    labels: Texts = ()
    rectanglelabels: Texts = ()
    keypointlabels: Texts = ()
    polygonlabels: Texts = ()
    ellipselabels: Texts = ()
    brushlabels: Texts = ()

    @property
    def names(self) -> list[str]:
        """The region's labels, whatever its tool."""
        drawn = *self.keypointlabels, *self.polygonlabels, *self.ellipselabels, *self.brushlabels
        return [*self.labels, *self.rectanglelabels, *drawn]


class Result(Record):
    type: str
    id: Id | None = None
    from_name: str = ""
    to_name: str | None = None
    item_index: int | None = None  # which of several pictures
    value: Value = Value()
    original_width: float | None = Field(None, ge=0, lt=1e6)
    original_height: float | None = Field(None, ge=0, lt=1e6)
    image_rotation: float | None = None
    from_id: Id | None = None
    to_id: Id | None = None
    direction: Literal["right", "left", "bi"] | None = None
    labels: Texts = ()

    @model_validator(mode="after")
    def _has_its_place(self) -> Self:
        place = self.value.x, self.value.y, self.value.width, self.value.height
        if self.type in ("rectangle", "rectanglelabels") and None in place:
            raise ValueError(f"the rectangle {self.id} lacks one of x, y, width and height")
        return self


class User(Record):
    id: Id | None = None
    email: str | None = None


class Annotation(Record):
    id: Id | None = None
    unique_id: str | None = None
    completed_by: User | Id | None = None
    was_cancelled: bool | None = False
    ground_truth: bool | None = False
    created_at: Moment | None = None
    updated_at: Moment | None = None
    result: Annotated[list[Result], BeforeValidator(_listed)]

    @property
    def annotator(self) -> str | None:
        who = self.completed_by
        return (who.email or who.id) if isinstance(who, User) else who

    @property
    def uid(self) -> str | None:
        """The same in every export. Ids alone repeat between two Label Studios."""
        who = self.completed_by
        own = self.unique_id or (self.created_at and f"{self.id} {self.created_at}")
        return f"{(who.id or who.email) if isinstance(who, User) else who} {own}" if own else None


class Task(Record):
    id: Id | None = None
    data: dict[str, Any] = Field(default_factory=dict)
    annotations: Annotated[tuple[Annotation, ...], BeforeValidator(_listed)] = ()
