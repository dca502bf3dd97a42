"""Publishing where annotation stands: its tables, and its pages of the report."""

from pathlib import Path

from figtrace.benchmark.annotation.rows import tables_of
from figtrace.benchmark.annotation.standing import Standing
from figtrace.report.annotation import annotation_sections
from figtrace.report.of_home import keep_section, write_home_report
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables
from figtrace.store.publish import publish


def publish_annotation(home: Home, standing: Standing) -> tuple[Path, list[str]]:
    """Gives the report's page, and any warnings."""
    keep_tables(home, "annotation", tables_of(standing))
    for section in annotation_sections(standing):
        keep_section(home, section)
    warnings = list(publish(home).warnings)
    return write_home_report(home), warnings
