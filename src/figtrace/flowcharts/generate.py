"""A whole data set, on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.folder import DataSetFolder
from figtrace.flowcharts.shards import Shard
from figtrace.flowcharts.summary import Summary
from figtrace.settings.flowcharts import FlowchartSettings


def generate(
    path: Path,
    settings: FlowchartSettings,
    *,
    jobs: int = 1,
    overwrite: bool = False,
    progress: Callable[[int], None] = lambda charts: None,
) -> Summary:
    """Makes the data set, or finishes one that was cut short.

    `progress` is first told how many charts were there already, then each count of new ones.
    """
    folder = DataSetFolder(path, settings)
    if path.exists() and not path.is_dir():
        raise FlowchartError(f"{path}: is a file, and a data set needs a folder")
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise FlowchartError(f"{path}: another run is writing here") from error
    with lock:
        missing = folder.prepare(overwrite)
        progress(sum(folder.sizes.values()) - sum(len(shard.indices) for shard in missing))
        if min(jobs, len(missing)) > 1:
            _write_in_workers(folder, missing, jobs, progress)
        else:
            for shard in missing:
                folder.write(shard, progress)
        return folder.publish()


def _write_in_workers(
    folder: DataSetFolder, shards: Sequence[Shard], jobs: int, progress: Callable[[int], None]
) -> None:
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(jobs, len(shards)), context, _end_with_the_parent)
    try:
        work = [pool.submit(_write, folder.path, folder.settings, shard) for shard in shards]
        for finished in as_completed(work):
            progress(finished.result())
    except BrokenProcessPool as error:
        message = f"{folder.path}: a worker was killed; finished files are kept, so run it again"
        raise ChildProcessError(message) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    """A worker that outlived a killed run would wait for ever, or write under the next run."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


# One for the life of a worker, so that it keeps its drawn words from shard to shard.
_worker_folder = cache(DataSetFolder)


def _write(path: Path, settings: FlowchartSettings, shard: Shard) -> int:
    _worker_folder(path, settings).write(shard)
    return len(shard.indices)
