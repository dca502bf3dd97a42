"""What a finished training leaves beside its model: `outcome.json`."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from figtrace.diagram import Record
from figtrace.models.scores import Scores
from figtrace.settings import UsageError
from figtrace.settings.training import Kind, Recipe

OUTCOME, MODEL = "outcome.json", "model"
ModelName = Literal["text", "image", "graph", "reader"]


class Job(Record):
    kind: Kind
    recipe: Recipe
    fingerprint: str  # of the data set


class Check(Record):
    """A point of the training curves."""

    step: int
    steps: int  # the most that there can be
    loss: float  # the mean since the check before
    accuracy: float  # on the validation sample


class Outcome(Record):
    format: Literal[1] = 1
    name: ModelName
    fingerprint: str
    recipe: Recipe | None = None  # the reader is not trained on the data set
    checks: tuple[Check, ...] = ()
    questions_seen: int = 0
    seconds: float = 0.0  # of training
    device: str = "cpu"
    parameters: int = 0
    validation_charts: int  # the first so many of the split; champions are compared on them
    validation: Scores
    test: Scores


def read_outcome(folder: Path) -> Outcome:
    file = folder / OUTCOME
    try:
        return Outcome.model_validate_json(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{folder}: holds no finished training: it has no {OUTCOME}") from error
    except ValidationError as error:
        raise UsageError(f"{file}: is damaged, or of a later format") from error
