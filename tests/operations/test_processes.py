"""Runs and notebooks that die, or get in each other's way."""

import signal
import subprocess
import sys
import time

import dagster as dg
import duckdb

from figtrace.store.home import Home
from tests.orchestration.building import build, query
from tests.store.notebook import NOTEBOOK


def kill(run):
    run.kill()
    assert run.wait() == -signal.SIGKILL


def test_a_killed_run_goes_on_where_it_was(new_home, inputs, start_run, is_undisturbed):
    in_a_shard = start_run(inputs, "--home", new_home)
    while not any(new_home.glob("store/crops/*/*/*.png")):
        assert in_a_shard.poll() is None
        time.sleep(0.01)
    kill(in_a_shard)
    between_stages = start_run(inputs, "--home", new_home)
    assert any(line.startswith("regions") for line in between_stages.stdout)
    kill(between_stages)

    last = start_run(inputs, "--home", new_home)
    said, complained = last.communicate()

    assert (last.returncode, complained) == (0, "")
    assert "Waiting" not in said
    assert said.count("papers worked: 0") >= 4
    assert is_undisturbed(new_home)
    with dg.DagsterInstance.from_config(str(new_home / "dagster")) as instance:
        assert [run.status.value for run in instance.get_runs()] == ["SUCCESS", *["FAILURE"] * 2]


def test_two_runs_at_once_take_turns(new_home, inputs, start_run, is_undisturbed):
    first, second, third = sorted(inputs.iterdir())
    with Home.create(new_home).lock("run"):  # so that both are let go at the same moment
        runs = [start_run(own, second, "--home", new_home) for own in (first, third)]
        assert all(run.stdout.readline().startswith("Waiting") for run in runs)
    said, complained = zip(*(run.communicate() for run in runs), strict=True)
    assert ([run.returncode for run in runs], complained) == ([0, 0], ("", ""))
    parsed = [line for text in said for line in text.splitlines() if line.startswith("figures")]
    assert sorted(line[-1] for line in parsed) == ["1", "2"]
    assert is_undisturbed(new_home)


def test_a_notebook_that_writes_and_dies_blocks_and_loses_nothing(new_home, inputs, is_undisturbed):
    first, second, third = sorted(inputs.iterdir())
    assert build(new_home, first).success
    command = [sys.executable, "-c", NOTEBOOK, new_home / "figtrace.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as nb:
        try:
            assert nb.stdout.readline()
            assert build(new_home, second).success
            # Its log now lands beside a file that it does not belong to.
            print("DELETE FROM nodes; CREATE TABLE notes AS SELECT 1", file=nb.stdin, flush=True)
            assert nb.stdout.readline()
        finally:
            nb.kill()
    assert query(new_home, "FROM nodes")
    assert build(new_home, third).success
    assert is_undisturbed(new_home)
    duckdb.connect(new_home / "figtrace.duckdb").close()
    (log,) = new_home.glob("set-aside/*/figtrace.duckdb.wal")
    assert b"notes" in log.read_bytes()
