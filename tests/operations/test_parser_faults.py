"""A parsing process that is killed, crashes, hangs or meets a full disk, in mid-shard."""

import errno
import os
import signal
import time
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from figtrace.papers import stage_shards
from figtrace.papers.stage_shards import _run_stage
from tests.orchestration.building import NOTHING, build, query, worked

FAILURES = "SELECT source, stage, cause FROM failures ORDER BY source"


def disturbed_stage(faults, markers, task, heartbeat):
    """Runs in the child, in place of the stage."""
    fault = faults.get((task.file.source, task.stage))
    if fault == "killed" and not (markers / "killed").exists():
        (markers / "killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "crash":
        os.kill(os.getpid(), signal.SIGKILL)  # as a segmentation fault, without the core file
    if fault == "hang":
        (markers / f"hung-{os.getpid()}").touch()
        time.sleep(3600)
    if fault == "full":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return _run_stage(task, heartbeat)


@pytest.fixture
def faults(monkeypatch, tmp_path):
    """What befalls a file in a stage. The deadline's clock races for as long as a child hangs."""
    planned, clock = {}, SimpleNamespace(now=0.0)

    def monotonic():
        hung = [int(marker.name.removeprefix("hung-")) for marker in tmp_path.glob("hung-*")]
        clock.now += 100 * any(map(psutil.pid_exists, hung))
        return clock.now

    monkeypatch.setattr("figtrace.documents.isolation.time", SimpleNamespace(monotonic=monotonic))
    monkeypatch.setattr(stage_shards, "_run_stage", partial(disturbed_stage, planned, tmp_path))
    return planned


def test_a_killed_worker_costs_nothing(new_home, inputs, faults, tmp_path, is_undisturbed):
    faults["second.pdf", "figures"] = "killed"
    assert worked(build(new_home, inputs)) == dict.fromkeys(NOTHING, 3)
    assert (tmp_path / "killed").exists()
    assert is_undisturbed(new_home)


def test_files_that_hang_or_crash_fail_alone_until_they_are_retried(
    new_home, inputs, faults, command, is_undisturbed
):
    faults |= {("first.pdf", "figures"): "crash", ("second.pdf", "screening"): "hang"}
    assert build(new_home, inputs).success
    assert query(new_home, "SELECT source FROM papers") == [{"source": "third.pdf"}]
    assert query(new_home, FAILURES) == [
        {"source": "first.pdf", "stage": "figures", "cause": "crash"},
        {"source": "second.pdf", "stage": "screening", "cause": "timeout"},
    ]
    del faults["second.pdf", "screening"]
    assert worked(build(new_home, inputs)) == NOTHING

    retried = command("run", "--retry-failed", "--home", new_home, "--jobs", 1)
    assert retried.exit_code == 1
    assert retried.stderr.startswith(f"failed: {inputs / 'first.pdf'}: the parser crashed")
    assert [row["source"] for row in query(new_home, FAILURES)] == ["first.pdf"]

    faults.clear()
    assert worked(build(new_home, retry_failed=True)) == dict.fromkeys(NOTHING, 1)
    assert is_undisturbed(new_home)


def test_a_full_disk_stops_the_run_and_is_no_papers_fault(new_home, inputs, faults):
    faults["second.pdf", "figures"] = "full"
    (failure,) = build(new_home, inputs).get_step_failure_events()
    assert f"{new_home}: No space left" in failure.event_specific_data.error.cause.message
    assert not any(new_home.glob("store/stages/*/*/*"))
