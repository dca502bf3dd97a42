"""Great Expectations on the written files. DuckDB first sums them up, so that memory is bounded."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from figtrace.flowcharts.collector import collector_paused
from figtrace.flowcharts.queries import literally, query
from figtrace.questions import TEMPLATES
from figtrace.store.suites import CheckResult, run_suite

# By name, which is also that of the query that sums the files up.
CHECKS = {
    "balanced": "Templates are equally common in a split, and so are each template's answers.",
    "disjoint_vocabularies": "No word is in the labels of two splits.",
    "answer_among_choices": "The answer is among the choices once, and no choice is repeated.",
    "uniform_position": "The answer is equally likely to stand in each place among the choices.",
}
# Standard deviations from an even share. Fair shuffling goes further once in 500 million.
MOST_DEVIATION = 6
_RANGES = {
    "balanced": {"answer_spread": (0, 1), "template_spread": (0, 0)},
    "disjoint_vocabularies": {"splits": (1, 1)},
    "answer_among_choices": {"times_offered": (1, 1), "repeated_choices": (0, 0)},
    "uniform_position": {"deviation": (-MOST_DEVIATION, MOST_DEVIATION)},
}


def run_checks(
    connection: DuckDBPyConnection,
    charts: Sequence[Path],
    questions: Sequence[Path],
    docs: Path | None = None,
) -> list[CheckResult]:
    """With `docs`, Data Docs pages are written there."""
    with collector_paused():
        from great_expectations.expectations import ExpectColumnValuesToBeBetween

    labelled = [text for text, template in TEMPLATES.items() if template.kind == "label"]
    connection.register("label_templates", pa.table({"template": labelled}))
    results = []
    for name, description in CHECKS.items():
        files = charts if name == "disjoint_vocabularies" else questions
        frame = connection.sql(query(name), params=[literally(files)]).df()
        expectations = [
            ExpectColumnValuesToBeBetween(
                column=column, min_value=least, max_value=most, description=description
            )
            for column, (least, most) in _RANGES[name].items()
        ]
        suite = f"flowcharts_{name}"
        results.append(run_suite(suite, frame, expectations, row_id="subject", docs=docs))
    return results
