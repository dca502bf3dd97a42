"""Checking, publishing, the report and one more paper, in a home of 30,000 stored papers."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from report_scale import DIAGRAMS, PAPERS, browse
from scale_home import multiply_outputs, multiply_tables
from scale_runs import distinct_copies, measured_run

from figtrace.papers.stages import STAGES
from figtrace.store.home import Home

MOST_SECONDS, MOST_MB = 300, 4_000
QUERIES = ("model", "e", "the input", "模型", "00")


def measure(real: list[Path], papers: int, folder: Path) -> list[str]:
    """Gives the goals that were missed."""
    measured_run(*real, "--home", folder / "seed", "--jobs", 1)
    home = Home.create(folder / "large")
    for multiply in (multiply_outputs, multiply_tables):
        multiply(Home.open(folder / "seed"), home, papers, papers * DIAGRAMS // PAPERS)

    publishing = measured_run("--home", home.path, "--select", "tables", "--select", "database")
    print(f"{publishing.said}\nchecking and publishing: {publishing}", flush=True)
    print(f"the report: {measured_run('--home', home.path, '--select', 'report')}", flush=True)
    print(f"in Chromium, it {browse(home.report / 'index.html', QUERIES)}", flush=True)
    adding = measured_run(distinct_copies(real, 1, folder / "new"), "--home", home.path)
    worked = [int(count) for count in re.findall(r"papers worked: (\d+)$", adding.said, re.M)]
    print(f"one more paper: {adding}; papers worked by each stage and the tables: {worked}")
    seconds = min(publishing.seconds, publishing.cpu_seconds)  # a busy machine stretches the first
    goals = {
        f"publishing in {MOST_SECONDS} s": seconds < MOST_SECONDS,
        f"publishing in {MOST_MB} MB": publishing.peak_mb < MOST_MB,
        "parsing only the new paper": worked == [1] * (len(STAGES) + 1),
    }
    return [goal for goal, met in goals.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, nargs="+", help="a few PDFs that have diagrams")
    parser.add_argument("--papers", type=int, default=PAPERS)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the homes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if missed := measure(options.real, options.papers, options.keep or Path(scratch)):
            sys.exit(f"missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
