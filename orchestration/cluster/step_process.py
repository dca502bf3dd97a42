"""The process in which a worker runs steps, so that it can stop one, and outlives a crash.

It is kept from step to step, as are its parsers, because starting takes seconds.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from figtrace.cluster.tickets import Outcome

POLL_SECONDS = 0.5


class StepProcess:
    def __init__(self, worker: str) -> None:
        self._worker = worker
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, arguments: list[Any], go_on: Callable[[], bool]) -> Outcome:
        """Asks `go_on` twice a second, and ends the step where it says no."""
        process, pipe = self._started()
        with suppress(EOFError, OSError):
            pipe.send(arguments)
            while go_on() and process.is_alive():
                if pipe.poll(POLL_SECONDS):
                    return pipe.recv()
        self.stop()
        return Outcome()

    def stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            assert process.pid
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()  # it may be too young to have a group
            process.join()
            pipe.close()

    def _started(self) -> tuple[multiprocessing.process.BaseProcess, Connection]:
        if self._running and not self._running[0].is_alive():
            self.stop()
        if not self._running:
            ours, theirs = multiprocessing.Pipe()
            spawning = multiprocessing.get_context("spawn")
            process = spawning.Process(target=_serve, args=(theirs, self._worker))
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running


def _serve(pipe: Connection, worker: str) -> None:
    os.setpgid(0, 0)  # Ctrl-C is for the worker, which lets the step finish
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError):
        while True:
            pipe.send(_execute(pipe.recv(), worker))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.killpg(os.getpid(), signal.SIGKILL)


def _execute(arguments: list[Any], worker: str) -> Outcome:
    from celery import Celery
    from dagster_celery.tasks import create_task

    task = create_task(Celery(set_as_current=False), shared=False)
    task.push_request(hostname=worker)
    try:
        return Outcome(events=task.run(*arguments))
    except Exception as error:  # not the step's own, which is among its events
        traceback.print_exc()
        return Outcome(error=f"the worker {worker} could not run it: {error.__cause__ or error}")
