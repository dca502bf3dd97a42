"""The process in which a worker runs steps, so that it can stop one, and outlives a crash.

It is kept for all the steps of a run, as are its parsers, because starting takes seconds.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from figtrace.cluster.tickets import Outcome
from figtrace.settings import bundled

POLL_SECONDS = 0.5


class StepProcess:
    def __init__(self, worker: str, home: Path) -> None:
        self._worker, self._home, self._run_id = worker, home, ""
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, run_id: str, arguments: list[Any], go_on: Callable[[], bool]) -> Outcome:
        """Asks `go_on` twice a second, and ends the step where it says no."""
        if run_id != self._run_id:
            self.stop()  # the definitions follow the settings, and are loaded only once
        self._run_id = run_id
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
            process = spawning.Process(target=_serve, args=(theirs, self._worker, self._home))
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running


def _serve(pipe: Connection, worker: str, home: Path) -> None:
    os.setpgid(0, 0)  # Ctrl-C is for the worker, which lets the step finish
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A run of the UI's names `orchestration.code_location`, to be found from the folder ".".
    os.environ["FIGTRACE_HOME"] = str(home)
    os.chdir(bundled())
    sys.path.append(str(bundled()))  # Dagster drops the first entry while it imports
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
