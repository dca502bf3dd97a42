"""Loading a folder of gold, in either form, as cases to read and score."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from figtrace.diagram import FigureContext, Genre, Language
from figtrace.diagram.gold import GOLD_FORMAT, GoldDiagram, Question
from figtrace.diagram.matching import SAME_PROPORTIONS, loosely
from figtrace.documents.errors import BadInput
from figtrace.documents.images import load_image
from figtrace.documents.isolation import Heartbeat, run_isolated
from figtrace.documents.pixels import Picture
from figtrace.evaluation.facts import Facts
from figtrace.evaluation.label_files import LabelFile
from figtrace.papers.figures import ExtractedFigure, Extraction, extract_figures, figure_picture
from figtrace.papers.inputs import as_text
from figtrace.settings import Settings, UsageError, bundled
from figtrace.settings.limits import Limits
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256, key_of


@dataclass(frozen=True)
class Exhibit:
    """What a reader is shown of a case. It holds nothing of the truth."""

    file: Path  # a picture, or a PDF
    context: FigureContext
    figure: ExtractedFigure | None = None  # its place in a PDF

    def picture(self, limits: Limits) -> Picture:
        if self.figure:
            return figure_picture(self.file, self.figure, limits)
        return load_image(self.file, limits)


@dataclass(frozen=True)
class Case:
    id: str
    labels: str
    language: Language
    genre: Genre | None
    truth: Facts
    questions: tuple[Question, ...]
    exhibit: Exhibit | None = None
    missing: str | None = None  # why there is no exhibit; the case then scores 0


@dataclass(frozen=True)
class GoldSet:
    name: str
    fingerprint: str
    cases: tuple[Case, ...]

    @property
    def labels(self) -> str:
        """Who made it, such as `model-labelled`, or `20 annotated, 4 generated`."""
        made = Counter(case.labels for case in self.cases)
        return ", ".join(f"{n} {how}" if len(made) > 1 else how for how, n in made.most_common())


def gold_of_home(home: Home) -> GoldSet:
    own, annotated = home.path / "gold", home.path / "annotations" / "gold"
    if folder := home.settings.evaluation.gold or (own if own.is_dir() else None):
        return load_gold(folder, home.settings)
    if any(annotated.glob("[!.]*.json")):
        return replace(load_gold(annotated, home.settings), name="annotations")
    return replace(load_gold(bundled("samples", "gold"), home.settings), name="samples")


def load_gold(folder: Path, settings: Settings) -> GoldSet:
    """Gold at fault is refused whole, since a score on part of it would pass for the real one."""
    folder = folder.expanduser().resolve()
    if not (files := sorted(folder.glob("[!.]*.json"))):
        raise UsageError(f"{folder}: is no folder of gold, which holds a .json for each diagram")
    records = {file: _read(file) for file in files}
    sources = {file: _source(file, record, settings) for file, record in records.items()}
    papers = {sources[file] for file, record in records.items() if isinstance(record, LabelFile)}
    tasks = ((paper, settings) for paper in sorted(papers))
    found = {task[0]: each for task, each in run_isolated(_extract, tasks, settings.workers)}
    cases = []
    for file, record in records.items():
        name, source = as_text(file.stem), sources[file]
        if isinstance(record, LabelFile):
            truth, (exhibit, missing) = record.facts(), _locate(record, source, found[source])
        else:
            _check_picture(file, record, source, settings.limits)
            truth, exhibit, missing = (
                Facts.of(record.diagram),
                Exhibit(source, record.context),
                None,
            )
        about = record.labels, record.language, record.genre
        cases.append(Case(name, *about, truth, record.questions, exhibit, missing))
    hashes = [file_sha256(file) for file in [*files, *sorted(set(sources.values()))]]
    return GoldSet(as_text(folder.name), key_of(hashes), tuple(cases))


def _read(file: Path) -> GoldDiagram | LabelFile:
    try:
        fields = json.loads(file.read_bytes())
    except ValueError as error:
        raise UsageError(f"{file}: is not JSON: {error}") from error
    if not isinstance(fields, dict) or not fields.keys() & {"diagram", "paper"}:
        raise UsageError(f"{file}: is no gold: it has neither `diagram` nor `paper`")
    if fields.get("format", GOLD_FORMAT) != GOLD_FORMAT:
        raise UsageError(
            f"{file}: has format {fields['format']}; this figtrace reads {GOLD_FORMAT}"
        )
    try:
        return GoldDiagram(**fields) if "diagram" in fields else LabelFile(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        parts = file, ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise UsageError(": ".join(map(str, filter(None, parts)))) from error


def _source(file: Path, record: GoldDiagram | LabelFile, settings: Settings) -> Path:
    if isinstance(record, GoldDiagram):
        return file.parent / record.picture
    given = settings.evaluation.papers
    folders = [given.resolve()] if given else [file.parent, file.parents[1] / "papers"]
    for folder in folders:
        if (paper := folder / f"{record.paper}.pdf").is_file():
            return paper
    searched = " or ".join(map(str, folders))
    raise UsageError(f"{file}: {record.paper}.pdf is not in {searched}; give --papers")


def _check_picture(file: Path, record: GoldDiagram, picture: Path, limits: Limits) -> None:
    diagram = record.diagram
    if not diagram.nodes:
        raise UsageError(f"{file}: its diagram has no nodes")
    try:
        height, width = load_image(picture, limits).shape[:2]
    except BadInput as error:
        raise UsageError(f"{picture}: {error.message}") from error
    # A picture may be scaled, since boxes are compared in shares of it, but not cropped.
    if abs(width * diagram.height / (height * diagram.width) - 1) > SAME_PROPORTIONS:
        raise UsageError(
            f"{file}: its diagram is {diagram.width} by {diagram.height}, and its picture "
            f"{width} by {height}"
        )


def _extract(task: tuple[Path, Settings], heartbeat: Heartbeat) -> Extraction:
    paper, settings = task
    return extract_figures(paper, settings.limits, settings.figures, settings.reading)


def _locate(
    record: LabelFile, paper: Path, found: Extraction | BadInput
) -> tuple[Exhibit | None, str | None]:
    if isinstance(found, BadInput):
        raise UsageError(f"{paper}: {found.message}")
    for figure in found.figures:
        if (figure.page, loosely(figure.number or "")) == (record.page, loosely(record.number)):
            context = FigureContext(
                caption=figure.caption_parts,
                citations=figure.citations,
                paragraphs=found.paragraphs,
            )
            return Exhibit(paper, context, figure), None
    return None, f"figure {record.number} was not found on page {record.page} of its paper"
