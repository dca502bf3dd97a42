"""A Celery worker that takes one step at a time. The step itself uses the machine's cores."""

import logging
import os
import socket
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from celery.exceptions import Reject
from celery.worker import state
from dagster_celery.make_app import make_app
from redis import Redis, RedisError

from figtrace.cluster.roster import Worker, on_roster
from figtrace.cluster.servers import connect_redis
from figtrace.cluster.tickets import Ticket
from figtrace.settings.cluster import GPU_QUEUE
from figtrace.store.home import Home
from orchestration.cluster.executor import TASK, ClusterExecutor
from orchestration.cluster.step_process import StepProcess

_log = logging.getLogger("figtrace.worker")


def serve(home: Home, queues: Sequence[str]) -> int:
    """Works until it is told to stop, and gives an exit status."""
    cluster, name = home.settings.cluster, f"{os.getpid()}@{socket.gethostname()}"
    server, process = connect_redis(cluster), StepProcess(name)
    app = make_app(ClusterExecutor(cluster).app_args())
    _define_task(app, server, cluster.silence_seconds, name, process)
    _log.setLevel(logging.INFO)
    celery = app.Worker(
        hostname=name,
        queues=list(queues),
        pool_cls="solo",
        concurrency=1,
        loglevel="WARNING",
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        ready_callback=lambda _: _log.info(
            "The worker %s takes steps for %s from %s.", name, home.path, " and ".join(queues)
        ),
    )
    listed = Worker(name=name, queues=[*queues], home=str(home.path), version=version("figtrace"))
    try:
        with on_roster(server, listed, cluster.silence_seconds):
            celery.start()
    finally:
        process.stop()
    return 0 if state.should_stop is not None else celery.exitcode or 0  # Ctrl-C is no failure


def _define_task(app: Any, server: Redis, silence: int, name: str, process: StepProcess) -> None:
    @app.task(name=TASK, shared=False, ignore_result=True)
    def run_step(ticket_id: str, title: str, queue: str, arguments: list[Any]) -> None:
        ticket = Ticket(server, silence, ticket_id)
        try:
            if not ticket.take(name):
                return
        except RedisError as error:  # a task that failed would be dropped, with its run waiting
            raise Reject(error, requeue=True) from error
        _log.info("Running %s.", title)
        # Celery sets `should_terminate` at a second Ctrl-C.
        outcome = process.run(arguments, lambda: ticket.keep() and state.should_terminate is None)
        ticket.hand_in(outcome)
        if queue == GPU_QUEUE:
            process.stop()  # nothing less gives the GPU's memory back
