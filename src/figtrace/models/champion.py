"""The alias `champion`, which moves only to a version that beats it on the same questions."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities.model_registry import ModelVersion

from figtrace.models.examples import COLUMNS, Example, Split
from figtrace.models.frames import frame_of
from figtrace.models.outcome import Outcome
from figtrace.models.scores import OVERALL, score
from figtrace.settings.passwords import without_passwords

CHAMPION = "champion"
_ADDRESSES = ("MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI")
# In a process of its own, so that the holder runs on the code that it was saved with.
_PREDICT = """
import sys, mlflow, pandas
model = mlflow.pyfunc.load_model(sys.argv[1])
model.predict(pandas.read_parquet(sys.argv[2]))["answer"].to_json(sys.argv[3], orient="values")
"""


class HolderFailed(RuntimeError):
    """The champion could not be run, so nothing is known to beat it."""


def accuracy_tag(outcome: Outcome) -> str:
    """A version keeps its accuracy on each set of validation questions under that set's name."""
    return f"validation_accuracy.{outcome.fingerprint}.{outcome.validation[OVERALL].questions}"


def holder_of(client: MlflowClient, name: str) -> ModelVersion | None:
    held = client.get_registered_model(name).aliases.get(CHAMPION)
    return client.get_model_version(name, str(held)) if held else None


def challenge(client: MlflowClient, challenger: ModelVersion, outcome: Outcome, data: Path) -> str:
    """Moves the alias where that is earned, and says what happened."""
    name, accuracy = challenger.name, outcome.validation[OVERALL].accuracy
    holder = holder_of(client, name)
    if holder is None:
        verdict = "champion, as the first"
    else:
        try:
            best = _accuracy(client, holder, outcome, data)
        except HolderFailed as error:
            return f"not champion: version {holder.version} could not be compared: {error}"
        comparison = f"{accuracy:.2%} against {best:.2%} for version {holder.version}"
        if accuracy <= best:
            return f"not champion: {comparison}"
        verdict = f"champion: {comparison}"
    client.set_registered_model_alias(name, CHAMPION, challenger.version)
    return verdict


def _accuracy(client: MlflowClient, holder: ModelVersion, outcome: Outcome, data: Path) -> float:
    tag = accuracy_tag(outcome)
    if tag in holder.tags:
        return float(holder.tags[tag])
    split = Split(data, "validation", COLUMNS[outcome.name])
    examples = list(split.first(outcome.validation_charts))
    answers = _answers(client, holder, examples)
    accuracy = score(zip(examples, answers, [0.0] * len(examples), strict=True))[OVERALL].accuracy
    client.set_model_version_tag(holder.name, holder.version, tag, repr(accuracy))
    return accuracy


def _answers(client: MlflowClient, holder: ModelVersion, examples: Sequence[Example]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        asked, answered = Path(folder, "questions.parquet"), Path(folder, "answers.json")
        frame_of(examples).to_parquet(asked)
        uri = f"models:/{holder.name}/{holder.version}"
        ended = subprocess.run(
            [sys.executable, "-c", _PREDICT, uri, asked, answered],
            env=os.environ | dict.fromkeys(_ADDRESSES, client.tracking_uri),
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
        if ended.returncode:
            last_words = without_passwords(ended.stderr.strip().rpartition("\n")[2])
            raise HolderFailed(last_words or "it was killed")
        return list(json.loads(answered.read_bytes()))
