"""Running `figtrace run` and measuring its whole process tree. Needs Linux."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.2


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # the most that all its processes held at one moment
    said: str

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s, {self.cpu_seconds:.0f} CPU s, peak {self.peak_mb:,.0f} MB"


def measured_run(*arguments: object) -> Measured:
    command = [sys.executable, "-m", "figtrace.cli", "run", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, _resident_bytes(process.pid))
            time.sleep(SAMPLE_SECONDS)
        _, process.returncode, usage = ended
        seconds = time.perf_counter() - start
        output.seek(0)
        said = output.read()
    if process.returncode:
        sys.exit(f"{said}\nthe run failed: {' '.join(command)}")
    peak = max(peak, usage.ru_maxrss * 1024)  # one process may have peaked between two samples
    return Measured(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, said)


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in [root := psutil.Process(pid), *root.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def distinct_copies(papers: Sequence[Path], count: int, folder: Path) -> Path:
    """The papers in turn, each copy made another paper by a comment after its end."""
    folder.mkdir()
    for n in range(count):
        paper = papers[n % len(papers)]
        (folder / f"{n}-{paper.name}").write_bytes(paper.read_bytes() + b"\n%% copy %d\n" % n)
    return folder
