import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from figtrace.diagram import Diagram
from figtrace.documents.errors import BadInput
from figtrace.documents.isolation import run_isolated
from figtrace.settings.workers import WorkerSettings


def behave(how, heartbeat):
    if how == "hang":
        time.sleep(3600)
    if how == "grow":
        hoard = b"x" * 900_000_000
        time.sleep(3600 + len(hoard))
    if how == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "refuse":
        raise BadInput("encrypted", "it is encrypted")
    if how == "invalid":
        Diagram(width=0, height=1)
    if how == "error":
        raise KeyError("lost")
    print("noise from a library")
    return os.getpid()


def die_once(marker, heartbeat):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "survived"


def plod(steps, heartbeat):
    for _ in range(steps):
        time.sleep(0.1)
        heartbeat()
    return "finished"


@pytest.mark.parametrize(
    ("how", "limits", "cause", "words"),
    [
        ("hang", {"max_seconds": 2}, "timeout", "workers.max_seconds is 2"),
        ("grow", {"max_memory_mb": 800}, "memory", "workers.max_memory_mb is 800"),
        ("crash", {}, "crash", "Killed"),
        ("refuse", {}, "encrypted", "it is encrypted"),
        ("invalid", {}, "invalid", "breaks a rule"),
        ("error", {}, "error", "KeyError: 'lost' (at test_isolation.py:"),
    ],
)
def test_one_bad_file_fails_with_its_cause_and_the_next_goes_on(how, limits, cause, words):
    results = dict(run_isolated(behave, [how, "well"], WorkerSettings(jobs=1, **limits)))
    assert results[how].cause == cause
    assert words in results[how].message
    assert results["well"] != os.getpid()
    assert psutil.pid_exists(results["well"])


def test_a_child_is_reused_between_files_and_calls():
    one = WorkerSettings(jobs=1)
    pids = {pid for _ in range(2) for _, pid in run_isolated(behave, ["a", "b"], one)}
    assert len(pids) == 1


def test_two_jobs_are_two_processes():
    assert len({pid for _, pid in run_isolated(behave, ["a", "b"], WorkerSettings(jobs=2))}) == 2


def test_a_child_killed_from_outside_costs_nothing(tmp_path):
    ((_, result),) = run_isolated(die_once, [tmp_path / "died"], WorkerSettings(jobs=1))
    assert result == "survived"


def test_the_deadline_is_for_a_step_and_not_for_the_file():
    ((_, result),) = run_isolated(plod, [30], WorkerSettings(jobs=1, max_seconds=2))
    assert result == "finished"


def test_a_busy_child_ends_with_its_killed_parent():
    script = (
        "from figtrace.documents.isolation import run_isolated\n"
        "from figtrace.settings.workers import WorkerSettings\n"
        "from tests.documents.test_isolation import behave\n"
        "for _, pid in run_isolated(behave, ['well', 'hang'], WorkerSettings(jobs=1)):\n"
        "    print(pid, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.3)
        parent.kill()
    with pytest.raises(psutil.NoSuchProcess):
        for _ in range(600):
            if child.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(child.pid)
            time.sleep(0.1)
