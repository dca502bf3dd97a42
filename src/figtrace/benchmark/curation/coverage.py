"""SciVSG's Table B.1: diagrams by genre and language."""

from collections.abc import Mapping

from figtrace.benchmark.curation.candidates import Cell
from figtrace.benchmark.curation.quotas import GENRES, LANGUAGES

COVERAGE_COLUMNS = ("Diagram genre", "English", "Chinese", "Total")


def coverage(counts: Mapping[Cell, int]) -> dict[str, list[int]]:
    """The table's rows by their titles, with totals across and down."""
    rows = {g.capitalize(): [counts.get((g, each), 0) for each in LANGUAGES] for g in GENRES}
    rows["Total"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    return {title: [*row, sum(row)] for title, row in rows.items()}
