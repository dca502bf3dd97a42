"""`figtrace ui`."""

import os
import signal
import subprocess
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.code_location import make_importable
from figtrace.cli.console import complain
from figtrace.cli.options import HomeOption
from figtrace.cli.servers import HOST, Server, comes_up, free_port, refuse_busy_port, stop
from figtrace.settings import bundled
from figtrace.settings.mlflow import DAGSTER_URL, MLFLOW_URL

if TYPE_CHECKING:
    from figtrace.store.home import Home

# A shell ignores SIGINT for a background job, and Dagster would inherit that and never stop.
_DAGSTER = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "from dagster._cli import main; main()"
)
_ADVICE = "ignore:Function `dev_command` is superseded"  # by `dg`, which is another package
# On a busy machine a run can take longer to start than the minute that Dagster allows.
_PATIENCE = {"DAGSTER_GRPC_TIMEOUT_SECONDS": "600"}
# MLflow would start several more processes for jobs that figtrace never gives it.
_NO_JOBS = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}


def ui(
    home: HomeOption = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="Dagster's.")] = 3000,
    mlflow_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help="MLflow's.  [default: the next one]"),
    ] = None,
) -> None:
    """Serve the Dagster UI with its daemon, and MLflow's, on this machine only, until Ctrl-C."""
    from figtrace.store.home import Home

    refuse_busy_port(port, "--port")
    if mlflow_port:
        refuse_busy_port(mlflow_port, "--mlflow-port")
    opened = Home.create(home)
    second = mlflow_port or free_port(port + 1) or free_port() or 0
    urls = {DAGSTER_URL: f"http://{HOST}:{port}", MLFLOW_URL: f"http://{HOST}:{second}"}
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    servers = [dagster := _start_dagster(opened, port, urls)]
    try:
        if not (elsewhere := opened.settings.mlflow.server):
            servers.append(_start_mlflow(opened, second))
        if comes_up(dagster, port):
            print(f"The Dagster UI for {opened.path} is at {urls[DAGSTER_URL]}", flush=True)
            if elsewhere or comes_up(servers[-1], second):
                print(f"The MLflow UI is at {elsewhere or urls[MLFLOW_URL]}", flush=True)
            else:
                complain(f"The MLflow UI did not start: see {opened.path / 'mlflow-ui.log'}")
        raise typer.Exit(1 if dagster.wait() else 0)
    except KeyboardInterrupt:
        return
    finally:
        stop(servers)


def _start_dagster(home: "Home", port: int, urls: dict[str, str]) -> Server:
    make_importable()
    from orchestration.instance import instance_folder

    workspace = bundled("workspace.yaml")
    options = ["--host", HOST, "--port", str(port), "--log-level", "warning"]
    places = {"FIGTRACE_HOME": str(home.path), "DAGSTER_HOME": str(instance_folder(home))}
    return subprocess.Popen(
        [sys.executable, "-W", _ADVICE, "-c", _DAGSTER, "dev", "-w", workspace, *options],
        cwd=workspace.parent,  # Dagster looks for the code location from here
        env=_PATIENCE | urls | os.environ | places,
    )


def _start_mlflow(home: "Home", port: int) -> Server:
    from figtrace.store.tracking import mlflow_client, tracking_uri

    mlflow_client(home)  # makes the tables under the lock, since a run may start at any moment
    files = (home.path / "mlflow-files").as_uri()
    options = ["--host", HOST, "--port", str(port), "--workers", "1", "--no-serve-artifacts"]
    with (home.path / "mlflow-ui.log").open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-m", "mlflow", "server", *options, "--default-artifact-root", files],
            cwd=home.path,
            env=_NO_JOBS | os.environ | {"MLFLOW_BACKEND_STORE_URI": tracking_uri(home)},
            stdout=log,
            stderr=log,
        )
