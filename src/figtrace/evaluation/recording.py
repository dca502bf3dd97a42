"""Results into MLflow, which keeps every evaluation, and DuckDB, which has each gold's latest."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from figtrace.evaluation.gold import GoldSet
from figtrace.evaluation.intervals import Estimate
from figtrace.evaluation.results import Results
from figtrace.evaluation.rows import rows_of
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables
from figtrace.store.keys import key_of
from figtrace.store.publish import Published, publish
from figtrace.store.tracking import TrackedRun, tracked_run
from figtrace.vision.usage import Usage

EXPERIMENT = "evaluation"
_PARAMETERS = {"gold", "fingerprint", "labels", "diagrams", "min_overlap", "resamples", "seed"}


def record(home: Home, gold: GoldSet, results: Results) -> Published:
    run = _track(home, results)
    # The name becomes a folder's, so it holds none of the user's text.
    keep_tables(home, f"{EXPERIMENT}-{key_of(gold.name)}", rows_of(gold, results, run))
    return publish(home)


def _track(home: Home, results: Results) -> str:
    """A run for Table 2, with one below it for each reader, so that MLflow can compare them."""
    shared, ablation = results.model_dump(include=_PARAMETERS), results.ablation
    parameters = shared | {
        "answerer": ablation.answerer,
        "graphs": ablation.reader,
        "bleu_signatures": " ".join(results.bleu_signatures),
    }
    tags = {"mlflow.runName": results.gold, "labels": results.labels}
    with tracked_run(home, EXPERIMENT, parameters, tags) as run:
        scores = {
            f"{result.setting.name}/{metric}/{category}": score
            for result in ablation.settings
            for metric, by_category in result.scores.items()
            for category, score in by_category.items()
        }
        _log(run, scores, ablation.usage)
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "results.json")).write_text(results.model_dump_json(), "utf-8")
            run.log_file(file)
        for result in results.readers:
            below = tags | {"mlflow.runName": result.reader, "mlflow.parentRunId": run.id}
            with tracked_run(home, EXPERIMENT, shared | {"reader": result.version}, below) as own:
                _log(own, result.scores, result.usage)
    return run.id


def _log(run: TrackedRun, scores: Mapping[str, Estimate], usage: Usage) -> None:
    spent = {f"usage/{name}": count for name, count in usage if usage}
    run.log_metrics(dict(_figures(scores)) | spent)


def _figures(scores: Mapping[str, Estimate]) -> Iterator[tuple[str, float]]:
    for name, score in scores.items():
        for ending, value in (("", score.value), ("_low", score.low), ("_high", score.high)):
            if value is not None:
                yield name + ending, value
