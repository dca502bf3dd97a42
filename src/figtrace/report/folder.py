"""The report on a whole collection, as a folder."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

from filelock import FileLock

from figtrace.diagram import Document, Figure
from figtrace.report.catalogue import build_catalogue
from figtrace.report.files import ReportFiles
from figtrace.report.page import png_address, render_page
from figtrace.report.section import Plot, ReportSection, Table


class Failure(Protocol):
    """An input that could not be parsed."""

    @property
    def source(self) -> str: ...
    @property
    def cause(self) -> str: ...
    @property
    def message(self) -> str: ...


def write_report(
    folder: Path,
    documents: Iterable[Document],
    picture_path: Callable[[Figure], Path | None],
    failures: Iterable[Failure],
    sections: Iterable[ReportSection] = (),
    data_docs: Path | None = None,
) -> Path:
    """Write or refresh the report, holding one document at a time, and give its `index.html`.

    The page is replaced last, so a write that fails leaves the last report whole.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        files = ReportFiles(folder)
        catalogue = build_catalogue(
            documents, files.keep, lambda figure: files.keep_picture(picture_path(figure))
        )
        catalogue["failures"] = [
            {"source": failure.source, "cause": failure.cause, "message": failure.message}
            for failure in failures
        ]
        catalogue["sections"] = [
            {"name": section.name, "title": section.title, "details": files.keep(_shown(section))}
            for section in sections
        ]
        if data_docs is not None:
            catalogue["dataDocs"] = quote(Path(os.path.relpath(data_docs, folder)).as_posix())
        return files.publish(render_page("figtrace report", {"catalogue": catalogue}))


def _shown(section: ReportSection) -> dict[str, Any]:
    def block(item: Table | Plot) -> dict[str, Any]:
        if isinstance(item, Table):
            return item.model_dump()
        return item.model_dump(exclude={"png"}) | {"picture": png_address(item.png)}

    return {"text": section.text, "blocks": [block(item) for item in section.blocks]}
