"""Gold as it is stored: a folder with one JSON file and one picture for each diagram."""

from typing import Literal

from pydantic import ConfigDict, Field

from figtrace.diagram.context import FigureContext
from figtrace.diagram.diagram import Diagram
from figtrace.diagram.document import Genre, Language
from figtrace.diagram.nodes import Record

GOLD_FORMAT = 1
Category = Literal["Q1", "Q2", "Q3", "Q4"]
Labels = Literal["generated", "simulated", "model-labelled", "annotated"]  # the last: by people


class Question(Record):
    category: Category
    question: str = Field(pattern=r"\S")
    answer: str = Field(pattern=r"\S")
    # What it was verified by, without which it would fail when its gold is imported again.
    evidence: str = ""
    module: str = ""


class Provenance(Record):
    """How annotations became gold. Annotators' names may be e-mail addresses."""

    method: Literal["single", "agreed", "adjudicated"]
    annotators: tuple[str, ...] = ()
    blind: bool = False  # none of them was shown a reader's suggestions
    adjudicator: str | None = None
    decided_at: str | None = None  # ISO 8601, where the adjudicator's file tells
    disagreements: int = 0  # between the annotators
    originals: tuple[str, ...] = ()  # the SHA-256 of each imported file that it rests on


class GoldDiagram(Record):
    """The file's stem is the diagram's id."""

    # A misspelt field would otherwise leave its layer unscored without a word.
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    labels: Labels
    picture: str  # relative to the file; the diagram's boxes are in its pixels
    figure_id: str | None = None  # where it is a figure of a paper
    paper_id: str | None = None
    language: Language = "en"
    genre: Genre | None = None
    context: FigureContext = FigureContext()
    diagram: Diagram  # with no entities, only its structure is scored
    questions: tuple[Question, ...] = ()
    provenance: Provenance | None = None
