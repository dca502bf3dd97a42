"""A run's events as progress bars, and a line for each asset and check."""

import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

import dagster as dg
from rich.progress import Progress, TaskID

from ops.fan_out import ITEM_COUNT, ITEM_DONE

CHECKED = "figtrace-"  # a training's progress starts with its model's name


class Narrator:
    def __init__(
        self, bars: Progress, say: Callable[[str], None], complain: Callable[[str], None]
    ) -> None:
        self._bars, self._say, self._complain = bars, say, complain
        self._tasks: dict[str, TaskID] = {}
        self._totals = Counter[str]()
        self.built: list[str] = []

    def __call__(self, entry: dg.EventLogEntry) -> None:
        asset = (entry.step_key or "").partition(".")[0]
        event = entry.dagster_event
        data: Any = event and event.event_specific_data
        if event is None:
            if entry.user_message.startswith(ITEM_DONE) and asset in self._tasks:
                self._bars.advance(self._tasks[asset])
            elif entry.level == logging.WARNING or entry.user_message.startswith(CHECKED):
                self._say(entry.user_message)
        elif event.is_step_start and asset not in self._tasks:
            self._tasks[asset] = self._bars.add_task(asset, total=None)
        elif event.is_successful_output and data.mapping_key is not None:
            self._totals[asset] += data.metadata[ITEM_COUNT].value
            self._bars.update(self._tasks[asset], total=self._totals[asset])
        elif event.is_step_materialization:
            self._materialised(data.materialization)
        elif event.event_type == dg.DagsterEventType.ASSET_CHECK_EVALUATION:
            self._checked(data)
        elif event.is_step_failure:
            self._complain(f"error: {asset}: {_reason(data.error)}")
        elif event.is_job_failure and data and data.error:
            self._complain(f"error: {_reason(data.error)}")
        if event and event.is_step_success and _is_last(entry):
            self._bars.update(self._tasks[asset], visible=False)

    def _materialised(self, materialization: dg.AssetMaterialization) -> None:
        name, metadata = materialization.asset_key.to_user_string(), materialization.metadata
        self.built.append(name)
        rows, worked = metadata.get("dagster/row_count"), metadata.get("papers worked")
        line = f"{name:<22}" + (f"rows: {rows.value:<12,}" if rows else "done")
        if worked:
            line += f"papers worked: {worked.value:,}"
        if model := metadata.get("model"):
            line = f"{name:<22}{model.value}, {metadata['challenge'].value}"
        self._say(line.rstrip())

    def _checked(self, check: Any) -> None:
        if check.passed:
            self._say(f"  {check.check_name:<19} passed")
        else:
            self._complain(f"check failed: {check.check_name}: {check.description or ''}")


def _is_last(entry: dg.EventLogEntry) -> bool:
    step = entry.step_key or ""
    return "." not in step or step.endswith("_collect")


def _reason(error: Any) -> str:
    """Dagster wraps the step's own error in one that only names the step."""
    if error is None:
        return "the step failed"
    own = error.cause or error
    return str(own.message).strip().removeprefix(f"{own.cls_name}: ")
