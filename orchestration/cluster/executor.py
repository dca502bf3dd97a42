"""dagster-celery's executor, with steps that outlive their worker."""

import ssl
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import dagster as dg
from celery import Celery
from dagster._core.execution.context.system import PlanOrchestrationContext
from dagster._core.execution.plan.plan import ExecutionPlan
from dagster._core.execution.plan.state import KnownExecutionState
from dagster._core.execution.plan.step import ExecutionStep
from dagster._core.execution.retries import RetryMode
from dagster._grpc.types import ExecuteStepArgs
from dagster._serdes import pack_value
from dagster_celery import core_execution_loop
from dagster_celery.defaults import broker_transport_options
from dagster_celery.executor import CeleryExecutor

from figtrace.cluster.roster import live_workers
from figtrace.cluster.servers import connect_redis
from figtrace.cluster.tickets import Ticket
from figtrace.settings.cluster import CPU_QUEUE, ClusterSettings
from orchestration.cluster.sent_step import SentStep

TASK = "figtrace.step"
ROSTER_SECONDS = 10
# At dagster-celery's one second, a run of 30 short steps spends most of its time asleep.
core_execution_loop.TICK_SECONDS = 0.25  # type: ignore[assignment]


class ClusterExecutor(CeleryExecutor):
    """Built from the settings and the environment, since a run's config is shown and stored."""

    def __init__(self, cluster: ClusterSettings) -> None:
        secure = cluster.redis.startswith("rediss:")
        super().__init__(
            RetryMode.ENABLED,
            broker=cluster.redis_with_password(),
            backend="disabled",  # the outcome comes back on the step's ticket
            config_source={
                "task_default_queue": CPU_QUEUE,
                "task_compression": "zlib",  # each step's message lists every shard
                # For a worker that dies between fetching a step and taking its ticket.
                "task_acks_late": True,
                "broker_transport_options": broker_transport_options
                | {"visibility_timeout": cluster.silence_seconds},
                "broker_use_ssl": secure and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
                "broker_connection_max_retries": None,
                "worker_cancel_long_running_tasks_on_connection_loss": True,
                "worker_enable_remote_control": False,
            },
        )
        self._cluster, self._server = cluster, connect_redis(cluster)
        self._looked: dict[str, float] = {}
        self._unserved: set[str] = set()

    def execute(
        self, plan_context: PlanOrchestrationContext, execution_plan: ExecutionPlan
    ) -> Iterator[dg.DagsterEvent]:
        with self._server:
            yield from core_execution_loop.core_celery_execution_loop(
                plan_context, execution_plan, self._submit
            )

    def _submit(
        self,
        app: Celery,
        context: PlanOrchestrationContext,
        step: ExecutionStep,
        queue: str,
        priority: int,
        known_state: KnownExecutionState,
    ) -> SentStep:
        step_arguments = ExecuteStepArgs(
            job_origin=context.reconstructable_job.get_python_origin(),
            run_id=context.run_id,
            step_keys_to_execute=[step.key],
            instance_ref=context.instance.get_ref(),
            retry_mode=self.retries.for_inner_plan(),
            known_state=known_state,
        )
        arguments = [pack_value(step_arguments), context.reconstructable_job.to_dict()]
        return SentStep(
            context.for_step(step),
            self._cluster,
            partial(self._send, app, queue, [context.run_id, step.key, queue, arguments]),
            partial(self._say_if_unserved, context, queue),
        )

    def _send(self, app: Celery, queue: str, message: list[Any]) -> Ticket:
        ticket = Ticket(self._server, self._cluster.silence_seconds)
        ticket.issue()
        app.send_task(TASK, [ticket.id, *message], queue=queue, ignore_result=True)
        return ticket

    def _say_if_unserved(self, context: PlanOrchestrationContext, queue: str) -> None:
        if time.monotonic() < self._looked.get(queue, 0) + ROSTER_SECONDS:
            return
        self._looked[queue] = time.monotonic()
        if any(queue in worker.queues for worker in live_workers(self._server)):
            self._unserved.discard(queue)
        elif queue not in self._unserved:
            self._unserved.add(queue)
            context.log.warning(
                f"Waiting for a worker on the queue {queue}: start one with "
                f"`figtrace worker --queue {queue}`."
            )
