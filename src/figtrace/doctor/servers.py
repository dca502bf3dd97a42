"""The servers that the settings name, all asked at once."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from urllib.parse import urlsplit

import httpx

from figtrace.cluster import servers
from figtrace.doctor.finding import Finding, note, ok, one_line, problem
from figtrace.settings.cluster import CPU_QUEUE, GPU_QUEUE
from figtrace.settings.vision import VisionSettings
from figtrace.store.home import Home
from figtrace.vision.endpoint import Endpoint
from figtrace.vision.usage import Usage

Probe = Callable[[], Iterator[Finding]]


def check_servers(home: Home) -> Iterator[Finding]:
    probes = list(_probes(home))
    if not probes:
        yield ok("servers", "the settings name none")
    with ThreadPoolExecutor(max(1, len(probes))) as pool:
        for findings in pool.map(lambda probe: list(probe()), probes):
            yield from findings


def _probes(home: Home) -> Iterator[Probe]:
    settings = home.settings
    if settings.cluster.enabled:
        try:
            servers.require_extra()
        except servers.ServerProblem as error:
            yield partial(iter, [problem("cluster", error.problem, error.remedy)])
        else:
            yield partial(_postgres, "dagster database", str(settings.cluster.dagster_uri()))
            yield partial(_postgres, "mlflow database", str(settings.cluster.mlflow_uri()))
            yield partial(_redis, home)
    if settings.mlflow.server:
        yield partial(_tracking_server, settings.mlflow.server)
    others = {f"evaluation.models.{name}": m for name, m in settings.evaluation.models.items()}
    for table, model in ({"vision": settings.vision} | others).items():
        if model.endpoint:
            yield partial(_model_server, table, model)


def _postgres(subject: str, uri: str) -> Iterator[Finding]:
    try:
        yield ok(subject, f"PostgreSQL {servers.postgres_version(uri)} at {uri.partition('//')[2]}")
    except servers.ServerProblem as error:
        yield problem(subject, error.problem, error.remedy)


def _redis(home: Home) -> Iterator[Finding]:
    from figtrace.cluster.roster import live_workers

    cluster = home.settings.cluster
    try:
        yield ok("redis", f"Redis {servers.redis_version(cluster)} at {cluster.redis}")
    except servers.ServerProblem as error:
        yield problem("redis", error.problem, error.remedy)
        return
    with servers.connect_redis(cluster) as server:
        workers = live_workers(server)
    for queue, without in ((CPU_QUEUE, problem), (GPU_QUEUE, note)):
        if names := [worker.name for worker in workers if queue in worker.queues]:
            yield ok(f"queue {queue}", f"workers: {', '.join(names)}")
        else:
            remedy = f"start one with `figtrace worker --queue {queue}`"
            yield without(f"queue {queue}", "has no worker, so its steps would wait", remedy)
    for worker in workers:
        if worker.version != version("figtrace"):
            detail = f"{worker.name} runs figtrace {worker.version}"
            yield problem("worker", detail, "install one version everywhere, and restart it")
        if worker.home != str(home.path):
            remedy = (
                "mount the home at one path everywhere, and give each home its own Redis number"
            )
            yield problem("worker", f"{worker.name} works for {worker.home}", remedy)


def _get(address: str) -> httpx.Response:
    is_local = urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")  # so no proxy
    return httpx.get(address, timeout=servers.PATIENCE_SECONDS, trust_env=not is_local)


def _tracking_server(address: str) -> Iterator[Finding]:
    remedy = "start it, or correct mlflow.tracking_uri or MLFLOW_TRACKING_URI"
    try:
        status = _get(f"{address.rstrip('/')}/health").status_code
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        yield problem("mlflow server", f"{address} cannot be reached: {one_line(error)}", remedy)
        return
    if status == 200:
        yield ok("mlflow server", f"{address} answers")
    else:  # it may stand behind a login
        yield note("mlflow server", f"{address} answered {status}", "see that this is MLflow")


def _model_server(table: str, model: VisionSettings) -> Iterator[Finding]:
    """Asks for the list of models, without the key."""
    address = Endpoint(model, Usage(), lambda: None).address.replace("/chat/completions", "/models")
    try:
        reply = _get(address)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        detail = f"{model.endpoint} cannot be reached: {one_line(error)}"
        yield problem(table, detail, f"start the server, or correct {table}.endpoint")
        return
    served: list[str] = []
    with suppress(ValueError, LookupError, TypeError):
        served = [str(entry["id"]) for entry in reply.json()["data"]]
    if reply.status_code in (401, 403) and not os.environ.get(model.key_variable):
        remedy = f"put it in the environment variable {model.key_variable}"
        yield problem(table, f"{model.endpoint} wants a key", remedy)
    elif reply.status_code in (401, 403):
        yield ok(table, f"{model.endpoint} answers; the key in {model.key_variable} was not tried")
    elif not served:
        detail = f"{address} answered {reply.status_code}, with no list of models"
        yield note(table, detail, f"see that {table}.endpoint is an OpenAI-compatible server")
    elif model.model not in served:  # some servers take any name
        detail = f"{model.endpoint} serves {', '.join(served[:5])}{', …' * (len(served) > 5)}"
        yield note(table, detail, f"set {table}.model to one of them")
    else:
        yield ok(table, f"{model.endpoint} serves {model.model}")
