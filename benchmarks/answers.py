"""Exact match on the corpus's questions, from documents that `figtrace parse` wrote.

    python benchmarks/answers.py LABELS PARSED [--each]

LABELS is a folder of label files with questions. Every third, in sorted order, was held out of
all tuning. `--each` prints the misses, and belongs only with the other files.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from figtrace.diagram import Document, Figure
from figtrace.questions.asking import answer, trace_faults


def figure_of(labels: dict, parsed: Path) -> Figure | None:
    path = parsed / f"{labels.get('paper', labels['id'])}.json"
    figures = Document.model_validate_json(path.read_bytes()).figures if path.exists() else ()
    place = labels.get("page", 1), labels.get("number")
    return next((figure for figure in figures if (figure.page, figure.number) == place), None)


def plain(text: str | None) -> str:
    return " ".join((text or "").casefold().split())


def main(folder: Path, parsed: Path, each: bool) -> None:
    hits: dict[str, list[bool]] = defaultdict(list)
    silent = faults = 0
    for index, path in enumerate(sorted(folder.glob("*.json"))):
        labels = json.loads(path.read_text(encoding="utf-8"))
        figure = figure_of(labels, parsed)
        for case in labels["questions"]:
            found = answer(figure, case["question"]) if figure else None
            said = found.answer if found else None
            hit = plain(said) == plain(case["answer"])
            kind = case.get("category") or case["type"]
            for name in ("all", "held out" if index % 3 == 2 else "tuned on", kind):
                hits[name].append(hit)
            silent += said is None
            faults += bool(figure and found and any(trace_faults(figure, found.trace)))
            if each and not hit:
                why = found.reason or found.confidence if found else "no figure"
                print(f"{case['question']}\n    {said!r} ({why}), not {case['answer']!r}")
    if not hits:
        sys.exit(f"{folder}: holds no questions")
    for name, found_right in sorted(hits.items()):
        print(f"{name:12} {fmean(found_right):6.1%} of {len(found_right)}")
    print(f"{silent} null answers, {faults} faulty traces")


if __name__ == "__main__":
    folders = [Path(argument) for argument in sys.argv[1:] if argument != "--each"]
    if len(folders) != 2:
        sys.exit(__doc__)
    main(*folders, each="--each" in sys.argv)
