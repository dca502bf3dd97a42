"""Making each of the four models in a home, as a run in MLflow. None is made twice."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from figtrace.models.examples import IMAGE_COLUMNS, Split, fingerprint
from figtrace.models.launching import run_training
from figtrace.models.outcome import MODEL, OUTCOME, Check, Job, ModelName, Outcome, read_outcome
from figtrace.models.registry import FINGERPRINT, KEY, Registered, find, register, registered_name
from figtrace.models.scores import score
from figtrace.settings import UsageError
from figtrace.settings.training import Kind
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256, key_of
from figtrace.store.tracking import TrackedRun, tracked_run

EXPERIMENT = "flowchartqa"
# Raise this whenever a recipe comes to give another model, so that it is trained again.
TRAINING_VERSION = 1

Say = Callable[[str], None]


def make_model(
    home: Home, name: ModelName, data: Path, say: Say, dagster_run: str | None = None
) -> Registered:
    """A training that was cut short goes on from its checkpoint."""
    if name == "reader":
        return _score_reader(home, data, dagster_run)
    return _train(home, name, data, say, dagster_run)


def adopt(home: Home, folder: Path, data: Path) -> Registered:
    """Registers a baseline that `python -m figtrace.models.baselines` trained elsewhere."""
    outcome = read_outcome(folder)
    if outcome.fingerprint != fingerprint(data):
        raise UsageError(f"{folder}: was not trained on {data}; name its data set with --data")
    if not outcome.recipe or not list((folder / MODEL).glob("*.safetensors")):
        raise UsageError(f"{folder / MODEL}: holds no baseline")
    key = key_of([file_sha256(file) for file in sorted((folder / MODEL).iterdir())])
    if not find(home, outcome.name, KEY, key):
        with _run(home, outcome.name, dict(outcome.recipe), data, None) as run:
            _log_curves(run, outcome.checks)
            register(home, run, outcome, key, folder / MODEL, data)
    return _registered(home, outcome.name, key)


def _train(home: Home, kind: Kind, data: Path, say: Say, dagster_run: str | None) -> Registered:
    settings = home.settings.training
    recipe = settings.recipe(home.settings.profile, kind)
    job = Job(kind=kind, recipe=recipe, fingerprint=fingerprint(data))
    key = key_of(TRAINING_VERSION, job.model_dump())
    folder = home.path / "models" / kind / key
    with home.lock(f"train-{key}"):
        if found := find(home, kind, KEY, key):
            return found
        with _run(home, kind, dict(recipe), data, dagster_run) as run:
            logged = []

            def report(check: Check) -> None:
                _log_curves(run, (check,))
                logged.append(check)
                figures = f"loss {check.loss:.3f}, validation accuracy {check.accuracy:.1%}"
                say(f"{registered_name(kind)}: step {check.step:,} of {check.steps:,}: {figures}")

            if not (folder / OUTCOME).exists():
                run_training(job, data, folder, settings, report)
            outcome = read_outcome(folder)
            _log_curves(run, tuple(check for check in outcome.checks if check not in logged))
            register(home, run, outcome, key, folder / MODEL, data)
    return _registered(home, kind, key)


def _score_reader(home: Home, data: Path, dagster_run: str | None) -> Registered:
    from figtrace.models.reader import answer_by_reading
    from figtrace.reading import READER

    charts = home.settings.training.reader_charts_for(home.settings.profile)
    key = key_of(READER, version("figtrace"), fingerprint(data), charts)
    if found := find(home, "reader", KEY, key):
        return found
    splits = [Split(data, name, IMAGE_COLUMNS) for name in ("validation", "test")]
    with _run(home, "reader", {"reader": READER, "charts": charts}, data, dagster_run) as run:
        workers = home.settings.workers
        validation, test = (score(answer_by_reading(one.first(charts), workers)) for one in splits)
        outcome = Outcome(
            name="reader",
            fingerprint=fingerprint(data),
            validation_charts=charts,
            validation=validation,
            test=test,
        )
        register(home, run, outcome, key, None, data)
    return _registered(home, "reader", key)


@contextmanager
def _run(
    home: Home, name: ModelName, parameters: Mapping[str, Any], data: Path, dagster_run: str | None
) -> Iterator[TrackedRun]:
    tags = {"mlflow.runName": registered_name(name), "figtrace.version": version("figtrace")}
    if dagster_run:
        dagster = home.settings.mlflow.dagster_ui
        url, asset = f"{dagster}/runs/{dagster_run}", f"{dagster}/assets/{name}_model"
        note = f"Made by [this Dagster run]({url}) of [{name}_model]({asset})."
        tags |= {"dagster_run": dagster_run, "dagster_url": url, "mlflow.note.content": note}
    with tracked_run(home, EXPERIMENT, {**parameters, FINGERPRINT: fingerprint(data)}, tags) as run:
        yield run


def _log_curves(run: TrackedRun, checks: tuple[Check, ...]) -> None:
    for check in checks:
        run.log_metrics({"loss": check.loss, "validation_accuracy": check.accuracy}, check.step)


def _registered(home: Home, name: ModelName, key: str) -> Registered:
    found = find(home, name, KEY, key)
    assert found
    return found
