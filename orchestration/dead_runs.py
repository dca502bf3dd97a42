"""A killed process leaves its run marked as started, holding a place in the queue and in pools.

So a run holds a lock for as long as its process lives, and one whose lock is free is dead.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock

from figtrace.store.home import Home

_WATCHED = "figtrace/watched"
_UNFINISHED = [
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]
# A run that has not reached its executor after this long was killed on the way there.
LONGEST_START = timedelta(minutes=10)

# Never released, because a run is marked as ended only after its executor has returned.
_held: list[BaseFileLock] = []


def show_alive(instance: dg.DagsterInstance, home: Home, run_id: str) -> None:
    _held.append(lock := _lock_of(home, run_id))
    lock.acquire()
    instance.add_run_tags(run_id, {_WATCHED: "true"})


def close_dead_runs(instance: dg.DagsterInstance, home: Home) -> list[str]:
    """Marks them as failed, and gives their ids."""
    closed = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        run_id = record.dagster_run.run_id
        is_late = datetime.now(UTC) - record.update_timestamp > LONGEST_START
        if _WATCHED in record.dagster_run.tags or is_late:
            with suppress(TimeoutError), _lock_of(home, run_id).acquire(blocking=False):
                run = instance.get_run_by_id(run_id)  # it may have ended in the meantime
                if run and not run.is_finished:
                    instance.report_run_failed(run, "The process that ran this was killed.")
                    instance.event_log_storage.free_concurrency_slots_for_run(run_id)
                    closed.append(run_id)
    for file in Path(_lock_of(home, "").lock_file).parent.glob("run-*.lock"):
        run = instance.get_run_by_id(file.stem.removeprefix("run-"))
        if run and run.is_finished:
            file.unlink(missing_ok=True)
    return closed


def dead_run_sensor(home: Path) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
    def dead_runs(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Marks a run as failed once its process has been killed, so that it holds up no other."""
        closed = close_dead_runs(context.instance, Home.open(home))
        return dg.SkipReason(f"Marked as failed: {', '.join(closed) or 'none'}.")

    return dead_runs


def _lock_of(home: Home, run_id: str) -> BaseFileLock:
    return home.lock(f"run-{run_id}")
