"""A parsed document in other tools' formats."""

from figtrace.export.formats import FORMATS, export_document

__all__ = ["FORMATS", "export_document"]
