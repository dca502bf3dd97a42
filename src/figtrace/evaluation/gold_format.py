"""Gold as it is stored: a folder with one JSON file and one picture for each diagram."""

from typing import Literal

from pydantic import ConfigDict, Field

from figtrace.diagram import Diagram, FigureContext, Genre, Language, Record

GOLD_FORMAT = 1
Category = Literal["Q1", "Q2", "Q3", "Q4"]


class Question(Record):
    category: Category
    question: str = Field(pattern=r"\S")
    answer: str = Field(pattern=r"\S")


class GoldDiagram(Record):
    """The file's stem is the diagram's id."""

    # A misspelt field would otherwise leave its layer unscored without a word.
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    labels: Literal["generated", "model-labelled", "annotated"]  # the last means by people
    picture: str  # relative to the file; the diagram's boxes are in its pixels
    language: Language = "en"
    genre: Genre | None = None
    context: FigureContext = FigureContext()
    diagram: Diagram  # with no entities, only its structure is scored
    questions: tuple[Question, ...] = ()
