"""Ten times the papers, and two one-thread workers against one. Needs two idle cores.

Every run is a whole `figtrace run` in a new home. Start-up is set aside by subtraction: a rate is
the further papers of a longer run over its further seconds.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from scale_runs import Measured, distinct_copies, measured_run

MOST_TIME, MOST_MEMORY, LEAST_SPEEDUP = 11, 1.5, 1.6


def run(real: list[Path], count: int, jobs: int) -> Measured:
    with tempfile.TemporaryDirectory() as scratch:
        papers = distinct_copies(real, count, Path(scratch, "papers"))
        result = measured_run(papers, "--home", Path(scratch, "home"), "--jobs", jobs)
        kept = sum(f.stat().st_size for f in Path(scratch, "home", "store").rglob("*.*")) / 1e6
    if f"The home holds {count:,} paper" not in result.said:
        sys.exit(f"{result.said}\nthe copies were not {count} distinct papers")
    print(f"{count} papers, --jobs {jobs}: {result}; the store has {kept:,.0f} MB", flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, nargs="+", help="PDFs; best a number that divides 30")
    parser.add_argument("--papers", type=int, default=300, help="in the largest run")
    options = parser.parse_args()
    real, most = options.real, options.papers
    few, more = most // 10, 2 * (most // 10)

    small, large = run(real, few, 2), run(real, most, 2)
    time, memory = large.seconds / small.seconds, large.peak_mb / small.peak_mb
    print(f"ten times the papers take {time:.1f} times the time and {memory:.2f} times the memory")

    alone, longer = run(real, few, 1), run(real, more, 1)
    one = (longer.seconds - alone.seconds) / (more - few)
    two = (large.seconds - small.seconds) / (most - few)
    print(f"start-up aside, a paper takes {one:.2f} s with one worker and {two:.2f} s with two:")
    print(f"{one / two:.2f} times as fast")
    if time > MOST_TIME or memory > MOST_MEMORY or one / two < LEAST_SPEEDUP:
        sys.exit(f"the goals are {MOST_TIME} and {MOST_MEMORY} at most, {LEAST_SPEEDUP} at least")


if __name__ == "__main__":
    main()
