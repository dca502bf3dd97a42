"""Schedules that rebuild what the home holds. Each is off until `[schedules]` gives its time."""

from collections.abc import Collection

import dagster as dg

from figtrace.settings.schedules import ScheduleSettings

RELEASE_JOB, RELEASE_ASSET = "cut_release", "benchmark_release"

# By setting: the job, and the time that holds when the schedule is switched on in the UI instead.
_REFRESHES = {
    "flowcharts": ("build_flowcharts", "0 1 * * 0"),
    "models": ("build_models", "0 3 * * 0"),
    "release": (RELEASE_JOB, "0 5 1 * *"),
}


def refresh_schedules(
    settings: ScheduleSettings, jobs: Collection[str]
) -> list[dg.ScheduleDefinition]:
    on, off = dg.DefaultScheduleStatus.RUNNING, dg.DefaultScheduleStatus.STOPPED
    return [
        dg.ScheduleDefinition(
            name=f"{name}_schedule",
            description=f"Runs `{job}`. Its time is `schedules.{name}` in figtrace.toml.",
            job_name=job,
            cron_schedule=getattr(settings, name) or usual,
            execution_timezone=settings.timezone,
            default_status=on if getattr(settings, name) else off,
        )
        for name, (job, usual) in _REFRESHES.items()
        if job in jobs
    ]
