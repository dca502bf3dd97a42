"""One run at a time works in a home, whether the UI, the daemon or a command launched it."""

import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import dagster as dg
from dagster._core.errors import raise_execution_interrupts
from dagster._core.execution.context.system import PlanOrchestrationContext
from dagster._core.execution.plan.plan import ExecutionPlan
from dagster._core.execution.retries import RetryMode
from dagster._core.execution.step_dependency_config import StepDependencyConfig

from figtrace.store.home import Home
from orchestration.dead_runs import close_dead_runs, show_alive

# On a run whose process holds the `run` lock already. The value fits no copy of the tag elsewhere.
TURN_TAKEN = {"figtrace/turn": uuid.uuid4().hex}


def taking_turns(executor: dg.ExecutorDefinition) -> dg.ExecutorDefinition:
    create = executor.executor_creation_fn
    assert create
    return dg.ExecutorDefinition(
        executor.name,
        executor.config_schema,  # type: ignore[arg-type]
        executor.get_requirements,
        lambda context: _InTurn(create(context)),
        executor.description,
    )


class _InTurn(dg.Executor):
    def __init__(self, inner: dg.Executor) -> None:
        self._inner = inner

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)  # dagster-celery asks the run's executor for its app

    @property
    def retries(self) -> RetryMode:
        return self._inner.retries

    @property
    def step_dependency_config(self) -> StepDependencyConfig:
        return self._inner.step_dependency_config

    def execute(
        self, plan_context: PlanOrchestrationContext, execution_plan: ExecutionPlan
    ) -> Iterator[dg.DagsterEvent]:
        home = _home_of(plan_context)
        show_alive(plan_context.instance, home, plan_context.run_id)
        with ExitStack() as turn:
            if not TURN_TAKEN.items() <= plan_context.dagster_run.tags.items():
                lock = home.lock("run")
                try:
                    turn.enter_context(lock.acquire(blocking=False))
                except TimeoutError:
                    plan_context.log.warning("Waiting for another run in this home to end.")
                    with raise_execution_interrupts():  # so that a waiting run can be cancelled
                        turn.enter_context(lock.acquire(poll_interval=0.5))
            close_dead_runs(plan_context.instance, home)
            yield from self._inner.execute(plan_context, execution_plan)


def _home_of(context: PlanOrchestrationContext) -> Home:
    config = dg.validate_run_config(context.job.get_definition(), context.run_config)
    home = config["resources"].get("home")  # absent where no step of the run asks for it
    return Home.create(home and home["config"]["path"])
