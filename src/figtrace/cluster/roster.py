"""Which workers are alive. Celery's own ping goes unanswered while a worker is busy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pydantic import BaseModel, ValidationError
from redis import Redis, RedisError

_PREFIX = "figtrace:1:worker:"


class Worker(BaseModel):
    name: str
    queues: list[str]
    home: str
    version: str


@contextmanager
def on_roster(server: Redis, worker: Worker, silence_seconds: int) -> Iterator[None]:
    """Lists the worker until the block ends, or for `silence_seconds` after it is killed."""
    key, left = _PREFIX + worker.name, threading.Event()

    def renew() -> None:
        while not left.is_set():
            with suppress(RedisError):
                server.set(key, worker.model_dump_json(), ex=silence_seconds)
            left.wait(silence_seconds / 4)
        with suppress(RedisError):
            server.delete(key)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        left.set()
        renewer.join()


def live_workers(server: Redis) -> list[Worker]:
    workers = []
    for key in sorted(server.scan_iter(f"{_PREFIX}*", count=1000)):
        with suppress(ValidationError):  # it has lapsed since the scan
            workers.append(Worker.model_validate_json(server.get(key) or ""))
    return workers
