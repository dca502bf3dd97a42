"""Where steps run."""

import multiprocessing

import dagster as dg

from figtrace.settings import Settings
from orchestration.tags import USES_EVERY_CORE


def executor_for(settings: Settings) -> dg.ExecutorDefinition:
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
