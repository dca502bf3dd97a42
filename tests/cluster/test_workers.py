"""What becomes of a step when its worker, its run or Redis goes wrong."""

import json
import signal
import sys

import dagster as dg
import psutil
import pytest
from dagster._core.definitions.reconstruct import ReconstructableRepository
from redis import Redis

from figtrace.doctor.servers import check_servers
from figtrace.papers.file_list import added_files
from figtrace.settings import bundled
from figtrace.store.home import Home
from orchestration.instance import instance_folder

SILENCE = 6


@pytest.fixture
def home(servers, tmp_path):
    folder = Home.create(tmp_path / "home").path
    (folder / "figtrace.toml").write_text(servers.settings(silence_seconds=SILENCE))
    return folder


def visits(file):
    return [int(line) for line in file.read_text().split()] if file.exists() else []


def test_training_waits_for_the_gpu_queue_and_a_long_step_runs_once(home, command, tiny_run):
    cpu = command("worker", "--home", home, "--queue", "cpu")
    cpu.until_it_says("takes steps for")
    found = {each.subject: each.status for each in check_servers(Home.open(home))}
    assert (found.pop("queue gpu"), set(found.values())) == ("note", {"ok"})

    run = tiny_run(home, "held", "trained")
    run.until_it_says("Waiting for a worker on the queue gpu")
    run.until(lambda: visits(home / "held"), "the step's start")
    # As Redis does with a step that outlasts its visibility timeout.
    queues = Redis.from_url(Home.open(home).settings.cluster.redis_with_password())
    (message,) = queues.hvals("unacked")
    queues.lpush("gpu", json.dumps(json.loads(message)[0]))

    gpu = command("worker", "--home", home, "--queue", "gpu")
    run.until(lambda: visits(home / "trained") and not any(queues.keys("gpu*")), "training")
    cpu.process.send_signal(signal.SIGINT)  # it still finishes its step
    cpu.until_it_says("Stopping after")
    (home / "release").touch()
    assert (run.wait(), cpu.wait()) == (0, 0), run.said + cpu.said
    assert len(visits(home / "held")) == len(visits(home / "trained")) == 1
    assert ("Running trained" in gpu.said, "Running trained" in cpu.said) == (True, False)


def test_a_crash_is_tried_three_times_and_an_error_once(home, command, tiny_run):
    worker = command("worker", "--home", home)
    run = tiny_run(home, "crashing", "raising")
    assert run.wait() == 1
    assert "stopped in the middle of crashing, on the last of 3 attempts" in run.said
    assert "its own fault" in run.said
    assert (len(visits(home / "crashing")), len(visits(home / "raising"))) == (3, 1)
    assert worker.process.poll() is None


def test_a_step_stops_with_its_run_and_outlives_a_restart_of_redis(
    home, servers, command, tiny_run, wait_for_end
):
    command("worker", "--home", home)

    def holding(run, times):
        run.until(lambda: len(visits(home / "held")) == times, f"visit {times}")
        return psutil.Process(visits(home / "held")[-1])

    for times, ending in enumerate((signal.SIGINT, signal.SIGKILL), 1):
        step = holding(run := tiny_run(home, "held"), times)
        run.process.send_signal(ending)
        assert run.wait() != 0
        wait_for_end([step])

    holding(run := tiny_run(home, "held"), 3)
    servers.redis_server.kill_family()
    servers.redis_server.start()  # with all its data lost
    holding(run, 4)
    (home / "release").touch()
    assert run.wait() == 0, run.said


def test_a_second_ctrl_c_hands_the_step_back(home, command, tiny_run):
    worker, run = command("worker", "--home", home), tiny_run(home, "held")
    run.until(lambda: visits(home / "held"), "the step's start")
    worker.process.send_signal(signal.SIGINT)
    worker.until_it_says("Stopping after")
    worker.process.send_signal(signal.SIGINT)
    assert worker.wait() == 0
    run.until_it_says("so that step is sent again")
    assert "stopped in the middle of held" in run.said


def test_a_run_fails_rather_than_hangs_without_redis(home, servers, tiny_run):
    (home / "figtrace.toml").write_text(servers.settings(silence_seconds=3))
    run = tiny_run(home, "held")
    run.until_it_says("Waiting for a worker")
    servers.redis_server.kill_family()
    assert run.wait() == 1
    assert f"{servers.redis} has gone silent" in run.said
    assert "s3cret" not in run.said


def test_a_worker_in_another_folder_runs_the_uis_job_on_its_own_home(home, command, monkeypatch):
    worker = command("worker", "--home", home)  # with another FIGTRACE_HOME
    monkeypatch.setenv("FIGTRACE_HOME", str(home))
    monkeypatch.chdir(bundled())
    monkeypatch.delitem(sys.modules, "orchestration.code_location", raising=False)
    # As `workspace.yaml` names it.
    location = ReconstructableRepository.for_module(
        "orchestration.code_location", "definitions", "."
    )
    job = location.get_reconstructable_job("build_papers")
    with dg.DagsterInstance.from_config(str(instance_folder(Home.open(home)))) as instance:
        done = dg.execute_job(job, instance, asset_selection=[dg.AssetKey("papers")])
    assert done.success, worker.said
    assert added_files(Home.open(home))
    assert not (home.parent / "default-home").exists()
