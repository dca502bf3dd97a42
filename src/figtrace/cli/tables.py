"""A table of the report, on the terminal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from figtrace.report.section import Table


def print_table(table: "Table") -> None:
    lines = [[_shown(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(table.title)
    for line in lines:
        print("  " + "   ".join(map(str.ljust, line, widths)).rstrip())
    print(f"{table.note}\n".lstrip())


def _shown(cell: str | float | None) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return "–" if cell is None else " ".join(str(cell).split())
