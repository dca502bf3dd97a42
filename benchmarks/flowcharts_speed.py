"""`figtrace flowcharts`, whole, against the paper's recipe on a sample of the same charts.

The recipe is three `dot` processes a chart: the picture, its geometry, and a copy with each edge in
its own colour. It is charged for those alone, and not for cutting masks or asking questions.
Both run on one core. Needs Linux, and Graphviz's `dot` on the path.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from figtrace.flowcharts import Chart, ChartMaker
from figtrace.flowcharts.layout import GRAPHVIZ_SHAPES
from figtrace.settings.flowcharts import FlowchartSettings

GOAL = 8
SEED = 1
WARM_UP_CHARTS = 3


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """CPU and wall seconds of the processes that `work` runs."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), time.perf_counter() - start


def dot_source(chart: Chart, coloured: bool) -> bytes:
    kind, arrow = ("digraph", "->") if chart["directed"] else ("graph", "--")
    lines = []
    for node in chart["nodes"]:
        shape = GRAPHVIZ_SHAPES.get(node["shape"], node["shape"])
        style = node["style"] + (",rounded" if node["shape"] == "rounded rectangle" else "")
        lines.append(f'{node["id"]} [label="{node["label"]}" shape={shape} style="{style}"]')
    for number, edge in enumerate(chart["edges"]):
        colour = f'color="{number / len(chart["edges"]):.3f} 1 1"' if coloured else ""
        looks = f'label="{edge["label"]}" style={edge["style"]} {colour}'
        lines.append(f"{edge['source']} {arrow} {edge['target']} [{looks}]")
    return "\n".join([kind + " {", *lines, "}"]).encode()


def follow_recipe(charts: list[Chart]) -> None:
    for chart in charts:
        for output, coloured in (("png", False), ("json", False), ("png", True)):
            source = dot_source(chart, coloured)
            subprocess.run(["dot", f"-T{output}"], input=source, capture_output=True, check=True)


def run_figtrace(charts: int, scratch: Path) -> str:
    command = [sys.executable, "-m", "figtrace.cli", "flowcharts", "--charts", str(charts)]
    command += ["--seed", str(SEED), "--jobs", "1", "--out", str(scratch / str(charts))]
    caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    return subprocess.check_output(command, env=os.environ | caching, text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--charts", type=int, default=8000)
    parser.add_argument("--sample", type=int, default=96, help="charts for the recipe")
    options = parser.parse_args()
    if not shutil.which("dot"):
        sys.exit("the recipe needs Graphviz's dot on the path")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    maker = ChartMaker(FlowchartSettings(seed=SEED))
    sample = [maker.chart("train", index) for index in range(options.sample)]
    half = len(sample) // 2
    with tempfile.TemporaryDirectory() as scratch:
        # Untimed first runs fill the font cache of one and the bytecode cache of the other.
        follow_recipe(sample[:1])
        run_figtrace(WARM_UP_CHARTS, Path(scratch))
        # Half before and half after, in case the machine's speed drifts.
        before = timed(lambda: follow_recipe(sample[:half]))
        ours = timed(lambda: print(run_figtrace(options.charts, Path(scratch)), end=""))
        after = timed(lambda: follow_recipe(sample[half:]))
    theirs = map(sum, zip(before, after, strict=True))

    ratios = []
    for clock, own, recipe in zip(("CPU", "wall"), ours, theirs, strict=True):
        own, recipe = 1000 * own / options.charts, 1000 * recipe / len(sample)
        ratios.append(recipe / own)
        print(
            f"{clock} ms a chart: figtrace {own:.1f}, recipe {recipe:.0f}: {ratios[-1]:.1f} times"
        )
    if min(ratios) < GOAL:
        sys.exit(f"under the goal of {GOAL} times")


if __name__ == "__main__":
    main()
