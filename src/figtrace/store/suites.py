"""Running a Great Expectations suite on a dataframe."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from figtrace.store.data_docs import write_validation_page

if TYPE_CHECKING:
    import pandas as pd
    from great_expectations.expectations.expectation import Expectation

MAX_NAMED_ROWS = 20  # of each failed expectation; the rest are counted


class CheckCrashed(RuntimeError):
    """An expectation raised an error, so it says nothing of the data."""


class Breach(BaseModel):
    expectation: str
    count: int  # of rows at fault; 0 where the expectation is about the whole table
    rows: list[str]
    observed: str | None = None
    where: str | None = None  # the stored files that hold the rows

    def __str__(self) -> str:
        if not self.count:
            return f"{self.expectation} (observed: {self.observed})"
        more = f" and {self.count - len(self.rows)} more" if self.count > len(self.rows) else ""
        where = f", in {self.where}" if self.where else ""
        return f"{self.expectation} Broken by {', '.join(self.rows)}{more}{where}"


class CheckResult(BaseModel):
    suite: str
    rows: int
    breaches: list[Breach] = []

    @property
    def passed(self) -> bool:
        return not self.breaches


def run_suite(
    name: str,
    frame: "pd.DataFrame",
    expectations: Sequence["Expectation"],
    *,
    row_id: str | None = None,
    docs: Path | None = None,
    batch: str = "all",
) -> CheckResult:
    """Validates `frame`, naming faulty rows by their `row_id` column.

    Give each expectation a `description`: it is what a failure prints. With `docs`, a Data Docs
    page for this suite and `batch` is written in that folder.
    """
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    source = context.data_sources.add_pandas("figtrace").add_dataframe_asset(batch)
    # Great Expectations names unexpected rows by the frame's index.
    indexed = frame.reset_index(drop=True)
    data = source.add_batch_definition_whole_dataframe(batch).get_batch({"dataframe": indexed})
    outcome = data.validate(
        gx.ExpectationSuite(name=name, expectations=[e.copy() for e in expectations]),
        result_format={"result_format": "SUMMARY", "partial_unexpected_count": MAX_NAMED_ROWS},
    )
    breaches = [_breach(r, indexed, row_id) for r in outcome.results if not r.success]
    if docs:
        outcome.meta["expectation_suite_name"] = name
        write_validation_page(docs, name, batch, outcome, [str(breach) for breach in breaches])
    return CheckResult(suite=name, rows=len(frame), breaches=breaches)


def _breach(result: Any, frame: "pd.DataFrame", row_id: str | None) -> Breach:
    config = result.expectation_config
    what = config.description or f"{config.type} on {config.kwargs.get('column', 'the table')}."
    # A crash shows as success=False too, with its error under the metric's name.
    for info in [result.exception_info, *result.exception_info.values()]:
        if hasattr(info, "get") and info.get("raised_exception"):
            raise CheckCrashed(f"{what} could not be checked: {info['exception_message']}")
    positions = result.result.get("partial_unexpected_index_list", [])
    observed = result.result.get("observed_value")
    return Breach(
        expectation=what,
        count=result.result.get("unexpected_count", 0),
        rows=[str(frame.at[i, row_id]) if row_id else f"row {i}" for i in positions],
        observed=None if observed is None else str(observed),
    )
