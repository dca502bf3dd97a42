"""The table `[cluster]`: PostgreSQL, Redis and Celery workers, in place of one machine."""

import os
from typing import Self
from urllib.parse import parse_qs, quote, urlsplit

from pydantic import Field, model_validator

from figtrace.settings.section import Section

POSTGRES_PASSWORD = "PGPASSWORD"  # PostgreSQL's own library reads it, so no address holds it
REDIS_PASSWORD = "REDIS_PASSWORD"
CPU_QUEUE, GPU_QUEUE = "cpu", "gpu"


class ClusterSettings(Section):
    enabled: bool = Field(
        False, description="Keep runs and MLflow in PostgreSQL, and send steps to Celery workers."
    )
    postgres: str = Field(
        "postgresql://figtrace@localhost:5432/figtrace",
        description="Dagster's database. MLflow's has the same name with _mlflow after it.",
    )
    redis: str = Field(
        "redis://localhost:6379/0", description="The queues. Give each home a number of its own."
    )
    silence_seconds: int = Field(
        60, ge=3, description="How long a worker or a run may be silent before it counts as dead."
    )

    def dagster_uri(self) -> str | None:
        """For SQLAlchemy, or None when embedded. It holds no password, so it may be shown."""
        return self._database_uri("")

    def mlflow_uri(self) -> str | None:
        """For SQLAlchemy, or None when embedded. It holds no password, so it may be shown."""
        return self._database_uri("_mlflow")

    def redis_with_password(self) -> str:
        """Only for connecting: never show or store it."""
        address = urlsplit(self.redis)
        if not (password := os.environ.get(REDIS_PASSWORD)):
            return self.redis
        user, _, place = address.netloc.rpartition("@")
        return address._replace(netloc=f"{user}:{quote(password, safe='')}@{place}").geturl()

    def _database_uri(self, suffix: str) -> str | None:
        address = urlsplit(self.postgres)
        named = address._replace(scheme="postgresql+psycopg2", path=address.path + suffix)
        return named.geturl() if self.enabled else None

    # Checked on the whole table, because the message about one field would repeat its value.
    @model_validator(mode="after")
    def _are_addresses(self) -> Self:
        _check("postgres", self.postgres, ("postgresql", "postgres"), POSTGRES_PASSWORD)
        _check("redis", self.redis, ("redis", "rediss"), REDIS_PASSWORD)
        return self


def _check(name: str, text: str, schemes: tuple[str, ...], variable: str) -> None:
    example = f"{name} should look like {ClusterSettings.model_fields[name].default}"
    try:
        address = urlsplit(text)
        has_place = bool(address.hostname) and address.port != 0
    except ValueError:  # its message would quote a part of the address
        raise ValueError(example) from None
    if address.password is not None or "password" in parse_qs(address.query):
        raise ValueError(
            f"{name} may hold no password, since it is shown and stored; "
            f"put it in the environment variable {variable}"
        )
    database = address.path.removeprefix("/")
    has_database = (database or "0").isdecimal() if name == "redis" else bool(database)
    if address.scheme not in schemes or not has_place or not has_database or "@" in database:
        raise ValueError(example)
