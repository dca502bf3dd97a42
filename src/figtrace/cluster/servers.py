"""Reaching PostgreSQL and Redis, with errors that say what to do."""

import shlex
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from figtrace.settings import UsageError
from figtrace.settings.cluster import POSTGRES_PASSWORD, REDIS_PASSWORD, ClusterSettings

if TYPE_CHECKING:
    from redis import Redis

PATIENCE_SECONDS = 5
MODULES = ("dagster_postgres", "dagster_celery", "psycopg2", "redis")


class ServerProblem(UsageError):
    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(f"{problem}; {remedy}")
        self.problem, self.remedy = problem, remedy


def require_servers(cluster: ClusterSettings) -> None:
    """Refuses at once what Dagster and Celery would retry, and then report as a traceback."""
    require_extra()
    for uri in (cluster.dagster_uri(), cluster.mlflow_uri()):
        postgres_version(str(uri))
    redis_version(cluster)


def require_extra() -> None:
    if not all(find_spec(module) for module in MODULES):
        raise ServerProblem(
            "cluster.enabled needs the extra `cluster`",
            'install it, as with pip install ".[cluster]" in a clone',
        )


def postgres_version(uri: str) -> str:
    import psycopg2

    plain = urlsplit(uri)._replace(scheme="postgresql")
    try:
        connection = psycopg2.connect(plain.geturl(), connect_timeout=PATIENCE_SECONDS)
    except psycopg2.Error as error:
        said = str(error).strip().splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:")
        if "password" in said:
            remedy = f"put the password in the environment variable {POSTGRES_PASSWORD}"
        elif "database" in said and "does not exist" in said:
            owner = f"--owner {shlex.quote(plain.username)} " if plain.username else ""
            remedy = f"make it on that server: createdb {owner}{shlex.quote(plain.path[1:])}"
        else:
            remedy = "start PostgreSQL, or correct cluster.postgres"
        raise ServerProblem(f"{plain.geturl()}: {said.strip()}", remedy) from None
    with closing(connection):
        return str(connection.get_parameter_status("server_version")).split()[0]


def connect_redis(cluster: ClusterSettings) -> "Redis":
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        cluster.redis_with_password(),
        decode_responses=True,
        socket_timeout=PATIENCE_SECONDS,
        socket_connect_timeout=PATIENCE_SECONDS,
        retry=Retry(NoBackoff(), 1),  # enough to replace a connection that has gone stale
    )


def redis_version(cluster: ClusterSettings) -> str:
    import redis

    try:
        with connect_redis(cluster) as server:
            return str(server.info("server")["redis_version"])
    except redis.AuthenticationError:
        remedy = f"put its password, if it has one, in the environment variable {REDIS_PASSWORD}"
        raise ServerProblem(f"{cluster.redis}: the password is wrong or missing", remedy) from None
    except redis.RedisError as error:
        remedy = "start Redis, or correct cluster.redis"
        raise ServerProblem(f"{cluster.redis}: {str(error).rstrip('.')}", remedy) from None
