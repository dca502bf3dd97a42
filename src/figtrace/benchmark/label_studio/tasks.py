"""A folder that Label Studio can be set up from: the config, the tasks and their pictures."""

import base64
import json
import mimetypes
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from figtrace.benchmark.adjudication.comparison import letter, side_by_side
from figtrace.benchmark.adjudication.outcomes import Outcome
from figtrace.benchmark.annotation.archive import Archive, Card
from figtrace.benchmark.annotation.cards import Shown
from figtrace.benchmark.annotation.from_diagram import markup_of
from figtrace.benchmark.annotation.markup import Markup
from figtrace.benchmark.annotation.sheets import blank_sheet, is_untouched
from figtrace.benchmark.label_studio.config import labelling_config
from figtrace.benchmark.label_studio.fields import TASK_FORMAT
from figtrace.benchmark.label_studio.writing import results_of
from figtrace.settings.semantics import SemanticsSettings
from figtrace.store.atomic import write_atomically

LOCAL_FILES = "/data/local-files/?d=pictures/"
Task = dict[str, Any]


@dataclass(frozen=True)
class TaskFolder:
    path: Path
    archive: Archive
    semantics: SemanticsSettings
    picture_url: str | None = LOCAL_FILES  # what comes before a picture's name; None embeds it

    def write_annotation(self, figures: Sequence[Shown], blind: bool) -> list[Task]:
        tasks = [
            self.task(card, "blind")
            if blind or reading is None
            else self.task(card, "prefilled", markup_of(reading))
            for card, reading in figures
        ]
        self._write(tasks, adjudication=False)
        # Someone may have begun to fill it in.
        if not (sheet := self.path / "questions.csv").exists() or is_untouched(sheet.read_bytes()):
            write_atomically(sheet, blank_sheet(card for card, _ in figures))
        return tasks

    def write_adjudication(self, outcomes: Iterable[Outcome]) -> list[Task]:
        tasks = [self._disputed(outcome) for outcome in outcomes if outcome.status == "disputed"]
        self._write(tasks, adjudication=True)
        return tasks

    def task(self, card: Card, stage: str, start: Markup | None = None) -> Task:
        context = dict.fromkeys(s.text for s in (*card.context.caption, *card.context.citations))
        data = {
            "image": self._address(card.picture, self.archive.picture(card).read_bytes()),
            **card.model_dump(exclude={"format", "picture", "context", "paper_id"}),
            "context": "\n\n".join(context) or "This picture came without a paper.",
            "stage": stage,
            "figtrace": TASK_FORMAT,
        }
        if self.archive.simulated:
            data["simulated"] = True
        if start is None:
            return {"data": data}
        prediction = {"model_version": f"figtrace {stage}", "result": results_of(start)}
        return {"data": data, "predictions": [prediction]}

    def _disputed(self, outcome: Outcome) -> Task:
        assert outcome.proposal
        card = outcome.card
        asked = (pair for entry in outcome.opinions for pair in entry.submission.markup.questions)
        start = replace(outcome.proposal, questions=tuple(dict.fromkeys(asked)))
        lines = [
            f"{number}. {each.kind.capitalize()}: {each.subject}. "
            + " ".join(f"{letter(side)}: {view}." for side, view in enumerate(each.views))
            for number, each in enumerate(outcome.disagreements, start=1)
        ]
        picture = side_by_side(outcome, self.archive.picture(card))
        task = self.task(card, "adjudication", start)
        task["data"]["disagreements"] = "\n".join(lines)
        task["data"]["comparison"] = self._address(f"{card.figure_id}.compared.png", picture)
        return task

    def _address(self, name: str, picture: bytes) -> str:
        if self.picture_url is None:
            return (
                f"data:{mimetypes.guess_type(name)[0]};base64,{base64.b64encode(picture).decode()}"
            )
        file = self.path / "pictures" / name
        if not file.exists() or file.read_bytes() != picture:
            write_atomically(file, picture)
        return self.picture_url + quote(name)

    def files(self, adjudication: bool) -> tuple[Path, Path]:
        """The config and the tasks. One folder, and so one Label Studio, serves both projects."""
        prefix = "adjudication-" * adjudication
        return self.path / f"{prefix}config.xml", self.path / f"{prefix}tasks.json"

    def _write(self, tasks: list[Task], adjudication: bool) -> None:
        config, listing = self.files(adjudication)
        write_atomically(config, labelling_config(self.semantics, adjudication))
        write_atomically(listing, json.dumps(tasks, ensure_ascii=False))
