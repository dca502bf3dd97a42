"""Reading a Label Studio export, made with our labelling config or with any other."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json

from figtrace.benchmark.annotation.markup import Fault, Markup, QaPair
from figtrace.benchmark.annotation.submission import Submission, UnreadableFile
from figtrace.benchmark.label_studio import fields
from figtrace.benchmark.label_studio.regions import read_region
from figtrace.benchmark.label_studio.relations import read_relations
from figtrace.benchmark.label_studio.schema import Annotation, Result, Task
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.store.keys import key_of

# Each project files its copy of an uploaded picture under its own number and a random prefix.
_UPLOAD = re.compile(r"^/data/upload/\d+/(?:[0-9a-f]{8}-)?")
_PICTURE_KEYS = ("image", "img", "picture", "image_url", "ocr")
_CATEGORIES = {rule.category for rule in QA_RULES}


class Export(NamedTuple):
    submissions: list[Submission]
    skipped: int  # annotations whose annotator pressed Skip
    foreign: int  # tasks that figtrace did not write


def parse_json(content: bytes) -> Any:
    try:
        # Unlike json.loads, it refuses half a character, which no table could hold.
        return from_json(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        raise UnreadableFile("is not JSON in UTF-8; export it again as JSON") from error
    except ValueError as error:
        cause = f"is not JSON ({error})" if content.strip() else "is empty"
        raise UnreadableFile(f"{cause}; in Label Studio, choose the export format JSON") from error


def first_error(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg'].removeprefix('Value error, ')}"


def read_export(content: Any, source: str, seen: set[str] | None = None) -> Export:
    """`content` is the parsed JSON: a list of tasks, or one.

    Weekly exports repeat each other, so versions in `seen` are passed over and the rest are added.
    """
    submissions, skipped, foreign = list[Submission](), 0, 0
    for place, each in enumerate(content if isinstance(content, list) else [content], start=1):
        task = _task(place, each, seen)
        submissions += _submissions(task, _address(task) or f"task {task.id or place}", source)
        skipped += sum(bool(annotation.was_cancelled) for annotation in task.annotations)
        foreign += "figtrace" not in task.data
    names = {each.figure: _UPLOAD.sub("", each.figure) for each in submissions}
    uses = Counter(names.values())
    named = [
        replace(each, figure=name) if uses[name := names[each.figure]] == 1 else each
        for each in submissions
    ]
    return Export(named, skipped, foreign)


def _task(place: int, content: Any, seen: set[str] | None) -> Task:
    if not isinstance(content, dict) or not content.keys() & {"data", "annotations"}:
        is_short = isinstance(content, dict) and content.keys() & {"annotator", "annotation_id"}
        cause = "is a JSON-MIN export, which has no relations; export it as JSON"
        raise UnreadableFile(cause if is_short else "is no Label Studio export: it holds no tasks")
    # Releases before 1.0 call annotations completions.
    content = {"annotations": content.get("completions")} | content
    if seen is not None and content["annotations"]:
        content["annotations"] = [each for each in content["annotations"] if _is_new(each, seen)]
    try:
        task = Task.model_validate(content)
    except ValidationError as error:
        raise UnreadableFile(f"task {content.get('id', place)}: {first_error(error)}") from error
    if (stamp := task.data.get("figtrace", 1)) not in (fields.TASK_FORMAT, str(fields.TASK_FORMAT)):
        raise UnreadableFile(
            f"has tasks of format {stamp}; this figtrace reads {fields.TASK_FORMAT}"
        )
    return task


def _is_new(annotation: dict[str, Any], seen: set[str]) -> bool:
    if not (annotation.get("unique_id") and annotation.get("updated_at")):
        return True
    version = str([annotation.get(key) for key in ("unique_id", "updated_at", "completed_by")])
    is_new = version not in seen
    seen.add(version)
    return is_new


def _address(task: Task) -> str | None:
    """Label Studio numbers tasks afresh in each project, so what they show tells them apart."""
    keys = ("figure_id", *_PICTURE_KEYS) if "figtrace" in task.data else _PICTURE_KEYS
    if named := next((task.data[key] for key in keys if task.data.get(key)), None):
        return str(named) if not str(named).startswith("data:") else key_of(named)
    return key_of(task.data) if task.data else None


def _submissions(task: Task, figure: str, source: str) -> Iterator[Submission]:
    data, done = task.data, [each for each in task.annotations if not each.was_cancelled]
    size = _picture_size(task, done) if done else (0, 0)
    adjudicates = "figtrace" in data and data.get("stage") == "adjudication"
    about = {
        key: str(data[key]) for key in ("picture_sha256", "language", "genre") if data.get(key)
    }
    for place, each in enumerate(done, start=1):
        annotator = each.annotator or f"unnamed {place}"
        yield Submission(
            figure,
            annotator,
            _markup(each.result, size, own_config="figtrace" in data),
            source,
            uid=each.uid,
            updated=each.updated_at or each.created_at,
            decisive=adjudicates or bool(each.ground_truth),
            blind=data.get("stage") == "blind",
            adjudicates=adjudicates,
            edits_questions=adjudicates,
            labels="simulated" if data.get("simulated") else "annotated",
            **about,
        )


def _picture_size(task: Task, done: Sequence[Annotation]) -> tuple[float, float]:
    results = [result for each in done for result in each.result]
    boxes = [result for result in results if result.type.startswith("rectangle")]
    name = f"task {task.id}" if task.id else "a task"
    pictures = {f"{box.to_name!r}[{box.item_index or 0}]" for box in boxes if box.to_name}
    if len(pictures) > 1:
        raise UnreadableFile(f"{name} has boxes on several pictures: {', '.join(sorted(pictures))}")
    for result in results:
        if result.original_width and result.original_height:
            return result.original_width, result.original_height
    size: Any = task.data.get("width"), task.data.get("height")
    if all(isinstance(side, int) and side > 0 for side in size):
        return size
    if any((box.value.rotation or 0) % 360 for box in boxes):
        raise UnreadableFile(f"{name} has a rotated box, but not its picture's size")
    return 100, 100  # stretching a picture changes no IoU


def _markup(results: Sequence[Result], size: tuple[float, float], own_config: bool) -> Markup:
    grouped: dict[str, list[Result]] = defaultdict(list)
    questions, faults = [], []
    for place, result in enumerate(results):
        if result.from_name in _CATEGORIES and result.type == "textarea":
            for line in filter(str.strip, result.value.text):
                if 2 <= len(parts := fields.parts_of(line)) <= 4 and all(parts[:2]):
                    questions.append(QaPair(result.from_name, *parts))
                else:
                    cause = f"{result.from_name} has {line!r}, which should read: question | answer"
                    faults.append(Fault("question", cause))
        elif result.type != "relation":
            grouped[result.id or f"result {place}"].append(result)
    regions = {
        name: read_region(name, group, size)
        for name, group in grouped.items()
        if any(map(_is_placed, group))  # a field on the whole picture is no region
    }
    joins = read_relations([r for r in results if r.type == "relation"], regions, own_config)
    faults += [fault for region in regions.values() for fault in region.faults]
    marks = tuple(region.mark for region in regions.values())
    wires, claims = tuple(joins.wires), tuple(joins.claims)
    return Markup(*size, marks, wires, claims, tuple(questions), (*faults, *joins.faults))


def _is_placed(result: Result) -> bool:
    is_field = result.type in ("textarea", "choices", "rating", "number", "taxonomy", "datetime")
    return not is_field or result.value.x is not None
