"""The diagrams that screening passed on, and what curation knows of each."""

from statistics import fmean

from figtrace.diagram import Genre, Language, Quality, Record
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
WHERE kind = 'diagram'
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


def read_candidates(database: Connection) -> list[Candidate]:
    return [Candidate(**row, standing=Standing(**row)) for row in select(database, _CANDIDATES)]
