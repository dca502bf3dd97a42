"""Having a reader read the gold's pictures, in child processes, and keeping what it read."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from figtrace.diagram import Diagram, FigureContext, Record, build_hierarchy
from figtrace.documents.errors import BadInput
from figtrace.documents.isolation import Heartbeat, run_isolated
from figtrace.evaluation.contenders import GOLD
from figtrace.evaluation.gold import Case, Exhibit, GoldSet
from figtrace.papers.figures import figure_artwork
from figtrace.papers.readers import Reader, reader_name
from figtrace.papers.stages import STAGES
from figtrace.settings import Settings, UsageError
from figtrace.store.atomic import write_atomically
from figtrace.store.keys import file_sha256, key_of
from figtrace.vision.errors import UNAVAILABLE, ModelUnavailable
from figtrace.vision.usage import Usage
from figtrace.vision.wording import Triple

READINGS_FORMAT = 1


class Graphs(Record):
    diagram: Diagram
    triples: tuple[Triple, ...] | None = None  # where they are a stage of their own


class Reading(Record):
    """What a reader made of one case."""

    graphs: Graphs | None = None
    from_picture_alone: Graphs | None = None  # for the settings that withhold the paper's text
    reason: str | None = None  # why there are none
    usage: Usage = Usage()


class Readings(NamedTuple):
    reader: str
    version: str
    by_case: dict[str, Reading]


class _Task(NamedTuple):
    case: str
    exhibit: Exhibit
    settings: Settings
    ablated: bool
    kept: Path


def read_gold(
    gold: GoldSet, readers: dict[str, Settings], folder: Path, done: Callable[[str], None]
) -> list[Readings]:
    """The first reader also reads without the paper's text. `folder` keeps finished readings."""
    return [
        Readings(name, GOLD, {case.id: _the_truth(case) for case in gold.cases})
        if name == GOLD
        else Readings(name, reader_name(own), _read_all(gold, own, not rank, folder, done))
        for rank, (name, own) in enumerate(readers.items())
    ]


def _read_all(
    gold: GoldSet, settings: Settings, ablated: bool, folder: Path, done: Callable[[str], None]
) -> dict[str, Reading]:
    stages = [(stage.version, stage.settings(settings)) for stage in STAGES]
    readings, tasks = {}, []
    for case in gold.cases:
        if not (shown := case.exhibit):
            readings[case.id] = Reading(reason=case.missing)
            continue
        source = file_sha256(shown.file), shown.figure, shown.context
        kept = folder / f"{key_of(READINGS_FORMAT, source, stages, ablated)}.json"
        try:
            readings[case.id] = Reading.model_validate_json(kept.read_bytes())
            done(case.id)
        except (FileNotFoundError, ValidationError):
            tasks.append(_Task(case.id, shown, settings, ablated, kept))
    with closing(run_isolated(_read, tasks, settings.workers)) as results:
        for task, result in results:
            if not isinstance(result, BadInput):
                write_atomically(task.kept, result.model_dump_json())
                readings[task.case] = result
            elif result.cause == UNAVAILABLE:  # zeros would be read as the model's own
                raise ModelUnavailable(result.message)
            else:
                readings[task.case] = Reading(reason=result.message)
            done(task.case)
    return readings


def _read(task: _Task, heartbeat: Heartbeat) -> Reading:
    from figtrace.documents.artwork import Artwork
    from figtrace.semantics import attach_evidence

    shown, settings = task.exhibit, task.settings
    if shown.figure:
        artwork = figure_artwork(shown.file, shown.figure, settings.limits)
    else:
        artwork = Artwork(shown.picture(settings.limits))
    reader = Reader(settings, heartbeat)
    marks = reader.regions(artwork, reader.text(artwork))
    if marks.reason:
        return Reading(reason=marks.reason, usage=reader.usage)
    height, width = artwork.picture.shape[:2]
    bare = Diagram(width=width, height=height, nodes=build_hierarchy(marks.regions, width, height))

    def graphs(context: FigureContext) -> Graphs:
        heartbeat()
        diagram = attach_evidence(bare, context, settings.semantics)
        return Graphs(**reader.scene_graphs(diagram, lambda: artwork.picture, context)._asdict())

    whole = graphs(shown.context)
    # Read afresh, not stripped: a caption sways types and labels without leaving a span.
    alone = graphs(FigureContext()) if task.ablated else None
    return Reading(graphs=whole, from_picture_alone=alone, usage=reader.usage)


def _the_truth(case: Case) -> Reading:
    if not (diagram := case.truth.diagram):
        raise UsageError(f"the reader gold needs gold with boxes, and {case.id} is a label file")
    alone = Graphs(diagram=_without_snippets(diagram))
    return Reading(graphs=Graphs(diagram=diagram), from_picture_alone=alone)


def _without_snippets(diagram: Diagram) -> Diagram:
    entities = {e.id: e for e in diagram.entities if e.evidence.source != "snippet"}
    relations = [
        relation.model_copy(update={"evidence": seen})
        for relation in diagram.relations
        if (seen := tuple(e for e in relation.evidence if e.source != "snippet"))
        and {relation.head, relation.tail} <= entities.keys()
    ]
    return Diagram(
        width=diagram.width,
        height=diagram.height,
        nodes=tuple(node.model_copy(update={"snippets": ()}) for node in diagram.nodes),
        entities=tuple(entities.values()),
        relations=tuple(relations),
    )
