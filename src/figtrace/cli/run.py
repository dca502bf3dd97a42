"""`figtrace run`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.code_location import make_importable
from figtrace.cli.console import complain, counted, progress_bars
from figtrace.cli.options import (
    EndpointOption,
    HomeOption,
    JobsOption,
    ModelOption,
    OcrOption,
    ProfileOption,
    ReaderOption,
)
from figtrace.cli.turns import taking_turn
from figtrace.settings import bundled

if TYPE_CHECKING:
    from figtrace.store.home import Home


def run(
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="[INPUT...]", help="PDFs, images, folders.")
    ] = None,
    home: HomeOption = None,
    select: Annotated[
        list[str] | None,
        typer.Option(metavar="GROUP", help="An asset group, or one asset. May be repeated."),
    ] = None,
    profile: ProfileOption = None,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Parse the files in `failures` again.")
    ] = False,
    jobs: JobsOption = None,
    ocr: OcrOption = None,
    reader: ReaderOption = None,
    endpoint: EndpointOption = None,
    model: ModelOption = None,
) -> None:
    """Add papers, and build the database and the report.

    With inputs or --retry-failed it builds the group `papers`. Otherwise it builds every group, on
    what the home holds; a new home gets the bundled samples. Finished work is never done again.
    """
    from figtrace.papers.inputs import as_text, find_inputs, require_inputs
    from figtrace.store.home import Home, home_path

    files = require_inputs(inputs) if inputs else []
    # A wrong home or setting is refused before Dagster's slow import.
    chosen = {"reader": reader, "vision.endpoint": endpoint, "vision.model": model}
    Home.open(home, chosen).settings.check_reader()
    make_importable()
    from figtrace.papers.retrying import retry_failures
    from figtrace.store.space import naming_a_full_disk
    from orchestration.definitions import SPECS
    from orchestration.launch import launch
    from orchestration.narration import Narrator
    from orchestration.resources import HomeResource, VisionResource
    from orchestration.selection import select_assets

    groups = [*(select or []), *(["papers"] if files or retry_failed else [])]
    selection = select_assets(SPECS, groups)
    for line in selection.skipped:
        print(line)
    if not selection.assets:
        return
    resource = HomeResource(
        path=str(home_path(home)),
        profile=profile,
        ocr=ocr,
        jobs=jobs,
        reader=reader,
        vision=VisionResource(endpoint=endpoint, model=model),
    )
    opened, paths = resource.build(), [str(path.absolute()) for path in inputs or []]
    with taking_turn(opened), naming_a_full_disk(opened.path), progress_bars() as bars:
        if retry_failed:
            retry_failures(opened)
        narrator = Narrator(bars, lambda line: print(line, flush=True), complain)
        succeeded = launch(resource, selection.assets, paths, narrator)
    if not succeeded:
        kept = " The last good database is still in place." * ("database" not in narrator.built)
        complain("The run failed." + kept * opened.database.exists())
        raise typer.Exit(1)
    failed = 0
    if "database" in narrator.built:
        given = files or find_inputs([opened.inbox, bundled("samples", "papers")])
        failed = _summarise(
            opened, None if retry_failed else {as_text(file.absolute()) for file in given}
        )
    _say_where(opened)
    if failed:
        raise typer.Exit(1)


def _summarise(home: "Home", given: set[str] | None) -> int:
    """Names this call's inputs that failed, and gives their number. None stands for all."""
    from figtrace.store.database import open_database
    from figtrace.store.documents import select
    from figtrace.vision.usage import Usage

    with open_database(home) as database:
        failures = select(database, "FROM failures ORDER BY path")
        usage = sum((Usage(**row) for row in select(database, "FROM model_usage")), Usage())
        (count,) = select(
            database,
            "SELECT (SELECT count(*) FROM papers) AS paper,"
            " (SELECT count(*) FROM figures) AS figure,"
            " count(*) AS diagram, count(*) FILTER (status = 'unreadable') AS unreadable"
            " FROM figures WHERE kind = 'diagram'",
        )
    own = [failure for failure in failures if given is None or failure["path"] in given]
    for failure in own:
        complain("failed: {path}: {message} [{cause}]".format_map(failure))
    held = ", ".join(counted(count[noun], noun) for noun in ("paper", "figure", "diagram"))
    unreadable = f" ({count['unreadable']:,} unreadable)" if count["unreadable"] else ""
    print(f"\nThe home holds {held}{unreadable}.")
    if usage:
        print(f"Reading them with the model: {usage}.")
    if failures:
        print(f"{counted(len(failures), 'file')} could not be parsed: see the table `failures`.")
    return len(own)


def _say_where(home: "Home") -> None:
    from figtrace.store.home import home_path

    option = "" if home.path == home_path() else f" --home {shlex.quote(str(home.path))}"
    if (page := home.report / "index.html").exists():
        print(f"Report:   {page}")
    if home.database.exists():
        print(f"Database: {home.database}")
        print(f'Query it: figtrace sql "FROM claims LIMIT 10"{option}')
    print(f"Lineage:  figtrace ui{option}")
