"""The one list of stages. `parse` runs them all at once, and each asset runs one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from figtrace.documents.isolation import Heartbeat
from figtrace.papers import steps
from figtrace.papers.paper import Paper, PaperDiagram
from figtrace.papers.readers import reader_key
from figtrace.settings import Settings


@dataclass(frozen=True)
class Stage:
    name: str  # of its asset, and of its field of `Findings`
    version: int  # raise it when the same input would give another output
    table: str  # the published table that shows its work
    description: str
    settings: Callable[[Settings], object] = lambda settings: None  # what its output depends on
    on_paper: Callable[[Paper], None] | None = None
    on_diagram: Callable[[PaperDiagram], None] | None = None


STAGES = (
    Stage(
        "figures",
        version=1,
        table="figures",
        description="One row is a figure: its page, number, whole caption, box and crop. "
        "The paragraphs that cite it and the text of every page are kept with it.",
        settings=lambda settings: (settings.figures, settings.reading),
        on_paper=steps.find_figures,
    ),
    Stage(
        "screening",
        version=1,
        table="figures",
        description="One row is a figure, judged a diagram, chart, photo or other, with the "
        "reason, its language, its genre and four quality scores. Only diagrams go further.",
        on_paper=steps.screen,
    ),
    Stage(
        "text",
        version=1,
        table="text_lines",
        description="One row is a line of text in a diagram: the PDF's own where that is sound, "
        "and otherwise from OCR.",
        settings=lambda settings: (settings.reading, settings.reader == "vlm"),
        on_diagram=steps.read_text,
    ),
    Stage(
        "regions",
        version=1,
        table="regions",
        description="One row is a typed region of a diagram: a unit, a module, or a connector "
        "with its links.",
        settings=reader_key,
        on_diagram=steps.read_regions,
    ),
    Stage(
        "hierarchy",
        version=1,
        table="nodes",
        description="One row is a node of a diagram's Visual Layout Hierarchy, by Algorithm 1 of "
        "SciVSG.",
        on_diagram=steps.induce_hierarchy,
    ),
    Stage(
        "snippets",
        version=1,
        table="snippets",
        description="One row is a part of the caption or body that is aligned with a node, with "
        "its page and offset. Each node also gets a description from visual cues alone.",
        settings=lambda settings: settings.semantics,
        on_diagram=steps.attach_evidence,
    ),
    Stage(
        "scene_graph",
        version=1,
        table="entities",
        description="One row is a typed entity of a diagram. The relations between entities, and "
        "the verbatim span behind each claim, are kept with them.",
        settings=lambda settings: (settings.semantics, reader_key(settings)),
        on_diagram=steps.build_scene_graph,
    ),
)
FIGURE_STAGES = tuple(stage for stage in STAGES if stage.on_paper)


def stage_named(name: str) -> Stage:
    return next(stage for stage in STAGES if stage.name == name)


def run_stages(paper: Paper, stages: Sequence[Stage], heartbeat: Heartbeat) -> None:
    """Diagram by diagram, so that only one picture is in memory at a time."""
    for stage in stages:
        if stage.on_paper:
            stage.on_paper(paper)
            heartbeat()
    for index in paper.found.diagrams:
        diagram = PaperDiagram(paper, index, heartbeat)
        for stage in stages:
            if stage.on_diagram:
                stage.on_diagram(diagram)
                heartbeat()
