"""`figtrace annotate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.console import complain, counted
from figtrace.cli.options import HomeOption, SettingsOption
from figtrace.cli.tables import print_table
from figtrace.cli.turns import existing_home
from figtrace.settings import UsageError, load_settings

if TYPE_CHECKING:
    from figtrace.benchmark.annotation.standing import Standing
    from figtrace.store.home import Home

annotate = typer.Typer(
    no_args_is_help=True, help="Annotate diagrams in Label Studio, measure agreement, make gold."
)


@annotate.command("export")
def export_tasks(
    figures: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIGURE_ID...]", help="[default: the curated diagrams, or all]"),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="[default: the home's annotations/tasks]")
    ] = None,
    blind: Annotated[
        bool | None,
        typer.Option("--blind/--prefilled", help="Without or with the reader's suggestions."),
    ] = None,
    disagreements: Annotated[
        bool, typer.Option("--disagreements", help="The senior annotator's queue instead.")
    ] = False,
    embed: Annotated[
        bool, typer.Option("--embed", help="Put the pictures inside the tasks.")
    ] = False,
    picture_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where you serve the folder pictures/.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Write Label Studio's labelling config and tasks, and a blank sheet for questions."""
    from figtrace.benchmark.annotation.archive import Archive
    from figtrace.benchmark.annotation.cards import figures_to_annotate
    from figtrace.benchmark.annotation.standing import Standing
    from figtrace.benchmark.label_studio.tasks import LOCAL_FILES, TaskFolder

    if embed and picture_url:
        raise UsageError("give --embed or --picture-url, not both")
    if disagreements and blind is not None:
        raise UsageError("--disagreements starts from the annotators' work, and is never blind")
    opened = existing_home(home)
    archive = Archive.in_use(opened) if disagreements else Archive.real(opened)
    path = (out or archive.tasks).absolute()
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path}: is a file; --out takes a folder")
    url = None if embed else f"{picture_url.rstrip('/')}/" if picture_url else LOCAL_FILES
    folder = TaskFolder(path, archive, opened.settings.semantics, url)
    if disagreements:
        outcomes = Standing.of(opened, archive).outcomes
        if unknown := set(figures or ()) - {outcome.card.figure_id for outcome in outcomes}:
            raise UsageError(f"{min(unknown)}: no such figure has been annotated")
        asked = (each for each in outcomes if not figures or each.card.figure_id in figures)
        tasks = folder.write_adjudication(asked)
    else:
        shown = figures_to_annotate(opened, archive, figures or ())
        blind = opened.settings.annotation.blind if blind is None else blind
        tasks = folder.write_annotation(shown, blind)

    filled = sum("predictions" in task for task in tasks)
    about = ", on simulated annotations" if archive.simulated else f", {filled:,} pre-filled"
    print(f"Wrote {counted(len(tasks), 'task')}{about}.")
    config, listing = folder.files(disagreements)
    print(f"Labelling config: {config}\nTasks to import:  {listing}")
    if url == LOCAL_FILES:
        print("Start Label Studio with LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true and")
        print(f"LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT={path}")
        print(f"and give the project a Local Files source storage at {path / 'pictures'}")


@annotate.command("import")
def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Label Studio exports, figtrace's JSON, sheets, or folders."
        ),
    ],
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose work it is.  [default: as it says]")
    ] = None,
    senior: Annotated[
        bool, typer.Option("--senior", help="It settles its diagrams, as an adjudication does.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Keep annotations, check them, and bring gold, the queue and the report up to date."""
    from figtrace.benchmark.annotation.archive import Archive
    from figtrace.benchmark.annotation.intake import importable, take_in
    from figtrace.benchmark.annotation.standing import Standing

    if not (found := importable(files)):
        raise UsageError(f"{', '.join(map(str, files))}: holds no JSON, CSV or XLSX file")
    opened = existing_home(home)
    taken = take_in(opened, archive := Archive.real(opened), found, annotator, senior)
    for each in taken:
        if each.refusal:
            complain(f"refused: {each.file}: {each.refusal}")
            continue
        parts = {"annotation": each.annotations, "question": each.questions, "skip": each.skipped}
        held = ", ".join(counted(count, noun) for noun, count in parts.items() if count)
        print(f"{'Imported' if each.is_new else 'Already imported'} {each.file}: {held}.")
    if not (own := {each.sha256 for each in taken if not each.refusal}):
        raise typer.Exit(1)
    standing = Standing.of(opened, archive)
    faults = [finding for finding in standing.findings if finding.original in own]
    for finding in faults:
        complain(f"fault: {finding}")
    for finding in standing.ledger.replaced:
        if finding.original in own:
            complain(f"warning: {finding}")
    _publish(opened, standing)
    if faults or any(each.refusal for each in taken):
        raise typer.Exit(1)


@annotate.command()
def agreement(
    exports: Annotated[
        list[Path], typer.Argument(metavar="EXPORT...", help="Label Studio's JSON, of any config.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Fail below a threshold, or with nothing to compare.")
    ] = False,
    settings: SettingsOption = None,
) -> None:
    """Measure how far annotators agree. It needs no home."""
    from figtrace.benchmark.agreement.files import read_exports
    from figtrace.benchmark.agreement.measures import measure

    if missing := [file for file in exports if not file.exists()]:
        raise UsageError(f"{missing[0]}: no such file or folder")
    rules = load_settings(settings).annotation
    submissions, refused, notes = read_exports(exports)
    for file, cause in refused.items():
        complain(f"refused: {file}: {cause}")
    if refused and not submissions:
        raise typer.Exit(1)
    measured = measure(submissions, rules)
    if not measured.comparisons:
        notes.append("No diagram has two annotators, so there is nothing to compare.")
    if as_json:
        print(measured.model_dump_json())
    else:
        from figtrace.report.annotation import agreement_table

        print_table(agreement_table(measured))
    for note in notes:
        complain(note)
    if refused or (check and (measured.below_threshold or not measured.comparisons)):
        raise typer.Exit(1)


@annotate.command()
def status(home: HomeOption = None) -> None:
    """Say where the home's annotation stands, and what is left to mend. It changes nothing."""
    from figtrace.benchmark.annotation.archive import Archive
    from figtrace.benchmark.annotation.standing import Standing
    from figtrace.report.annotation import SIMULATED, agreement_table, summary

    opened = existing_home(home)
    standing = Standing.of(opened, Archive.in_use(opened))
    if standing.simulated and standing.outcomes:
        print(SIMULATED, end="\n\n")
    if standing.agreement.comparisons:
        print_table(agreement_table(standing.agreement))
    print(summary(standing))
    for finding in standing.findings:
        complain(f"fault: {finding}")


def _publish(home: "Home", standing: "Standing") -> None:
    from figtrace.benchmark.gold import write_gold
    from figtrace.report.annotation import summary
    from figtrace.report.annotation_pages import publish_annotation
    from figtrace.store.publish import ChecksFailed

    warnings = write_gold(home, standing.ledger.archive, standing.gold)
    print(summary(standing))
    try:
        page, more = publish_annotation(home, standing)
    except ChecksFailed as error:
        complain(f"error: the annotations are kept, but the database cannot be published: {error}")
        raise typer.Exit(1) from error
    for warning in (*warnings, *more):
        complain(f"warning: {warning}")
    print(f"Report: {page}#/section/annotation")
