"""Starting, awaiting and stopping the servers behind `figtrace ui`."""

import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from figtrace.settings import UsageError

HOST = "127.0.0.1"
STOP_SECONDS = 30

Server = subprocess.Popen[bytes]


def free_port(port: int = 0) -> int | None:
    """The port if it can be had; for 0, any that can."""
    try:
        with socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError):
        return None


def refuse_busy_port(port: int, option: str) -> None:
    if not free_port(port):
        raise UsageError(f"port {port} is in use or not allowed; give another with {option}")


def comes_up(server: Server, port: int) -> bool:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return True
        with suppress(subprocess.TimeoutExpired):
            server.wait(0.5)
    return False


def stop(servers: Sequence[Server]) -> None:
    """Asks them to stop, then ends whichever of their processes have not."""
    import psutil

    family = []
    for server in servers:
        if server.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(server.pid)
                family += [parent, *parent.children(recursive=True)]
            server.terminate()
    with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait
        psutil.wait_procs(family, timeout=STOP_SECONDS)
    for process in family:
        with suppress(psutil.Error):
            process.kill()
