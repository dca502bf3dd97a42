"""`figtrace curate`."""

from typing import Annotated

import typer

from figtrace.cli.console import complain
from figtrace.cli.options import HomeOption
from figtrace.cli.tables import print_table


def curate(
    size: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Diagrams to keep.  [default: as before, or 1200]"),
    ] = None,
    fill: Annotated[
        bool | None,
        typer.Option(
            "--fill/--no-fill",
            help="Give the places that a genre and language cannot fill to the others.  "
            "[default: as before, or no]",
        ),
    ] = None,
    afresh: Annotated[
        bool,
        typer.Option("--afresh", help="Let better diagrams replace those kept. Splits stay."),
    ] = False,
    home: HomeOption = None,
) -> None:
    """Choose the benchmark's diagrams from those that the home holds.

    The best are kept, balanced by genre and language, without near-duplicates, and split by paper.
    """
    from figtrace.benchmark import curation
    from figtrace.report.curation import coverage_table, curation_section, funnel_table, summary
    from figtrace.report.of_home import keep_section, write_home_report
    from figtrace.store.home import Home
    from figtrace.store.publish import ChecksFailed

    opened = Home.open(home, {"curation.size": size, "curation.fill": fill})
    try:
        outcome = curation.curate(opened, afresh)
    except ChecksFailed as error:
        complain(f"error: the choice is kept, but the database cannot be published: {error}")
        raise typer.Exit(1) from error
    keep_section(opened, curation_section(outcome))
    print_table(funnel_table(outcome))
    print_table(coverage_table(outcome))
    print(f"{summary(outcome)} New: {outcome.added:,}. No longer kept: {outcome.dropped:,}.")
    waiting = any(row["verdict"] == "quota" for row in outcome.rows)
    if waiting and not fill and len(outcome.kept) < sum(outcome.places.values()):
        print("The open places wait for their genre and language; --fill gives them to others.")
    for warning in outcome.published.warnings:
        complain(f"warning: {warning}")
    print(f"Report: {write_home_report(opened)}#/section/curation")
