"""Assets that a test steers through files in the home: `python tiny_assets.py HOME ASSET...`."""

import os
import signal
import sys
import time
from pathlib import Path

import dagster as dg

from figtrace.store.home import Home
from orchestration.executors import executor_for
from orchestration.instance import instance_folder
from orchestration.resources import HomeResource
from orchestration.tags import ON_GPU_QUEUE


def _sign(home, name):
    with (home.path / name).open("a") as visits:
        print(os.getpid(), file=visits)


@dg.asset(pool="scarce")
def held(home: dg.ResourceParam[Home]) -> None:
    _sign(home, "held")
    while not (home.path / "release").exists():
        time.sleep(0.1)


@dg.asset(op_tags=ON_GPU_QUEUE)
def trained(home: dg.ResourceParam[Home]) -> None:
    _sign(home, "trained")


@dg.asset
def crashing(home: dg.ResourceParam[Home]) -> None:
    _sign(home, "crashing")
    os.kill(os.getpid(), signal.SIGKILL)


@dg.asset
def raising(home: dg.ResourceParam[Home]) -> None:
    _sign(home, "raising")
    raise ValueError("its own fault")


def job(home, assets):
    resource = HomeResource(path=home)
    return dg.Definitions(
        assets=[held, trained, crashing, raising],
        jobs=[dg.define_asset_job("tiny", list(assets))],
        resources={"home": resource},
        executor=executor_for(resource.build().settings),
    ).resolve_job_def("tiny")


if __name__ == "__main__":
    _, path, *chosen = sys.argv
    here = Path(__file__)
    tiny = dg.build_reconstructable_job(
        here.stem, "job", (path, tuple(chosen)), reconstructor_working_directory=str(here.parent)
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with dg.DagsterInstance.from_config(str(instance_folder(Home.create(path)))) as instance:
        sys.exit(not dg.execute_job(tiny, instance).success)
