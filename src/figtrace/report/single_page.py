"""One document as one self-contained file."""

from collections.abc import Mapping
from typing import Any

from figtrace.diagram import Document, Figure
from figtrace.report.catalogue import PictureAddresses, build_catalogue
from figtrace.report.page import png_address, render_page


def document_page(document: Document, pictures: Mapping[str, bytes]) -> str:
    """The report on one document. `pictures` holds a PNG for each figure's id."""
    blocks: dict[str, Any] = {}

    def keep(contents: Any) -> str:
        name = f"block-{len(blocks)}"
        blocks[name] = contents
        return name

    def pictures_of(figure: Figure) -> PictureAddresses | None:
        return PictureAddresses(png_address(pictures[figure.id])) if figure.id in pictures else None

    catalogue = build_catalogue([document], keep, pictures_of)
    return render_page(document.source, blocks | {"catalogue": catalogue})
