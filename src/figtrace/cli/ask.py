"""`figtrace ask`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.console import complain
from figtrace.cli.options import (
    EndpointOption,
    ModelOption,
    OcrOption,
    ReaderOption,
    SettingsOption,
)
from figtrace.cli.reading import reading_settings
from figtrace.settings import UsageError

if TYPE_CHECKING:
    from figtrace.diagram import Document
    from figtrace.questions.asking import Answer

MOST_SHOWN = 6  # nodes, links or sentences of a trace; --json has them all


def ask(
    file: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A PDF, an image or a parsed .json.")
    ],
    questions: Annotated[
        list[str], typer.Argument(metavar="QUESTION...", help="In English or Chinese.")
    ],
    figure: Annotated[
        str | None,
        typer.Option(metavar="NUMBER", help="The figure.  [default: the one a question names]"),
    ] = None,
    choices: Annotated[
        list[str] | None,
        typer.Option("--choice", metavar="TEXT", help="An answer to choose from; repeat it."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a question.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also show the traces on the picture.")
    ] = None,
    ocr: OcrOption = None,
    reader: ReaderOption = None,
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    settings: SettingsOption = None,
) -> None:
    """Answer questions about a diagram, each with its evidence."""
    from figtrace.documents.errors import BadInput
    from figtrace.papers.questioning import opened
    from figtrace.questions.asking import answer_in

    chosen = reading_settings(settings, ocr, reader, endpoint, model)
    if not file.is_file():
        raise UsageError(f"{file}: {'is not a file' if file.exists() else 'no such file'}")
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--html takes the page's name, ending in .html, and not {str(html)!r}")
    try:
        document, crops = opened(file, chosen, crops=html is not None)
    except BadInput as error:
        complain(f"failed: {file}: {error.message} [{error.cause}]")
        raise typer.Exit(1) from None
    # Bytes that are not UTF-8 reach us as characters that no text may hold.
    questions = [question.encode(errors="replace").decode() for question in questions]
    answers = [answer_in(document, question, figure, choices) for question in questions]
    if as_json:
        print("\n".join(json.dumps(answer.as_json(), ensure_ascii=False) for answer in answers))
    else:
        told = "\n\n".join("\n".join(_told(answer, document)) for answer in answers)
        print(told.replace("\x1b", "\\x1b"))  # a paper's text must not steer the terminal
    if html:
        from figtrace.report.answers import answers_page
        from figtrace.store.atomic import write_atomically

        write_atomically(html, answers_page(document, answers, crops))


def _told(answer: "Answer", document: "Document") -> Iterator[str]:
    yield f"Q: {answer.question}"
    if answer.answer is None:
        yield f"A: no answer: {answer.reason}"
        return
    yield f"A: {answer.answer}"
    figure = next(figure for figure in document.figures if figure.id == answer.figure)
    trace, names = answer.trace, {n.id: n.text or f"({n.id})" for n in answer.trace.nodes}
    place = f"Figure {figure.number}, page {figure.page}" if figure.number else document.source
    rows = {
        "confidence": [f"{answer.confidence:.2f}" + f" ({answer.reason})" * bool(answer.reason)],
        "path": [" > ".join([place, *(m.text or f"({m.id})" for m in trace.path[1:])])],
        "nodes": [f"{names[n.id]} {[round(edge) for edge in n.box]}" for n in trace.nodes],
        "links": [
            f"{names[k.source]} {'->' if k.directed else '--'} {names[k.target]}"
            + f" [{k.label}]" * bool(k.label)
            for k in trace.links
        ],
        "text": [f'"{span.span}"' for span in trace.spans if span.source == "snippet"],
    }
    for title, lines in rows.items():
        for index, line in enumerate(_shortened(lines)):
            yield f"   {'' if index else title:11}{' '.join(line.split())}"


def _shortened(lines: Sequence[str]) -> Sequence[str]:
    if len(lines) <= MOST_SHOWN:
        return lines
    return [*lines[: MOST_SHOWN - 1], f"and {len(lines) - MOST_SHOWN + 1} more"]
