"""`figtrace ui`."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from typing import Annotated

import typer

from figtrace.cli.code_location import make_importable
from figtrace.cli.options import HomeOption
from figtrace.settings import UsageError, bundled

HOST = "127.0.0.1"
STOP_SECONDS = 30
# A shell ignores SIGINT for a background job, and Dagster would inherit that and never stop.
_DAGSTER = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "from dagster._cli import main; main()"
)
_ADVICE = "ignore:Function `dev_command` is superseded"  # by `dg`, which is another package
# On a busy machine a run can take longer to start than the minute that Dagster allows.
_PATIENCE = {"DAGSTER_GRPC_TIMEOUT_SECONDS": "600"}


def ui(
    home: HomeOption = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port.")] = 3000,
) -> None:
    """Serve the Dagster UI, with its daemon, on this machine only. Ctrl-C stops it."""
    from figtrace.store.home import Home

    make_importable()
    from orchestration.instance import instance_folder

    _refuse_busy_port(port)
    opened = Home.create(home)
    folder = instance_folder(opened)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    workspace = bundled("workspace.yaml")
    options = ["--host", HOST, "--port", str(port), "--log-level", "warning"]
    dagster = subprocess.Popen(
        [sys.executable, "-W", _ADVICE, "-c", _DAGSTER, "dev", "-w", workspace, *options],
        cwd=workspace.parent,  # Dagster looks for the code location from here
        env=_PATIENCE
        | os.environ
        | {"FIGTRACE_HOME": str(opened.path), "DAGSTER_HOME": str(folder)},
    )
    try:
        while dagster.poll() is None and not _answers(port):
            with suppress(subprocess.TimeoutExpired):
                dagster.wait(0.5)
        if dagster.poll() is None:
            print(f"The Dagster UI for {opened.path} is at http://{HOST}:{port}", flush=True)
        status = dagster.wait()
    except KeyboardInterrupt:
        _stop(dagster)
        return
    raise typer.Exit(1 if status else 0)


def _refuse_busy_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UsageError(
            f"port {port} is in use or not allowed; give another with --port"
        ) from error


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _stop(dagster: "subprocess.Popen[bytes]") -> None:
    """Asks Dagster to stop, then ends whichever of its processes have not."""
    import psutil

    family = []
    with suppress(psutil.Error):
        parent = psutil.Process(dagster.pid)
        family = [parent, *parent.children(recursive=True)]
    dagster.terminate()
    with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait
        psutil.wait_procs(family, timeout=STOP_SECONDS)
    for process in family:
        with suppress(psutil.Error):
            process.kill()
