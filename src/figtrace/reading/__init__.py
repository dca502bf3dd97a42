"""From a figure's artwork to its text, and from both to regions and links."""

from figtrace.reading.reader import READER, Reading, read_regions
from figtrace.reading.text import read_text

__all__ = ["READER", "Reading", "read_regions", "read_text"]
