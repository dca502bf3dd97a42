"""`figtrace worker`."""

from typing import Annotated

import typer

from figtrace.cli.code_location import make_importable
from figtrace.cli.options import HomeOption
from figtrace.settings import UsageError
from figtrace.settings.cluster import CPU_QUEUE, GPU_QUEUE

QUEUES = (CPU_QUEUE, GPU_QUEUE)


def worker(
    home: HomeOption = None,
    queue: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="cpu, or gpu for training. May be repeated.  [default: both]"
        ),
    ] = None,
) -> None:
    """Work for a home's cluster: take its runs' steps from Redis, one at a time.

    Start one on each machine. Ctrl-C lets the current step finish, and a second hands it back.
    """
    from figtrace.cluster.servers import require_servers
    from figtrace.store.home import Home

    if unknown := [name for name in queue or [] if name not in QUEUES]:
        raise UsageError(f"--queue {unknown[0]}: no such queue; the queues are cpu and gpu")
    opened = Home.open(home)
    if not opened.settings.cluster.enabled:
        raise UsageError(
            f"{opened.path} is not a cluster's home: give --home, or set enabled = true under "
            "[cluster] in its figtrace.toml"
        )
    require_servers(opened.settings.cluster)
    make_importable()
    from orchestration.cluster.worker import serve

    raise typer.Exit(serve(opened, [name for name in QUEUES if name in (queue or QUEUES)]))
