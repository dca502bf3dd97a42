"""What the paper says around a figure."""

from figtrace.diagram.nodes import Record, Snippet


class FigureContext(Record):
    """Exact parts of the paper's extracted text. None holds garbled text."""

    caption: tuple[Snippet, ...] = ()  # several where it spans columns, pages or two languages
    citations: tuple[Snippet, ...] = ()  # the paragraphs that cite the figure
    paragraphs: tuple[Snippet, ...] = ()  # the whole body, in reading order
