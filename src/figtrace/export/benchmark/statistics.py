"""SciVSG's Tables B.1 and B.2, counted over a release."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from figtrace.benchmark.curation.coverage import COVERAGE_COLUMNS, coverage
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.store.tables import Row

Lines = list[Sequence[object]]  # the first is the heading


def table_b1(rows: Sequence[Row]) -> Lines:
    counts = coverage(Counter((row["genre"], row["language"]) for row in rows))
    return [COVERAGE_COLUMNS, *((genre, *numbers) for genre, numbers in counts.items())]


def table_b2(rows: Sequence[Row]) -> Lines:
    asked = Counter(question["category"] for row in rows for question in row["questions"])

    def line(title: str, total: int, *wording: str) -> Sequence[object]:
        return title, f"{total / len(rows):.1f}", total, *wording

    return [
        ("QA category", "Per-diagram avg.", "Total", "Answer form", "Verification rule"),
        *(
            line(f"{r.category} {r.name}", asked[r.category], r.answer_form, r.verification)
            for r in QA_RULES
        ),
        line("Total", asked.total(), "", ""),
    ]


def write_tables(rows: Sequence[Row], folder: Path) -> None:
    """They hold no word of a paper's, so no cell can be a formula."""
    folder.mkdir()
    for name, lines in (("table-b1.csv", table_b1(rows)), ("table-b2.csv", table_b2(rows))):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(lines)
