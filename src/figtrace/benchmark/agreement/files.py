"""The submissions in some exports, read without a home."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from figtrace.benchmark.annotation.submission import Submission, UnreadableFile, latest
from figtrace.benchmark.label_studio.exports import parse_json, read_export


class ReadExports(NamedTuple):
    submissions: list[Submission]
    refused: dict[Path, str]  # each with its cause
    notes: list[str]  # what the figures leave out, or should be read with


def read_exports(files: Sequence[Path]) -> ReadExports:
    found, refused, skipped = list[Submission](), {}, 0
    for file in files:
        try:
            export = read_export(parse_json(file.read_bytes()), str(file))
        except (UnreadableFile, OSError) as error:
            refused[file] = getattr(error, "strerror", None) or str(error)
        else:
            found += export.submissions
            skipped += export.skipped
    shared = _shared_names(found)
    named = [
        replace(each, annotator=f"{each.annotator} in {each.source}")
        if each.annotator in shared
        else each
        for each in found
    ]
    current = latest(named)
    opinions = [each for each in current if not each.adjudicates]
    counts = {
        "Skipped annotations, left out": skipped,
        "Repeated or older annotations, left out": len(found) - len(current),
        "Adjudications, left out": len(current) - len(opinions),
        "Regions that are no rectangles, left out of the boxes": sum(
            len(each.markup.marks) - len(each.markup.boxed) for each in opinions
        ),
        "Lines, fields or relations that could not be read": sum(
            len(each.markup.faults) for each in opinions
        ),
        "Simulated annotations, which are no people's work": sum(
            each.labels == "simulated" for each in opinions
        ),
    }
    notes = [f"{what}: {count}." for what, count in counts.items() if count]
    notes += [
        f"Annotator {name} has other work on one diagram in each file, and counts as one a file."
        for name in sorted(shared)
    ]
    return ReadExports(current, refused, notes)


def _shared_names(submissions: Sequence[Submission]) -> set[str]:
    """Everyone who runs their own Label Studio is its user 1. An e-mail address is one person."""
    work: dict[tuple[str, str], dict[str, set[object]]] = defaultdict(lambda: defaultdict(set))
    for each in submissions:
        if "@" not in each.annotator and not each.adjudicates:
            work[each.annotator, each.figure][each.source].add(each.uid or each.markup)
    return {
        name
        for (name, _), by_file in work.items()
        if len(by_file) > 1 and not set.intersection(*by_file.values())
    }
