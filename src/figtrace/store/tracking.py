"""Recording runs in MLflow: the home's database, or whichever the settings name."""

import logging
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from figtrace.store.home import Home

if TYPE_CHECKING:
    from mlflow import MlflowClient

# Without it, MLflow's UI opens on its pages for language-model applications.
_KIND = {"mlflow.experimentKind": "custom_model_development"}


@dataclass(frozen=True)
class TrackedRun:
    client: "MlflowClient"
    id: str

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        """In one batch, since each alone would be a transaction."""
        from mlflow.entities import Metric

        now = round(time.time() * 1000)
        batch = [Metric(name, value, now, step) for name, value in metrics.items()]
        self.client.log_batch(self.id, batch)

    def log_file(self, path: Path) -> None:
        self.client.log_artifact(self.id, str(path))


def tracking_uri(home: Home) -> str:
    """It may hold a password, so it is never shown."""
    if server := home.settings.mlflow.server:
        # MLflow repeats a server's address in its errors, so the password goes beside it.
        address = urlsplit(home.settings.mlflow.chosen_uri or "")
        if address.password:
            os.environ["MLFLOW_TRACKING_USERNAME"] = unquote(address.username or "")
            os.environ["MLFLOW_TRACKING_PASSWORD"] = unquote(address.password)
        return server
    chosen = home.settings.mlflow.chosen_uri or home.settings.cluster.mlflow_uri()
    return chosen or f"sqlite:///{home.path / 'mlflow.db'}"


def mlflow_client(home: Home) -> "MlflowClient":
    from mlflow import MlflowClient

    logging.getLogger("mlflow").setLevel(logging.WARNING)
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    with home.lock("mlflow"):  # the first to arrive makes the tables
        return MlflowClient(tracking_uri(home), tracking_uri(home))


@contextmanager
def tracked_run(
    home: Home, experiment: str, parameters: Mapping[str, object], tags: Mapping[str, str]
) -> Iterator[TrackedRun]:
    """A run that ends as finished or, where the block raises, as failed."""
    client = mlflow_client(home)
    # A tracking server keeps the files where it likes.
    files = (home.path / "mlflow-files" / experiment).as_uri()
    location = None if home.settings.mlflow.server else files
    with home.lock("mlflow"):
        found = client.get_experiment_by_name(experiment)
        number = (
            found.experiment_id if found else client.create_experiment(experiment, location, _KIND)
        )
        if found and found.lifecycle_stage == "deleted":  # MLflow takes no run into such a one
            client.restore_experiment(number)
    run = TrackedRun(client, client.create_run(number, tags=dict(tags)).info.run_id)
    status = "FAILED"
    try:
        for name, value in parameters.items():
            client.log_param(run.id, name, value)
        yield run
        status = "FINISHED"
    finally:
        client.set_terminated(run.id, status)
