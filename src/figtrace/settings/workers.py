"""How much of the machine figtrace uses."""

import os

from pydantic import Field

from figtrace.settings.section import Section


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class WorkerSettings(Section):
    jobs: int | None = Field(
        None, ge=1, description="How many files are parsed at once. Unset, one for each core."
    )
    max_seconds: float = Field(
        600.0,
        gt=0,
        description="The longest that one step may take: finding a paper's figures, or one stage "
        "on one figure.",
    )
    max_memory_mb: int = Field(
        6_000, gt=0, description="The most memory that parsing one file may take, in megabytes."
    )

    @property
    def processes(self) -> int:
        return self.jobs or available_cores()
