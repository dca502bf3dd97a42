"""Recording runs in the home's MLflow database."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from figtrace.store.home import Home

if TYPE_CHECKING:
    from mlflow import MlflowClient


@dataclass(frozen=True)
class TrackedRun:
    client: "MlflowClient"
    id: str

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        for name, value in metrics.items():
            self.client.log_metric(self.id, name, value, step=step)

    def log_file(self, path: Path) -> None:
        self.client.log_artifact(self.id, str(path))


def tracking_uri(home: Home) -> str:
    return f"sqlite:///{home.path / 'mlflow.db'}"


@contextmanager
def tracked_run(
    home: Home, experiment: str, parameters: Mapping[str, object], tags: Mapping[str, str]
) -> Iterator[TrackedRun]:
    """A run that ends as finished or, where the block raises, as failed."""
    from mlflow import MlflowClient

    logging.getLogger("mlflow.store.db.utils").setLevel(logging.WARNING)
    with home.lock("mlflow"):  # the first to arrive makes the tables
        client = MlflowClient(tracking_uri(home))
        found = client.get_experiment_by_name(experiment)
        files = (home.path / "mlflow-files" / experiment).as_uri()
        number = found.experiment_id if found else client.create_experiment(experiment, files)
    run = TrackedRun(client, client.create_run(number, tags=dict(tags)).info.run_id)
    status = "FAILED"
    try:
        for name, value in parameters.items():
            client.log_param(run.id, name, value)
        yield run
        status = "FINISHED"
    finally:
        client.set_terminated(run.id, status)
