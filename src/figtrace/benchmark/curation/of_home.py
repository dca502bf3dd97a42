"""Curating what a home has published, and keeping the outcome."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from figtrace.benchmark.curation.candidates import (
    Candidate,
    Cell,
    Standing,
    awaiting_their_papers,
    read_candidates,
)
from figtrace.benchmark.curation.choice import KEPT, Verdict, choose
from figtrace.benchmark.curation.duplicates import Originals
from figtrace.benchmark.curation.funnel import Intake, read_intake
from figtrace.benchmark.curation.ledger import Ledger, read_ledger, write_ledger
from figtrace.benchmark.curation.quotas import places_of, weights_of
from figtrace.benchmark.curation.splits import deal_papers
from figtrace.store.database import open_database
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables
from figtrace.store.publish import Published, publish
from figtrace.store.tables import Row

TABLE = "curation"


@dataclass(frozen=True)
class Curation:
    intake: Intake
    places: dict[Cell, int]
    rows: list[Row]  # of the table `curation`
    added: int  # since the last curation
    dropped: int
    published: Published

    @property
    def kept(self) -> list[Row]:
        return [row for row in self.rows if row["verdict"] == KEPT]


def curated_figure_ids(home: Home) -> list[str] | None:
    """The kept diagrams that the home still holds, oldest first. None if it was never curated."""
    if (kept := read_ledger(home).kept) is None:
        return None
    with open_database(home) as database:
        held = {name for (name,) in database.execute("SELECT figure_id FROM figures").fetchall()}
    return [name for name in kept if name in held]


def splits_of(home: Home, diagrams: Iterable[tuple[str, Hashable]]) -> dict[str, str]:
    """Each paper's split, given each diagram's paper and cell. One without gets it for good."""
    with home.lock(TABLE):
        ledger = read_ledger(home)
        ledger.splits = deal_papers(diagrams, ledger.splits, home.settings.curation.splits)
        write_ledger(home, ledger)
    return ledger.splits


def curate(home: Home, afresh: bool = False) -> Curation:
    """With `afresh`, diagrams that were kept before get no precedence. Papers keep their splits."""
    settings = home.settings.curation
    with home.lock(TABLE):
        ledger = read_ledger(home)
        before = set(ledger.kept or ())
        ledger.kept = None if afresh else ledger.kept
        earlier = ledger.kept or {}
        with open_database(home) as database:
            intake = read_intake(home, database, earlier)
            candidates = read_candidates(database, earlier)
            absent = awaiting_their_papers(database, earlier)
        ledger.size = settings.size or ledger.size
        ledger.fill = ledger.fill if settings.fill is None else settings.fill
        weights = weights_of(settings.quota)
        shared_out = places_of(settings.quota, ledger.size or sum(weights.values()))
        places = {cell: count for cell, count in shared_out.items() if weights[cell]}
        verdicts = _decide(home, candidates, absent, places, ledger)
        write_ledger(home, ledger)
        rows = sorted((_row(each, ledger) for each in verdicts), key=lambda row: row["figure_id"])
        keep_tables(home, TABLE, {TABLE: rows})
    now = set(ledger.kept or ())
    return Curation(intake, places, rows, len(now - before), len(before - now), publish(home))


def _decide(
    home: Home,
    candidates: list[Candidate],
    absent: dict[str, Standing],
    places: dict[Cell, int],
    ledger: Ledger,
) -> list[Verdict]:
    """Enters the outcome in the ledger. The `absent` diagrams stay there, and hold their places."""
    settings, earlier = home.settings.curation, list(ledger.kept or ())
    held = Counter(standing.cell for standing in absent.values())
    free = {cell: max(0, count - held[cell]) for cell, count in places.items()}
    known = {c.picture: ledger.hashes[c.picture] for c in candidates if c.picture in ledger.hashes}
    originals = Originals(home.path, known, settings.duplicate_distance)
    verdicts = choose(candidates, earlier, free, settings.least, ledger.fill, originals)
    kept = [verdict.candidate for verdict in verdicts if verdict.verdict == KEPT]
    now = absent | {each.figure_id: each.standing for each in kept}
    ledger.kept = {name: now[name] for name in earlier if name in now} | now  # oldest first
    ledger.hashes = originals.hashes
    diagrams = [(each.paper_id, each.standing.cell) for each in kept]
    ledger.splits = deal_papers(diagrams, ledger.splits, settings.splits)
    return verdicts


def _row(verdict: Verdict, ledger: Ledger) -> Row:
    candidate, standing = verdict.candidate, verdict.candidate.standing
    return {
        "paper_id": candidate.paper_id,
        "figure_id": candidate.figure_id,
        "genre": standing.genre,
        "language": standing.language,
        "score": standing.score,
        "verdict": verdict.verdict,
        "reason": verdict.reason,
        "duplicate_of": verdict.duplicate_of,
        "split": ledger.splits[candidate.paper_id] if verdict.verdict == KEPT else None,
    }
