"""What the Dagster UI shows of a stage: its counts, some rows and one picture."""

from collections import Counter
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from assets.metadata import picture_preview, rows_preview
from figtrace.diagram import Figure
from figtrace.papers.crops import crop_path
from figtrace.papers.file_list import added_files, papers_of
from figtrace.papers.findings import NO_READER, Findings
from figtrace.papers.lineage import Keys, Lineage
from figtrace.papers.paper_rows import paper_rows
from figtrace.papers.stages import Stage
from figtrace.report import draw_overlay
from figtrace.store.home import Home
from figtrace.store.tables import Row, declared_tables

_SCREENED = ("kind", "kind_reason", "language", "genre", "quality")
BOX_COLOUR = "#d6336c"


def stage_columns(stage: Stage) -> list[str]:
    """Two stages share the table `figures`, and each shows the columns that it fills."""
    names = [column.name for column in declared_tables()[stage.table].columns]
    if stage.name == "screening":
        return ["paper_id", "figure_id", *_SCREENED]
    if stage.name == "figures":
        return [name for name in names if name not in (*_SCREENED, "status", "reason")]
    return names


def stage_metadata(home: Home, stage: Stage, keys: Keys) -> dict[str, Any]:
    lineage, papers = Lineage.read(home, keys), papers_of(added_files(home))
    outcomes = {
        p: stored.outcome for p, stored in lineage.stored[stage.name].items() if p in papers
    }
    causes = Counter(outcome.cause for outcome in outcomes.values() if outcome.cause)
    metadata: dict[str, Any] = {
        "dagster/row_count": sum(outcome.rows for outcome in outcomes.values()),
        "papers": len(outcomes) - causes.total(),
        "papers failed": causes.total(),
        "key": keys[stage.name],
    }
    if causes:
        metadata["failures by cause"] = dict(causes)
    # The newest paper, so that the preview shows what a run has just added.
    with_rows = (p for p in reversed(papers) if lineage.is_finished(p) and outcomes[p].rows)
    if paper := next(with_rows, None):
        ((_, outputs),) = lineage.sources([paper]).outputs([paper])
        found = Findings.of_outputs(outputs)
        metadata |= _previews(home, stage, found, papers[paper].source, paper, keys["figures"])
    return metadata


def _previews(
    home: Home, stage: Stage, found: Findings, source: str, paper: str, figures_key: str
) -> dict[str, Any]:
    rows = paper_rows(found, source, paper, NO_READER, figures_key)[stage.table]
    ((figure_id, _),) = Counter(row["figure_id"] for row in rows).most_common(1)
    if stage.on_diagram:
        rows = [row for row in rows if row["figure_id"] == figure_id]
    shown = [name for name in stage_columns(stage) if name not in ("paper_id", "position")]
    previews = {"previewed paper": source, "preview": rows_preview(rows, shown)}
    if (crop := home.path / crop_path(figures_key, figure_id)).exists():
        figure = next(f for f in found.document(source, paper, "").figures if f.id == figure_id)
        with Image.open(crop) as image:
            drawn = _drawn_over(image.convert("RGB"), figure, rows if stage.on_diagram else [])
        previews["picture"] = picture_preview(drawn)
    return previews


def _drawn_over(image: Image.Image, figure: Figure, rows: list[Row]) -> Image.Image:
    if figure.nodes:
        return Image.fromarray(draw_overlay(np.asarray(image), figure))
    pen = ImageDraw.Draw(image)
    for left, top, right, bottom in (row["box"] for row in rows):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        pen.polygon(corners, outline=BOX_COLOUR, width=max(2, image.width // 500))
    return image
