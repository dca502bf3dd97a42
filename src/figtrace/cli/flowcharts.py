"""`figtrace flowcharts`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from figtrace.cli.console import complain, counted, progress_bars
from figtrace.cli.options import JobsOption, SettingsOption
from figtrace.settings import Profile, load_settings


def flowcharts(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The data set's folder.")],
    charts: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Charts in all.  [default: as the profile has]"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="S", help="Decides all the data.  [default: 0]")
    ] = None,
    profile: Annotated[
        Profile | None, typer.Option(help="The size, without --charts.  [default: demo]")
    ] = None,
    vocabulary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Words, one on each line.  [default: English words]"),
    ] = None,
    font: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A font.  [default: one that has every character]"),
    ] = None,
    renderer: Annotated[
        Literal["fast", "graphviz"] | None,
        typer.Option(help="Who paints Graphviz's layout.  [default: fast]"),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a data set made with other settings.")
    ] = False,
    jobs: JobsOption = None,
    settings: SettingsOption = None,
) -> None:
    """Generate flowcharts with ground truth and balanced questions.

    Run it again to finish a run that was cut short.
    """
    given = {
        "charts": charts,
        "seed": seed,
        "vocabulary": vocabulary,
        "font": font,
        "renderer": renderer,
    }
    overrides = {f"flowcharts.{name}": value for name, value in given.items()}
    loaded = load_settings(settings, overrides | {"profile": profile, "workers.jobs": jobs})
    sized = loaded.flowcharts.sized(loaded.profile)

    from figtrace.flowcharts.errors import ChecksFailed
    from figtrace.flowcharts.generate import generate
    from figtrace.questions import TEMPLATES

    try:
        with progress_bars() as bars:
            bar = bars.add_task("Charts", total=sized.charts)
            summary = generate(
                out,
                sized,
                jobs=loaded.workers.processes,
                overwrite=overwrite,
                progress=lambda count: bars.advance(bar, count),
            )
    except ChecksFailed as error:
        complain(f"error: {out}: the questions failed their checks, and were not written\n{error}")
        raise typer.Exit(1) from error
    print(
        f"Wrote {counted(summary.charts, 'chart')} and "
        f"{counted(summary.questions, 'question')} to {out}"
    )
    for name, split in summary.splits.items():
        print(
            f"  {name}: {counted(split.charts, 'chart')}, {counted(split.questions, 'question')}, "
            f"{len(split.templates)} of {len(TEMPLATES)} templates"
        )
