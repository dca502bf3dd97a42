"""The figures of a paper: page, number, caption, box, picture and citing paragraphs."""

from figtrace.papers.figures.appearance import Appearance
from figtrace.papers.figures.extraction import extract_figures
from figtrace.papers.figures.pictures import figure_artwork, figure_picture
from figtrace.papers.figures.records import ExtractedFigure, Extraction, PageText

__all__ = [
    "Appearance",
    "ExtractedFigure",
    "Extraction",
    "PageText",
    "extract_figures",
    "figure_artwork",
    "figure_picture",
]
