"""`figtrace remove`."""

from typing import Annotated

import typer

from figtrace.cli.console import complain
from figtrace.cli.options import HomeOption
from figtrace.cli.turns import existing_home, taking_turn


def remove(
    papers: Annotated[
        list[str],
        typer.Argument(metavar="PAPER...", help="A file's name or path, or the start of its id."),
    ],
    home: HomeOption = None,
) -> None:
    """Take papers out of the home, its inbox, the database and the report.

    Annotations stay, and so do your files outside the home. A removed paper returns only if you
    give it to `figtrace run` again.
    """
    opened = existing_home(home)
    from figtrace.papers.crops import PAPER_PREFIX
    from figtrace.papers.removal import delist, erase, files_named
    from figtrace.report.of_home import write_home_report
    from figtrace.store.publish import ChecksFailed, publish

    with taking_turn(opened):
        files = files_named(opened, papers)
        if delist(opened, files):
            try:
                warnings = publish(opened).warnings
            except ChecksFailed as error:
                complain(f"check failed: {error}")
                complain("The database is unchanged: use `figtrace run`, then this command again.")
                raise typer.Exit(1) from error
            for warning in warnings:
                print(warning)
            write_home_report(opened, spare_last=False)
        erase(opened, files)
    for file in files:
        print(f"Removed {(file.paper_id or '-')[:PAPER_PREFIX]} {file.source!r}")
    if (opened.path / "releases").is_dir():
        print("Releases that were already cut are unchanged.")
