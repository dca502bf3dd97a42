"""`figtrace parse`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from figtrace.cli.console import complain, counted, progress_bars
from figtrace.cli.options import (
    EndpointOption,
    JobsOption,
    ModelOption,
    OcrOption,
    ReaderOption,
    SettingsOption,
)
from figtrace.cli.reading import reading_settings
from figtrace.settings import UsageError

if TYPE_CHECKING:
    from figtrace.papers.parsing import Parsed

Format = Literal["json", "mermaid", "dot", "graphml", "drawio", "html"]


def parse(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="PDFs, images, folders.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The output folder.")],
    to: Annotated[Format, typer.Option(help="The output format.")] = "json",
    figures_only: Annotated[
        bool, typer.Option("--figures-only", help="Stop after screening, with no nodes.")
    ] = False,
    jobs: JobsOption = None,
    ocr: OcrOption = None,
    reader: ReaderOption = None,
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    settings: SettingsOption = None,
) -> None:
    """Write one file for each paper, with no home and no Dagster."""
    from figtrace.documents.errors import BadInput
    from figtrace.papers.inputs import output_stems, require_inputs
    from figtrace.papers.parsing import parse_files
    from figtrace.store.atomic import write_atomically
    from figtrace.vision.usage import Usage

    chosen = reading_settings(settings, ocr, reader, endpoint, model, jobs)
    if figures_only and to not in ("json", "html"):
        raise UsageError(f"--figures-only gives no graphs to write as {to}; use json or html")
    stems = output_stems(require_inputs(inputs))
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{out}: cannot make the output folder: {error.strerror}") from error
    failed = figures = diagrams = 0
    usage = Usage()
    with progress_bars() as bars:
        bar = bars.add_task("parsing", total=len(stems))
        results = parse_files(stems, chosen, figures_only=figures_only, crops=to == "html")
        for file, result in results:
            bars.advance(bar)
            if isinstance(result, BadInput):
                failed += 1
                complain(f"failed: {file}: {result.message} [{result.cause}]")
                continue
            suffix, text = _formatted(result, to)
            write_atomically(out / (stems[file] + suffix), text)
            figures += len(result.document.figures)
            diagrams += sum(figure.kind == "diagram" for figure in result.document.figures)
            usage += result.usage
            _mention_gaps(file, result)
    print(
        f"Wrote {counted(len(stems) - failed, 'file')} to {out}: {counted(figures, 'figure')}, "
        f"{counted(diagrams, 'diagram')}." + (f" {counted(failed, 'input')} failed." * bool(failed))
    )
    if usage:
        print(f"Model: {usage}.")
    if failed:
        raise typer.Exit(1)


def _formatted(parsed: "Parsed", to: Format) -> tuple[str, str]:
    if to == "html":
        from figtrace.report import document_page

        return ".html", document_page(parsed.document, parsed.crops)
    from figtrace.export import FORMATS, export_document

    return FORMATS[to], export_document(parsed.document, to)


def _mention_gaps(file: Path, parsed: "Parsed") -> None:
    """On standard output, because standard error names the failed inputs and no others."""
    if parsed.document.reason:
        print(f"{file}: no figures: {parsed.document.reason}")
    for figure in parsed.document.figures:
        if figure.status == "unreadable":
            print(f"{file}: the diagram on page {figure.page} is unreadable: {figure.reason}")
    if parsed.usage.failures:
        print(
            f"{file}: the model gave no usable reply to {counted(parsed.usage.failures, 'prompt')}"
        )
