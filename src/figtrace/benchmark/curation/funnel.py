"""The counts from papers to candidates, before curation has its say."""

from collections.abc import Collection
from typing import NamedTuple

from figtrace.sources.catalogue import screened_out
from figtrace.store.engine import Connection
from figtrace.store.home import Home


class Intake(NamedTuple):
    screened_out: dict[str, int]  # papers that a harvest met and did not add, by reason
    failures: dict[str, int]  # files that could not be parsed, by cause
    papers: int
    figures: dict[str, int]  # by kind


def read_intake(home: Home, database: Connection, kept: Collection[str]) -> Intake:
    """A figure that is `kept` counts as a diagram, whatever a later screening makes of it."""

    def counts(column: str, table: str, *parameters: object) -> dict[str, int]:
        query = f"SELECT {column}, count(*) FROM {table} GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(database.execute(query, parameters).fetchall())

    kind = "CASE WHEN figure_id IN (SELECT unnest(?::VARCHAR[])) THEN 'diagram' ELSE kind END"
    papers, figures = sum(counts("reader", "papers").values()), counts(kind, "figures", list(kept))
    return Intake(screened_out(home), counts("cause", "failures"), papers, figures)
