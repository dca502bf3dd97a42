"""`docker/compose.yaml`: as Compose reads it, and with its services run as plain processes."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import dagster as dg
import httpx
import pytest
import yaml

from figtrace.settings import bundled

DOCKER = bundled("docker")
PASSWORDS = {"PGPASSWORD": "first", "REDIS_PASSWORD": "second"}
# What each prints when it is worth running its health check, which takes seconds.
READY = {
    "code": "Started Dagster code",
    "mlflow": "Application startup complete",
    "worker": "takes steps for",
    "trainer": "takes steps for",
    "webserver": "Serving dagster-webserver",
    "daemon": "Instance is configured with",
}
LAUNCH = """mutation ($selector: JobOrPipelineSelector!) {
  launchRun(executionParams: {selector: $selector}) { ... on LaunchRunSuccess { run { id } } }
}"""


@pytest.fixture
def compose_config(program):
    def read(passwords, *files):
        chosen = [part for file in ("compose.yaml", *files) for part in ("-f", DOCKER / file)]
        return subprocess.run(
            [
                program("docker-compose"),
                "--env-file",
                os.devnull,
                *chosen,
                "config",
                "--format=json",
            ],
            env={"PATH": os.environ["PATH"]} | passwords,
            capture_output=True,
            text=True,
            check=False,
        )

    return read


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(compose_config, missing):
    refused = compose_config({name: word for name, word in PASSWORDS.items() if name != missing})
    assert refused.returncode != 0
    assert f"{missing} is missing" in refused.stderr


def test_every_service_is_checked_and_no_port_leaves_the_machine(compose_config):
    read = compose_config(PASSWORDS, "compose.gpu.yaml")
    assert read.returncode == 0, read.stderr
    services = json.loads(read.stdout)["services"]
    assert [name for name, each in services.items() if "healthcheck" not in each] == ["prepare"]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"] * 2
    assert services["trainer"]["build"]["args"]["DEVICE"] == "gpu"
    mounts = [volume for service in services.values() for volume in service["volumes"]]
    assert all(Path(mount["source"]).is_file() for mount in mounts if mount["type"] == "bind")


def test_the_services_run_as_plain_processes(servers, start, free_port, write_paper, tmp_path):
    """Only addresses and paths differ: PostgreSQL and Redis are the machine's own."""
    home, ports = tmp_path / "home", {port: free_port() for port in ("3000", "4000", "5000")}
    places = ports | {
        "//figtrace@postgres:5432/figtrace": servers.postgres.removeprefix("postgresql:"),
        "redis://redis:6379/0": servers.redis,
        "docker/workspace.yaml": tmp_path / "workspace.yaml",
        "/figtrace": home,
        "host: code": "host: 127.0.0.1",
        "0.0.0.0": "127.0.0.1",
        "$$": "$",
    }

    def here(file):
        known = "|".join(map(re.escape, places))
        return re.sub(known, lambda m: str(places[m[0]]), (DOCKER / file).read_text())

    write_paper(home / "inbox" / "chain.pdf")
    text = here("figtrace.toml") + "[workers]\njobs = 1\n[schedules]\nsensors = false\n"
    (home / "figtrace.toml").write_text(text)
    (tmp_path / "workspace.yaml").write_text(here("workspace.yaml"))
    services = yaml.safe_load(here("compose.yaml"))["services"]

    def run(name, command):
        given = {k: v for k, v in services[name]["environment"].items() if k not in PASSWORDS}
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        variables = os.environ | given | {"PATH": path, "no_proxy": "127.0.0.1"}
        words = shlex.split(command) if isinstance(command, str) else command
        return start(*words, cwd=bundled(), env=variables)

    def is_healthy(name):
        kind, *check = services[name]["healthcheck"]["test"]
        return run(name, ["sh", "-c", *check] if kind == "CMD-SHELL" else check).wait() == 0

    def up(*names):
        started = {name: run(name, services[name]["command"]) for name in names}
        for name, service in started.items():
            service.until_it_says(READY[name])
            service.until(lambda name=name: is_healthy(name), f"{name} was healthy")
        return started

    prepare = run("prepare", services["prepare"]["command"])
    assert prepare.wait() == 0, prepare.said
    started = up("code", "mlflow", "worker", "trainer") | up("webserver", "daemon")

    selector = {
        "repositoryLocationName": "figtrace",
        "repositoryName": "__repository__",
        "jobName": "build_papers",
        "assetSelection": [{"path": ["papers"]}],
    }
    with httpx.Client(trust_env=False, timeout=300) as browser:
        asked = {"query": LAUNCH, "variables": {"selector": selector}}
        answer = browser.post(f"http://127.0.0.1:{ports['3000']}/graphql", json=asked).json()
        search = f"http://127.0.0.1:{ports['5000']}/api/2.0/mlflow/experiments/search"
        assert browser.post(search, json={"max_results": 1}).json()["experiments"]
    run_id = answer["data"]["launchRun"]["run"]["id"]
    with dg.DagsterInstance.from_config(str(home / "dagster" / "cluster")) as instance:
        started["daemon"].until(lambda: instance.get_run_by_id(run_id).is_finished, "the run's end")
        assert instance.get_run_by_id(run_id).is_success, started["code"].said
        papers = instance.get_latest_materialization_event(dg.AssetKey("papers"))
        sensors = [state.name for state in instance.all_instigator_state()]
    assert papers.asset_materialization.metadata["dagster/row_count"].value == 1
    assert "Running papers" in started["worker"].said
    assert "dead_runs" in sensors
    assert not any("s3cret" in service.said for service in started.values())
