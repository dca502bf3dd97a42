"""Sensors on the home's two inboxes. Their cursors are fingerprints of the files last seen."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import dagster as dg

from figtrace.papers.file_list import read_file_list
from figtrace.papers.inputs import as_text, find_inputs
from figtrace.sources.arrivals import fingerprint, has_arrived, stamp_of
from figtrace.store.home import Home

_UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]

Look = Callable[[Home, str | None], dg.SensorResult]


def inbox_sensors(home: Home, jobs: Collection[str]) -> list[dg.SensorDefinition]:
    watches = [
        ("papers", _new_papers, "Reads the files that arrive in the home's `inbox/`."),
        ("annotation", _new_exports, "Imports the exports that arrive in `annotations/inbox/`."),
    ]
    return [_sensor(home, *watch) for watch in watches if f"build_{watch[0]}" in jobs]


def _sensor(home: Home, group: str, look: Look, description: str) -> dg.SensorDefinition:
    settings, job = home.settings.schedules, f"build_{group}"

    @dg.sensor(
        name=f"{group}_inbox",
        description=description,
        job_name=job,
        minimum_interval_seconds=settings.sensor_seconds,
        default_status=dg.DefaultSensorStatus("RUNNING" if settings.sensors else "STOPPED"),
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        if context.instance.get_run_ids(dg.RunsFilter(job_name=job, statuses=_UNFINISHED), limit=1):
            return dg.SensorResult(skip_reason=f"A run of {job} is under way.")
        return look(home, context.cursor)

    return sensor


def _new_papers(home: Home, cursor: str | None) -> dg.SensorResult:
    quiet = home.settings.schedules.quiet_seconds
    arrived = [file for file in find_inputs([home.inbox]) if has_arrived(file, quiet)]
    known = read_file_list(home)
    taken = {(file.path, (file.bytes, file.modified_ns)) for file in known.files + known.removed}
    is_new = any((as_text(file), stamp_of(file)) not in taken for file in arrived)
    # The run looks again, because another copy may begin before it starts.
    request = dg.RunRequest(run_config={"ops": {"papers": {"config": {"quiet_seconds": quiet}}}})
    return _once(arrived, cursor, request if is_new else None)


def _new_exports(home: Home, cursor: str | None) -> dg.SensorResult:
    from figtrace.benchmark.annotation.archive import Archive
    from figtrace.benchmark.annotation.intake import importable

    inbox = Archive.real(home).inbox
    files = importable([inbox]) if inbox.is_dir() else []
    if not all(has_arrived(file, home.settings.schedules.quiet_seconds) for file in files):
        return dg.SensorResult(skip_reason="A file is still being copied.")
    return _once(files, cursor, dg.RunRequest() if files else None)


def _once(files: Sequence[Path], cursor: str | None, run: dg.RunRequest | None) -> dg.SensorResult:
    """A file that fails launches one run, and not one at every tick."""
    seen = fingerprint(files)
    if run is None or seen == cursor:
        return dg.SensorResult(skip_reason="No new file has arrived.", cursor=seen)
    return dg.SensorResult([run], cursor=seen)
