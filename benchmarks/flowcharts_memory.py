"""Peak memory of `figtrace flowcharts` at one size and at ten times that. Needs Linux."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

MOST_MB = 2000
MOST_GROWTH = 1.5


def peak_mb(charts: int, folder: Path) -> float:
    """With one job, the command is a single process."""
    command = [sys.executable, "-m", "figtrace.cli", "flowcharts", "--out", str(folder)]
    command += ["--charts", str(charts), "--seed", "1", "--jobs", "1"]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        sys.exit(f"the run of {charts:,} charts failed")
    peak = usage.ru_maxrss * 1024 / 1e6
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
    print(f"{charts:,} charts: peak {peak:.0f} MB, {cpu:.0f} CPU s, {wall:.0f} s", flush=True)
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--charts", type=int, default=100_000, help="in the larger run")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the larger run")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        sys.exit(f"{options.keep} exists, and a resumed run would measure too little")
    with tempfile.TemporaryDirectory() as scratch:
        small = peak_mb(options.charts // 10, Path(scratch, "small"))
        large = peak_mb(options.charts, options.keep or Path(scratch, "large"))
    print(f"ten times the charts take {large / small:.2f} times the memory")
    if large > min(MOST_MB, MOST_GROWTH * small):
        sys.exit(f"over the goal of {MOST_MB} MB and {MOST_GROWTH} times")


if __name__ == "__main__":
    main()
