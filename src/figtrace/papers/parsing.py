"""Files to documents, with no home and no Dagster."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from figtrace.diagram import Document
from figtrace.documents.errors import BadInput
from figtrace.documents.isolation import Heartbeat, run_isolated
from figtrace.papers.inputs import as_text
from figtrace.settings import Settings
from figtrace.store.keys import file_sha256
from figtrace.vision.usage import Usage


class Parsed(NamedTuple):
    document: Document
    crops: dict[str, bytes]  # a PNG for each figure's id, where they were asked for
    usage: Usage  # of a vision-language model


class _Request(NamedTuple):
    given: Path
    path: Path  # absolute: a child that is reused may have started in another folder
    settings: Settings
    figures_only: bool
    crops: bool


def parse(
    path: str | PathLike[str], *, figures_only: bool = False, settings: Settings | None = None
) -> Document:
    """The figures of one PDF or image, with each diagram as a graph.

    `figures_only` stops after screening. A file that cannot be parsed raises `BadInput`, with a
    short `cause`. Parsing is done in a child process, under the limits in `settings`.
    """
    file = Path(path).expanduser()
    ((_, result),) = parse_files([file], settings or Settings(), figures_only=figures_only)
    if isinstance(result, BadInput):
        raise BadInput(result.cause, f"{file}: {result.message}")
    return result.document


def parse_files(
    files: Iterable[Path], settings: Settings, *, figures_only: bool = False, crops: bool = False
) -> Iterator[tuple[Path, Parsed | BadInput]]:
    """Each file with its document or its failure, in the order in which they finish."""
    settings.check_reader()
    requests = (_Request(file, file.absolute(), settings, figures_only, crops) for file in files)
    for request, result in run_isolated(_parse, requests, settings.workers):
        yield request.given, result


def _parse(request: _Request, heartbeat: Heartbeat) -> Parsed:
    # Only the child pays for these imports.
    from figtrace.papers.findings import NO_READER
    from figtrace.papers.paper import Paper
    from figtrace.papers.readers import reader_name
    from figtrace.papers.stages import FIGURE_STAGES, STAGES, run_stages

    paper = Paper(request.path, request.settings)
    run_stages(paper, FIGURE_STAGES if request.figures_only else STAGES, heartbeat)
    reader = NO_READER if request.figures_only else reader_name(request.settings)
    document = paper.found.document(as_text(paper.path.name), file_sha256(paper.path), reader)
    crops = {}
    for index, figure in enumerate(document.figures if request.crops else ()):
        crops[figure.id] = paper.crop(index)
        heartbeat()
    return Parsed(document, crops, sum((usage for *_, usage in paper.found.usage), Usage()))
