"""The diagrams that screening passed on, and what curation knows of each."""

from collections.abc import Mapping
from statistics import fmean

from figtrace.diagram import Genre, Language, Quality, Record
from figtrace.papers.findings import PAPER_PREFIX
from figtrace.store.documents import select
from figtrace.store.engine import Connection

Cell = tuple[Genre, Language]  # of Table B.1

_CANDIDATES = """
SELECT
    figure_id, paper_id, genre, language, quality, picture, coalesce(words, '') AS words,
    CASE WHEN status != 'read' THEN coalesce(reason, status) END AS unreadable
FROM figures LEFT JOIN (
    SELECT figure_id, string_agg(text, ' ' ORDER BY position) AS words FROM nodes GROUP BY ALL
) USING (figure_id)
WHERE kind = 'diagram' OR figure_id IN (SELECT unnest(?::VARCHAR[]))
ORDER BY figure_id
"""


class Standing(Record):
    """What a candidate is judged by. A kept one holds on to it, whatever a later reader says."""

    genre: Genre
    language: Language
    quality: Quality

    @property
    def cell(self) -> Cell:
        return self.genre, self.language

    @property
    def score(self) -> float:
        return round(fmean(score for _, score in self.quality), 4)


class Candidate(Record):
    figure_id: str
    paper_id: str
    standing: Standing
    picture: str  # relative to the home
    words: str = ""  # its nodes' texts, in reading order
    unreadable: str | None = None  # why


def read_candidates(
    database: Connection, kept: Mapping[str, Standing] | None = None
) -> list[Candidate]:
    """One that is `kept` stays as it was judged then, even where it is no longer read at all."""
    kept = kept or {}
    return [
        Candidate(**row | {"unreadable": None}, standing=kept[row["figure_id"]])
        if row["figure_id"] in kept
        else Candidate(**row, standing=Standing(**row))
        for row in select(database, _CANDIDATES, list(kept))
    ]


def awaiting_their_papers(
    database: Connection, kept: Mapping[str, Standing]
) -> dict[str, Standing]:
    """The kept diagrams of papers that failed this time, as by a timeout, and may parse again."""
    failed = select(database, "SELECT paper_id FROM failures WHERE paper_id IS NOT NULL")
    prefixes = {row["paper_id"][:PAPER_PREFIX] for row in failed}
    return {name: standing for name, standing in kept.items() if name[:PAPER_PREFIX] in prefixes}
