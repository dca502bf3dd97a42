"""`python -m orchestration.cluster.prepare`: readies `FIGTRACE_HOME` before the services start.

Dagster's own commands need the instance's folder, and each service would race to make the tables.
"""

import sys

import dagster as dg

from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.tracking import mlflow_client
from orchestration.instance import instance_folder


def prepare(home: Home) -> None:
    if not home.settings.cluster.enabled:
        raise UsageError(f"{home.path / 'figtrace.toml'}: set enabled = true under [cluster]")
    dg.DagsterInstance.from_config(str(instance_folder(home))).dispose()
    mlflow_client(home)


if __name__ == "__main__":
    try:
        prepare(Home.create())
    except UsageError as error:
        sys.exit(f"error: {error}")
