"""A paper's findings as rows of the published tables."""

from dataclasses import asdict

from figtrace.papers.crops import crop_path
from figtrace.papers.findings import Findings
from figtrace.store.rows import DOCUMENT_TABLES, rows_of
from figtrace.store.tables import Rows

PAPER_TABLES = (*DOCUMENT_TABLES, "pages", "text_lines", "regions", "model_usage")


def paper_rows(found: Findings, source: str, paper_id: str, reader: str, figures_key: str) -> Rows:
    """It also takes unfinished findings, so that each stage can show its own rows."""
    rows = rows_of(found.document(source, paper_id, reader))
    for figure in rows["figures"]:
        figure["picture"] = str(crop_path(figures_key, figure["figure_id"]))
    keys = [{"paper_id": paper_id, "figure_id": name} for name in found.figure_ids(paper_id)]
    rows["pages"] = [{"paper_id": paper_id} | dict(page) for page in found.extraction.page_texts]
    rows["text_lines"] = [
        keys[index] | asdict(line) for index, lines in found.text.items() for line in lines
    ]
    rows["regions"] = [
        keys[index] | region.model_dump(mode="json")
        for index, marks in found.regions.items()
        for region in marks.regions
    ]
    rows["model_usage"] = [
        keys[index] | {"stage": stage} | dict(usage) for stage, index, usage in found.usage
    ]
    return rows
