"""Accuracy on a generated data set's questions, asked in words.

    python benchmarks/answers_flowcharts.py DATA                   on the true graphs
    python benchmarks/answers_flowcharts.py DATA --pictures DIR    writes the charts, for parsing
    python benchmarks/answers_flowcharts.py DATA --parsed DIR      on what `figtrace parse` wrote

A chart that is missing from the parsed folder counts as one in which nothing was read.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from figtrace.diagram import Diagram, Document
from figtrace.flowcharts import chart_diagram, read_charts, read_questions
from figtrace.questions.asking import answer, trace_faults

NOTHING = Diagram(width=1, height=1)


def parsed_diagram(path: Path) -> Diagram:
    figures = Document.model_validate_json(path.read_bytes()).figures if path.exists() else ()
    return figures[0] if figures else NOTHING


def write_pictures(data: Path, split: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for chart in read_charts(data, split, ["chart_id", "image"]):
        (out / f"{chart['chart_id']}.png").write_bytes(chart["image"]["bytes"])


def score(data: Path, split: str, parsed: Path | None, each: bool) -> None:
    questions = defaultdict(list)
    for row in read_questions(data, split):
        questions[row["chart_id"]].append(row)
    hits: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    faults = unread = 0
    for chart in read_charts(data, split):
        name = chart["chart_id"]
        diagram = parsed_diagram(parsed / f"{name}.json") if parsed else chart_diagram(chart)
        unread += diagram is NOTHING
        for row in questions[name]:
            chosen, free = (answer(diagram, row["question"], c) for c in (row["choices"], None))
            faults += sum(any(trace_faults(diagram, found.trace)) for found in (chosen, free))
            for group in ("all", row["category"], *[row["template"]] * each):
                hits[group].append((chosen.answer == row["answer"], free.answer == row["answer"]))
    if not hits:
        sys.exit(f"{data}: has no {split} questions")
    print("questions  with choices  without")
    for group, found in sorted(hits.items()):
        with_choices, without = map(fmean, zip(*found, strict=True))
        print(f"{len(found):9}  {with_choices:12.1%}  {without:7.1%}  {group}")
    print(f"{faults} faulty traces, {unread} charts not parsed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--pictures", type=Path)
    parser.add_argument("--parsed", type=Path)
    parser.add_argument("--each", action="store_true", help="a row for each template too")
    given = parser.parse_args()
    if given.pictures:
        write_pictures(given.data, given.split, given.pictures)
    else:
        score(given.data, given.split, given.parsed, given.each)
