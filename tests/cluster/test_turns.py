"""Runs that the UI or the daemon would launch, side by side and killed. No server is needed."""

import signal
from datetime import timedelta

import dagster as dg
import pytest

from figtrace.store.home import Home
from orchestration import dead_runs
from orchestration.dead_runs import close_dead_runs, dead_run_sensor
from orchestration.instance import instance_folder

STATUS = dg.DagsterRunStatus


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "home")


@pytest.fixture
def instance(home):
    with dg.DagsterInstance.from_config(str(instance_folder(home))) as opened:
        yield opened


def test_a_run_waits_its_turn_and_is_not_held_up_by_a_killed_one(home, instance, tiny_run):
    instance.event_log_storage.set_concurrency_slots("scarce", 1)
    first = tiny_run(home.path, "held")
    first.until((home.path / "held").exists, "its step's start")
    (first_id,) = instance.get_run_ids()
    assert instance.event_log_storage.get_concurrency_info("scarce").active_run_ids == {first_id}
    with pytest.raises(TimeoutError):  # as `figtrace run` and `figtrace clean` would find it
        home.lock("run").acquire(blocking=False)

    second, cancelled = tiny_run(home.path, "held"), tiny_run(home.path, "trained")
    for run in (second, cancelled):
        run.until_it_says("Waiting for another run")
    assert close_dead_runs(instance, home) == []
    cancelled.process.send_signal(signal.SIGINT)
    assert cancelled.wait() != 0
    assert not (home.path / "trained").exists()
    assert (home.path / "held").read_text().split() == [str(first.process.pid)]

    first.process.kill()
    first.wait()
    (home.path / "release").touch()
    assert second.wait() == 0, second.said
    assert instance.get_run_by_id(first_id).status == STATUS.FAILURE
    assert all(run.is_finished for run in instance.get_runs())
    close_dead_runs(instance, home)
    assert not list(home.path.glob("locks/run-*"))


def test_the_sensor_closes_a_run_that_was_killed_as_it_started(home, instance, monkeypatch):
    instance.add_run(starting := dg.DagsterRun("build_papers", status=STATUS.NOT_STARTED))
    instance.report_dagster_event(
        dg.DagsterEvent(dg.DagsterEventType.RUN_STARTING.value, "build_papers"), starting.run_id
    )

    def status_after_a_tick():
        dead_run_sensor(home.path)(dg.build_sensor_context(instance=instance))
        return instance.get_run_by_id(starting.run_id).status

    assert status_after_a_tick() == STATUS.STARTING
    monkeypatch.setattr(dead_runs, "LONGEST_START", timedelta(0))
    assert status_after_a_tick() == STATUS.FAILURE
