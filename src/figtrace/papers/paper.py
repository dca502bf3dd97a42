"""One file on its way through the stages."""

from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from figtrace.documents.isolation import Heartbeat
from figtrace.papers.figures import figure_artwork, figure_picture
from figtrace.papers.findings import Findings
from figtrace.settings import Settings

if TYPE_CHECKING:
    from figtrace.documents.artwork import Artwork

PNG_EFFORT = 3  # of 9: a third of the default's time, for a tenth more bytes


@dataclass
class Paper:
    path: Path
    settings: Settings
    found: Findings = field(default_factory=Findings)

    def crop(self, index: int) -> bytes:
        """The figure's picture, as a PNG."""
        from PIL import Image

        figure = self.found.extraction.figures[index]
        png = BytesIO()
        picture = figure_picture(self.path, figure, self.settings.limits)
        Image.fromarray(picture).save(png, "PNG", compress_level=PNG_EFFORT)
        return png.getvalue()


@dataclass
class PaperDiagram:
    """One diagram of a paper. Its artwork is captured at most once, for all the stages."""

    paper: Paper
    index: int
    heartbeat: Heartbeat

    @cached_property
    def artwork(self) -> "Artwork":
        figure = self.paper.found.extraction.figures[self.index]
        return figure_artwork(self.paper.path, figure, self.paper.settings.limits)
