"""`figtrace export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from figtrace.cli.console import progress_bars


def export(
    kind: Annotated[
        Literal["coco"],
        typer.Argument(metavar="KIND", help="coco: a flowchart data set as COCO instances."),
    ],
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="The data set's folder.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in.")],
    split: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this split. May be repeated.  [default: all]"),
    ] = None,
) -> None:
    """Write a data set in another tool's format."""
    for path in _WRITERS[kind](source, out, split or []):
        print(f"Wrote {path}")


def _coco(source: Path, out: Path, splits: list[str]) -> list[Path]:
    from figtrace.export.coco import write_coco
    from figtrace.flowcharts import read_summary

    sizes = read_summary(source).splits
    total = sum(split.charts for name, split in sizes.items() if name in (splits or sizes))
    with progress_bars() as bars:
        bar = bars.add_task("Charts", total=total)
        return write_coco(source, out, splits, lambda charts: bars.advance(bar, charts))


_WRITERS = {"coco": _coco}
