"""One attempt at one step, as two leases in Redis: the run's and the worker's.

Redis tells Celery nothing of a worker's death, and a fixed deadline cannot suit both a step of a
second and one of a day. So each side renews its lease, and sees the other's lapse.
"""

import json
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from redis import Redis, RedisError


class Outcome(NamedTuple):
    """With neither, the step's process died."""

    events: list[str] | None = None
    error: str | None = None


class Standing(NamedTuple):
    known: bool  # false once the run's lease has lapsed, or Redis has lost its data
    worker: str | None
    outcome: Outcome | None


@dataclass(frozen=True)
class Ticket:
    server: Redis
    silence_seconds: int
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def issue(self) -> None:
        self.server.set(self._key("wanted"), 1, ex=self.silence_seconds)

    def follow(self) -> Standing:
        """Renews the run's lease."""
        calls = self.server.pipeline()
        calls.expire(self._key("wanted"), self.silence_seconds)
        calls.mget(self._key("worker"), self._key("outcome"))
        known, (worker, outcome) = calls.execute()
        return Standing(bool(known), worker, Outcome(**json.loads(outcome)) if outcome else None)

    def withdraw(self) -> None:
        with suppress(RedisError):  # every key lapses by itself
            self.server.delete(*map(self._key, ("wanted", "worker", "outcome")))

    def take(self, worker: str) -> bool:
        """False where nobody waits for the step, or Celery has delivered it twice."""
        if not self.server.exists(self._key("wanted")):
            return False
        return bool(self.server.set(self._key("worker"), worker, nx=True, ex=self.silence_seconds))

    def keep(self) -> bool:
        """Renews the worker's lease, and tells whether the step is still wanted."""
        try:
            self.server.expire(self._key("worker"), self.silence_seconds)
            return bool(self.server.exists(self._key("wanted")))
        except RedisError:  # it may be back before the step ends
            return True

    def hand_in(self, outcome: Outcome) -> None:
        self.server.set(
            self._key("outcome"), json.dumps(outcome._asdict()), ex=self.silence_seconds
        )

    def _key(self, part: str) -> str:
        return f"figtrace:1:step:{self.id}:{part}"
