"""A step on its way through the cluster, which is sent again when its worker is lost."""

import time
from collections.abc import Callable

import dagster as dg
from celery.exceptions import OperationalError, TaskRevokedError
from dagster._core.execution.context.system import IStepContext
from dagster._core.execution.plan.objects import StepFailureData
from dagster._utils.error import SerializableErrorInfo
from redis import RedisError

from figtrace.cluster.tickets import Outcome, Ticket
from figtrace.settings.cluster import ClusterSettings

ATTEMPTS = 3  # a step that kills its worker must not go round them all for ever


class SentStep:
    """Stands in for Celery's `AsyncResult` in dagster-celery's loop, which polls it."""

    def __init__(
        self,
        context: IStepContext,
        cluster: ClusterSettings,
        send: Callable[[], Ticket],
        while_queued: Callable[[], None],
    ) -> None:
        self._context, self._cluster = context, cluster
        self._send, self._while_queued = send, while_queued
        self._ticket: Ticket | None = None
        self._worker: str | None = None
        self._outcome: Outcome | None = None
        self._losses, self._revoked, self._heard = 0, False, time.monotonic()
        self.ready()

    def ready(self) -> bool:
        if self._outcome or self._revoked:
            return True
        try:
            self._follow()
            self._heard = time.monotonic()
        except (RedisError, OperationalError) as error:
            if time.monotonic() > self._heard + self._cluster.silence_seconds:
                self._outcome = Outcome(error=f"{self._cluster.redis} has gone silent: {error}")
        return self._outcome is not None

    def get(self) -> list[str]:
        """The step's events."""
        self._withdraw()
        if self._outcome is None:
            raise TaskRevokedError
        if self._outcome.events is not None:
            return self._outcome.events
        error = SerializableErrorInfo(str(self._outcome.error), stack=[], cls_name=None)
        failure = dg.DagsterEvent.step_failure_event(self._context, StepFailureData(error, None))
        return [dg.serialize_value(failure)]

    def revoke(self) -> None:
        self._revoked = True
        self._withdraw()

    def _follow(self) -> None:
        if self._ticket:
            known, worker, outcome = self._ticket.follow()
            was_held, self._worker = self._worker, worker or self._worker
            if outcome and outcome != Outcome():
                self._outcome = outcome
            elif outcome or (was_held and not worker):
                self._lose("stopped in the middle of" if outcome else "went silent during")
            elif not known:
                self._withdraw()
            elif not worker:
                self._while_queued()
        if not self._ticket and not self._outcome:
            self._ticket, self._worker = self._send(), None

    def _lose(self, how: str) -> None:
        self._withdraw()
        self._losses += 1
        loss = f"The worker {self._worker} {how} {self._context.step.key}"
        if self._losses < ATTEMPTS:
            self._context.log.warning(f"{loss}, so that step is sent again.")
        else:
            advice = "see whether the workers run out of memory"
            self._outcome = Outcome(error=f"{loss}, on the last of {ATTEMPTS} attempts; {advice}")

    def _withdraw(self) -> None:
        if self._ticket:
            self._ticket.withdraw()
        self._ticket = None
