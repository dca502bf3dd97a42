"""Where steps run."""

import multiprocessing

import dagster as dg

from figtrace.settings import Settings
from figtrace.settings.cluster import ClusterSettings
from orchestration.tags import USES_EVERY_CORE
from orchestration.turns import taking_turns


def executor_for(settings: Settings) -> dg.ExecutorDefinition:
    cluster = settings.cluster
    return taking_turns(_on_workers(cluster) if cluster.enabled else _on_this_machine(settings))


def _on_workers(cluster: ClusterSettings) -> dg.ExecutorDefinition:
    @dg.executor(config_schema={}, requirements=dg.multiple_process_executor_requirements())
    def celery(context: dg.InitExecutorContext) -> dg.Executor:
        """Sends each step to a Celery worker, through the Redis that `cluster.redis` names."""
        from orchestration.cluster.executor import ClusterExecutor

        return ClusterExecutor(cluster)

    return celery


def _on_this_machine(settings: Settings) -> dg.ExecutorDefinition:
    """A step in a process of its own costs over a second, which only large data sets repay.

    Papers are parsed on every core either way, by child processes that outlast the steps.
    """
    if settings.profile == "demo" or settings.workers.processes == 1:
        return dg.in_process_executor
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    return dg.multiprocess_executor.configured(
        {
            "max_concurrent": settings.workers.processes,
            "start_method": (
                {"forkserver": {"preload_modules": ["orchestration.definitions"]}}
                if can_fork
                else {"spawn": {}}
            ),
            "tag_concurrency_limits": [{"key": key, "limit": 1} for key in USES_EVERY_CORE],
        },
        name="processes",
    )
