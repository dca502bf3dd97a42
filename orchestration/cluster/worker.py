"""A Celery worker that takes one step at a time. The step itself uses the machine's cores."""

import logging
import os
import signal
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
    server, process = connect_redis(cluster), StepProcess(name, home.path)
    app = make_app(ClusterExecutor(cluster).app_args())
    _define_task(app, server, cluster.silence_seconds, name, process)
    _log.setLevel(logging.INFO)

    def ready(_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
            signal.signal(number, _stop)
        _log.info(
            "The worker %s takes steps for %s from %s.", name, home.path, " and ".join(queues)
        )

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
        ready_callback=ready,
    )
    listed = Worker(name=name, queues=[*queues], home=str(home.path), version=version("figtrace"))
    try:
        with on_roster(server, listed, cluster.silence_seconds):
            celery.start()
    finally:
        process.stop()
    return celery.exitcode or 0


def _stop(*_: object) -> None:
    """In place of Celery's handlers, which cannot end a step in the pool `solo`."""
    if state.should_stop is None:
        state.should_stop = 0  # the exit status
        _log.info("Stopping after any current step. Ctrl-C again hands it back.")
    else:
        state.should_terminate = 0


def _define_task(app: Any, server: Redis, silence: int, name: str, process: StepProcess) -> None:
    @app.task(name=TASK, shared=False, ignore_result=True)
    def run_step(ticket_id: str, run_id: str, step: str, queue: str, arguments: list[Any]) -> None:
        ticket = Ticket(server, silence, ticket_id)
        try:
            if not ticket.take(name):
                return
        except RedisError as error:  # a task that failed would be dropped, with its run waiting
            raise Reject(error, requeue=True) from error
        _log.info("Running %s of the run %s.", step, run_id)
        outcome = process.run(
            run_id, arguments, lambda: ticket.keep() and state.should_terminate is None
        )
        ticket.hand_in(outcome)
        if queue == GPU_QUEUE:
            process.stop()  # nothing less gives the GPU's memory back
