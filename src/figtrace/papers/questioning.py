"""Asking a question of a file."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from figtrace.diagram import Diagram, Document
from figtrace.documents.errors import BadInput, file_ends
from figtrace.papers.parsing import parse_files
from figtrace.questions.asking import Answer, answer, answer_in
from figtrace.settings import Settings


def ask(
    source: str | PathLike[str] | Document | Diagram,
    question: str,
    *,
    figure: str | int | None = None,
    choices: Sequence[str] | None = None,
    settings: Settings | None = None,
) -> Answer:
    """The answer with its trace. Where the diagram does not tell, `answer` is None with a `reason`.

    `source` is a PDF, an image or a parsed `.json`; to ask several questions, `parse` it once and
    pass the document. `figure` is a figure's number as printed. With `choices`, the answer is one
    of them. A file that cannot be read raises `BadInput`, and a missing figure `UsageError`.
    """
    if isinstance(choices, str):
        raise TypeError("choices must be a list of strings, not one string")
    if isinstance(source, Diagram):
        return answer(source, question, choices)
    if not isinstance(source, Document):
        file = Path(source).expanduser()
        try:
            source, _ = opened(file, settings or Settings())
        except BadInput as error:
            raise BadInput(error.cause, f"{file}: {error.message}") from None
    return answer_in(source, question, figure, choices)


def opened(
    file: Path, settings: Settings, *, crops: bool = False
) -> tuple[Document, dict[str, bytes]]:
    """A file parsed now or earlier, and its PNGs by figure id. A parsed `.json` has none."""
    if file.suffix.lower() != ".json":
        ((_, result),) = parse_files([file], settings, crops=crops)
        if isinstance(result, BadInput):
            raise result
        return result.document, result.crops
    file_ends(file, settings.limits)
    try:
        return Document.model_validate_json(file.read_bytes()), {}
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        raise BadInput("damaged", f"it is no document of `figtrace parse` ({fault})") from None
