"""The counts from papers to candidates, before curation has its say."""

from typing import NamedTuple

from figtrace.sources.catalogue import screened_out
from figtrace.store.engine import Connection
from figtrace.store.home import Home


class Intake(NamedTuple):
    screened_out: dict[str, int]  # papers that a harvest met and did not add, by reason
    failures: dict[str, int]  # files that could not be parsed, by cause
    papers: int
    figures: dict[str, int]  # by kind


def read_intake(home: Home, database: Connection) -> Intake:
    def counts(column: str, table: str) -> dict[str, int]:
        query = f"SELECT {column}, count(*) FROM {table} GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(database.execute(query).fetchall())

    papers = sum(counts("reader", "papers").values())
    return Intake(
        screened_out(home), counts("cause", "failures"), papers, counts("kind", "figures")
    )
