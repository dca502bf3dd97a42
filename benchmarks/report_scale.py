"""The report at the papers' scale, against a tenth of it, in Chromium.

The sample papers are parsed once and multiplied. Each copy gets words of its own, so that the
search index grows, but shares its pictures; the cost of a new picture is measured apart.
"""

import argparse
import random
import resource
import shutil
import string
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from figtrace.diagram import Document, Figure
from figtrace.papers.parsing import Parsed, parse_files
from figtrace.report import write_report
from figtrace.settings import Settings

SAMPLES = Path(__file__).parents[1] / "samples" / "papers"
PAPERS, DIAGRAMS = 30_000, 18_760
OTHER_FIGURES_A_PAPER = 3
ADDED_WORDS, VOCABULARY = 25, 200_000
MOST_GROWTH = 12  # of the time to write, for ten times the papers
QUERIES = ("index", "e", "species table", "裂缝", "paper-1234")

# Types a query, and waits until every card of its results is filled.
SEARCH = """async (query) => {
  const [box, cards] = ["input[type=search]", ".paged > *"].map((s) => document.querySelector(s));
  box.value = query;
  box.dispatchEvent(new Event("input"));
  while (cards.isConnected || document.querySelector("[aria-busy]")) {
    await new Promise((wake) => setTimeout(wake, 50));
  }
}"""


def multiplied(samples: list[Parsed], papers: int, diagrams: int) -> Iterator[Document]:
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(VOCABULARY)]
    figures = [figure for sample in samples for figure in sample.document.figures]
    drawn = cycle(figure for figure in figures if figure.nodes)
    others = cycle(figure for figure in figures if not figure.nodes)

    def copy(figure: Figure, suffix: str) -> Figure:
        # Ranks that are uniform in their logarithm follow Zipf's law, as real words do.
        added = [words[int(VOCABULARY ** rng.random()) - 1] for _ in range(ADDED_WORDS)]
        changes = {"id": f"{figure.id}~{suffix}", "caption": " ".join([figure.caption, *added])}
        return figure.model_copy(update=changes)

    for n in range(papers):
        own = [next(others) for _ in range(OTHER_FIGURES_A_PAPER)]
        own += [next(drawn)] if n < diagrams else []
        copies = tuple(copy(figure, f"{n}-{rank}") for rank, figure in enumerate(own))
        changes = {"source": f"paper-{n}.pdf", "sha256": f"{n:012x}" + "0" * 52, "figures": copies}
        yield samples[0].document.model_copy(update=changes)


def seconds_to_write(folder: Path, documents: Iterator[Document], pictures: Path) -> float:
    start = time.process_time()
    write_report(folder, documents, lambda f: pictures / f"{f.id.split('~')[0]}.png", [])
    return time.process_time() - start


def browse(index: Path, queries: Sequence[str] = QUERIES) -> str:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu_so_far() -> float:
            """Milliseconds on the page's main thread, which a busy machine does not lengthen."""
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        page.goto(index.as_uri())
        page.locator(".card h2").last.wait_for()
        spent = [cpu_so_far()]
        for query in queries:
            page.evaluate(SEARCH, query)
            spent.append(cpu_so_far())
    opening, first, *later = (end - start for start, end in pairwise([0, *spent]))
    searches = ", ".join(f"{each:.0f}" for each in later)
    return f"opens in {opening:.0f} CPU ms; first search {first:.0f}; later ones {searches}"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    results = parse_files(sorted(SAMPLES.iterdir()), Settings(), crops=True)
    samples = [result for _, result in results if isinstance(result, Parsed)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        crops = {figure_id: png for sample in samples for figure_id, png in sample.crops.items()}
        for figure_id, png in crops.items():
            (folder / f"{figure_id}.png").write_bytes(png)
        _, fresh, again = (
            seconds_to_write(folder / report, (sample.document for sample in samples), folder)
            for report in ("warm-up", "samples", "samples")
        )
        print(f"a new picture: {1000 * (fresh - again) / len(crops):.0f} CPU ms")
        seconds = []
        for part in (10, 1):
            papers, diagrams, report = PAPERS // part, DIAGRAMS // part, folder / f"one-in-{part}"
            first, second = (
                seconds_to_write(report, multiplied(samples, papers, diagrams), folder)
                for _ in range(2)
            )
            seconds.append(first)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{papers} papers, {diagrams} diagrams: written in {first:.1f} CPU s,", end=" ")
            print(f"again in {second:.1f}, peak {peak:.0f} MB; {browse(report / 'index.html')}")
    growth = seconds[1] / seconds[0]
    print(f"ten times the papers take {growth:.1f} times as long to write")
    if growth > MOST_GROWTH:
        sys.exit(f"over the goal of {MOST_GROWTH} times")


if __name__ == "__main__":
    main()
