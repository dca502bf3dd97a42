"""Running assets from the command line, as a run that the UI shows too."""

import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import dagster as dg

from figtrace.settings import bundled
from orchestration.definitions import build_definitions
from orchestration.instance import instance_folder
from orchestration.resources import HomeResource
from orchestration.turns import TURN_TAKEN

_LAUNCH = "figtrace/launch"
POLL_SECONDS = 0.25

Listener = Callable[[dg.EventLogEntry], None]


def selected_job(home: dict[str, Any], assets: Sequence[str]) -> dg.JobDefinition:
    """Each step's process calls this to build the same job."""
    return build_definitions(HomeResource(**home), list(assets)).resolve_job_def("figtrace_run")


def launch(
    home: HomeResource, assets: Sequence[str], inputs: Sequence[str], listener: Listener
) -> bool:
    """Whether the run succeeded. The caller holds the home's `run` lock."""
    job = dg.build_reconstructable_job(
        __name__,
        selected_job.__name__,
        reconstructable_kwargs={"home": home.model_dump(), "assets": list(assets)},
        reconstructor_working_directory=str(bundled()),
    )
    config: dict[str, Any] = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    if inputs:
        config["ops"] = {"papers": {"config": {"inputs": list(inputs)}}}
    tags = {_LAUNCH: uuid.uuid4().hex}
    with (
        dg.DagsterInstance.from_config(str(instance_folder(home.build()))) as instance,
        _listening(instance, tags, listener),
        dg.execute_job(job, instance, run_config=config, tags=tags | TURN_TAKEN) as result,
    ):
        return result.success


@contextmanager
def _listening(
    instance: dg.DagsterInstance, tags: dict[str, str], listener: Listener
) -> Iterator[None]:
    """Follows the event log, which sees every step, wherever the executor puts it."""
    ended = threading.Event()

    def follow() -> None:
        # PostgreSQL may show an event later than one with a higher number, so pages overlap.
        cursors, seen, last_time = deque[str | None]([None], maxlen=4), set[int](), False
        while not last_time:
            last_time = ended.wait(POLL_SECONDS)
            try:
                (run_id,) = instance.get_run_ids(dg.RunsFilter(tags=tags))
                page = instance.get_records_for_run(run_id, cursors[0])
            except Exception:  # the run is not there yet, or will itself report what is wrong
                continue
            cursors.append(page.cursor)
            for record in page.records:
                if record.storage_id not in seen:
                    listener(record.event_log_entry)
            seen = {record.storage_id for record in page.records}

    follower = threading.Thread(target=follow, daemon=True)
    follower.start()
    try:
        yield
    finally:
        ended.set()
        follower.join()
