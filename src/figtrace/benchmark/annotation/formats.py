"""Reading any file that can be imported: an export, a document, gold or a sheet of questions."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from figtrace.benchmark.annotation.archive import Receipt
from figtrace.benchmark.annotation.from_diagram import Draft, markup_of
from figtrace.benchmark.annotation.markup import Markup, QaPair
from figtrace.benchmark.annotation.sheets import SHEET_SUFFIXES, Sheet, read_sheet
from figtrace.benchmark.annotation.submission import Submission, UnreadableFile
from figtrace.benchmark.label_studio.exports import first_error, parse_json, read_export
from figtrace.diagram import Record
from figtrace.diagram.gold import GoldDiagram

SUFFIXES = (".json", *SHEET_SUFFIXES)


class DraftGold(GoldDiagram):
    diagram: Draft  # type: ignore[assignment]

    def markup(self) -> Markup:
        asked = tuple(QaPair(**dict(each)) for each in self.questions)
        return replace(markup_of(self.diagram), questions=asked)


class _DraftFigure(Draft):
    id: str


class _DraftDocument(Record):
    annotator: str | None = None
    figures: tuple[_DraftFigure, ...]


class Contents(NamedTuple):
    submissions: list[Submission]
    sheet: Sheet = Sheet([], [])
    gold: DraftGold | None = None  # it brings its own picture
    skipped: int = 0

    @property
    def figures(self) -> list[str]:
        named = (*(each.figure for each in self.submissions), *(row[1] for row in self.sheet.pairs))
        return list(dict.fromkeys(named))


def read_contents(content: bytes, receipt: Receipt, seen: set[str] | None = None) -> Contents:
    """`seen` is as in `read_export`."""
    if receipt.suffix in SHEET_SUFFIXES:
        return Contents([], read_sheet(content))
    if receipt.suffix in (".xls", ".ods", ".numbers"):
        raise UnreadableFile("is a kind of spreadsheet that is not read; save it as XLSX")
    parsed = parse_json(content)
    if isinstance(parsed, dict) and parsed.keys() & {"figures", "diagram"}:
        contents = _own(parsed, receipt)
    else:
        contents = _exported(parsed, receipt, seen)
    submissions = [
        replace(
            each,
            original=receipt.sha256,
            annotator=receipt.annotator or each.annotator,
            updated=each.updated or receipt.imported_at,
            decisive=each.decisive or receipt.senior,
            adjudicates=each.adjudicates or receipt.senior,
        )
        for each in contents.submissions
    ]
    return contents._replace(submissions=submissions)


def _exported(parsed: Any, receipt: Receipt, seen: set[str] | None) -> Contents:
    export = read_export(parsed, receipt.name, seen)
    if export.foreign:
        raise UnreadableFile(
            "has tasks that `figtrace annotate export` did not write, so they name no figure; "
            "`figtrace annotate agreement` reads it"
        )
    if receipt.annotator and len({each.annotator for each in export.submissions}) > 1:
        raise UnreadableFile("holds several annotators' work, so --annotator cannot name it")
    return Contents(export.submissions, skipped=export.skipped)


def _own(parsed: dict[str, Any], receipt: Receipt) -> Contents:
    if parsed.get("format", 1) != 1:
        raise UnreadableFile(f"has format {parsed['format']}; this figtrace reads 1")
    try:
        if "diagram" in parsed:
            return _gold(DraftGold.model_validate(parsed), receipt)
        document = _DraftDocument.model_validate(parsed)
    except ValidationError as error:
        raise UnreadableFile(first_error(error)) from error
    # Without a name, a reader's output would pass as a person's work.
    if not (annotator := receipt.annotator or document.annotator):
        raise UnreadableFile('does not say who corrected it: give --annotator, or add "annotator"')
    drawn = (figure for figure in document.figures if figure.nodes)
    return Contents([Submission(f.id, annotator, markup_of(f), receipt.name) for f in drawn])


def _gold(gold: DraftGold, receipt: Receipt) -> Contents:
    submission = Submission(
        gold.figure_id or re.sub(r"^\W|[^\w.~-]", "_", Path(receipt.name).stem),
        (gold.provenance and gold.provenance.adjudicator) or "unnamed",
        gold.markup(),
        receipt.name,
        decisive=True,
        adjudicates=True,
        edits_questions=True,
        labels=gold.labels,
    )
    return Contents([submission], gold=gold)
