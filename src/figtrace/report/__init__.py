"""The report: static pages that work offline, and previews of a diagram."""

from figtrace.report.folder import write_report
from figtrace.report.overlay import draw_overlay
from figtrace.report.section import Plot, ReportSection, Table
from figtrace.report.single_page import document_page

__all__ = ["Plot", "ReportSection", "Table", "document_page", "draw_overlay", "write_report"]
