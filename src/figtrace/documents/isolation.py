"""Users' files are parsed in child processes, with a deadline and a memory cap.

The children are plain subprocesses, so a caller needs no `__main__` guard. They are kept between
calls, since models load slowly, and they end when their parent does.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import psutil

from figtrace.documents.errors import BadInput
from figtrace.settings.workers import WorkerSettings

Task = TypeVar("Task")
Result = TypeVar("Result")
Heartbeat = Callable[[], None]

POLL_SECONDS = 0.05  # a runaway parser takes about 100 MB in this time
START_SECONDS = 120.0  # Python's start on a cold or busy machine is not the file's fault
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from figtrace.documents.child import serve; serve()"
)
_WAITING = object()


class _Child:
    def __init__(self) -> None:
        self.output = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `stop`)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.output,
            env=_ONE_THREAD | os.environ,
            process_group=0,  # Ctrl-C is for the parent, which then stops its children
        )
        self.reply: Any = _WAITING
        self.deadline = self.allowance = 0.0
        self.wake = threading.Event()
        self._send(sys.path)
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def start(
        self, job: Callable[..., Any], task: Any, seconds: float, wake: threading.Event
    ) -> None:
        self.reply, self.wake, self.allowance = _WAITING, wake, seconds
        self.deadline = time.monotonic() + max(seconds, START_SECONDS)
        self._send(pickle.dumps((job, task)))

    def _send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):  # `verdict` reports the death
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                finished, value = pickle.load(replies)
                self.deadline = time.monotonic() + self.allowance
                if finished:
                    self.reply = value
                    self.wake.set()

    def megabytes(self) -> float:
        try:
            return float(psutil.Process(self.process.pid).memory_info().rss) / 1e6
        except psutil.Error:
            return 0.0

    def verdict(self, limits: WorkerSettings) -> Any:
        """The job's result, a BadInput, or `_WAITING`."""
        listening = self.listener.is_alive()
        if self.reply is not _WAITING:
            return self.reply
        if not listening:
            return BadInput("crash", f"the parser crashed ({self._last_words()})")
        if time.monotonic() > self.deadline:
            limit = f"workers.max_seconds is {limits.max_seconds:g}"
            return BadInput("timeout", f"one step of parsing took too long: {limit}")
        if self.megabytes() > limits.max_memory_mb:
            limit = f"workers.max_memory_mb is {limits.max_memory_mb:,}"
            return BadInput("memory", f"parsing took too much memory: {limit}")
        return _WAITING

    def _last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        status = self.process.returncode
        self.output.seek(0)
        said = self.output.read().decode(errors="replace").strip().splitlines()[-1:]
        ending = signal.strsignal(-status) if status and status < 0 else f"exit status {status}"
        return ": ".join([str(ending), *said])

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.output.close()
        with suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()


_idle: list[_Child] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def stop_idle_children() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().stop()


def _borrow() -> _Child:
    with suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.stop()
        return child
    return _Child()


def _give_back(child: _Child, limits: WorkerSettings) -> None:
    # What one file left behind must not count against the next.
    if child.reply is _WAITING or child.megabytes() > limits.max_memory_mb / 2:
        child.stop()
    else:
        _idle.append(child)


def run_isolated(
    job: Callable[[Task, Heartbeat], Result], tasks: Iterable[Task], limits: WorkerSettings
) -> Generator[tuple[Task, Result | BadInput], None, None]:
    """Each task with its result or failure, as they finish.

    `job` is a module's function. Each call of its heartbeat starts the deadline afresh. Beside the
    job's own causes, a failure's is timeout, memory, crash, disk_full, invalid or error.
    """
    waiting, wake = iter(tasks), threading.Event()
    busy: dict[_Child, tuple[Task, bool]] = {}

    def launch(task: Task, second_try: bool) -> None:
        child = _borrow()
        busy[child] = task, second_try
        child.start(job, task, limits.max_seconds, wake)

    try:
        while True:
            for _, task in zip(range(limits.processes - len(busy)), waiting, strict=False):
                launch(task, second_try=False)
            if not busy:
                return
            wake.wait(POLL_SECONDS)
            wake.clear()
            for child in list(busy):
                if (result := child.verdict(limits)) is _WAITING:
                    continue
                task, second_try = busy.pop(child)
                _give_back(child, limits)
                # The child may have been killed from outside, or harmed by an earlier file.
                if isinstance(result, BadInput) and result.cause == "crash" and not second_try:
                    launch(task, second_try=True)
                else:
                    yield task, result
    finally:
        for child in busy:
            child.stop()
