"""`figtrace export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from figtrace.cli.console import complain, counted, progress_bars
from figtrace.cli.options import HomeOption
from figtrace.settings import UsageError

if TYPE_CHECKING:
    from figtrace.store.home import Home


def export(
    kind: Annotated[
        Literal["benchmark", "coco"],
        typer.Argument(
            metavar="[KIND]",
            help="benchmark: the home's benchmark, as a new version if anything has changed. "
            "coco: a flowchart data set as COCO instances.",
        ),
    ] = "benchmark",
    source: Annotated[
        Path | None, typer.Argument(metavar="[SOURCE]", help="For coco: the data set's folder.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder to write in. A benchmark goes into v1, v2, ... there.  "
            "[default: the home's releases/]",
        ),
    ] = None,
    home: HomeOption = None,
    machine_read: Annotated[
        bool | None,
        typer.Option(
            "--machine-read/--gold-only",
            help="Whether diagrams without gold go in as the reader read them.  "
            "[default: only while there is no gold]",
        ),
    ] = None,
    split: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="For coco: only this split. May be repeated."),
    ] = None,
) -> None:
    """Release the benchmark, or write a flowchart data set as COCO."""
    if kind == "benchmark":
        from figtrace.store.home import Home

        if source or split:
            raise UsageError("SOURCE and --split are for coco; a benchmark takes --home and --out")
        _benchmark(Home.open(home, {"release.machine_read": machine_read}), out)
    elif source is None or out is None or machine_read is not None:
        raise UsageError("the call is: figtrace export coco SOURCE --out DIR [--split NAME]")
    else:
        _coco(source, out, split or [])


def _benchmark(home: "Home", out: Path | None) -> None:
    from figtrace.export.benchmark import cut_release
    from figtrace.export.benchmark.card import description

    release = cut_release(home, out)
    for note in release.contents.notes:
        complain(f"warning: {note}")
    print(description(release.stamp))
    if not release.contents.curated:
        print("This home was never curated: `figtrace curate` balances and de-duplicates it.")
    if withheld := release.stamp.withheld:
        print(
            f"Withheld for their licences: the picture and text of {counted(withheld, 'diagram')}. "
            f"State your own papers' licences under [release.papers] in {home.path}/figtrace.toml."
        )
    print(f"{'Wrote' if release.is_new else 'Nothing has changed since'} {release.folder}")


def _coco(source: Path, out: Path, splits: list[str]) -> None:
    from figtrace.export.coco import write_coco
    from figtrace.flowcharts import read_summary

    sizes = read_summary(source).splits
    total = sum(split.charts for name, split in sizes.items() if name in (splits or sizes))
    with progress_bars() as bars:
        bar = bars.add_task("Charts", total=total)
        written = write_coco(source, out, splits, lambda charts: bars.advance(bar, charts))
    for path in written:
        print(f"Wrote {path}")
