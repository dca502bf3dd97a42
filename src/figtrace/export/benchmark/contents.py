"""All that a release of the home would hold."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from figtrace.benchmark.curation import curated_figure_ids, splits_of
from figtrace.benchmark.curation.pictures import stored_picture
from figtrace.benchmark.curation.splits import SPLITS
from figtrace.benchmark.gold import gold_records
from figtrace.export.benchmark.items import MACHINE_READ, Item, gold_items, machine_items
from figtrace.export.benchmark.papers import Papers
from figtrace.export.benchmark.rows import diagram_row
from figtrace.export.benchmark.withholding import withhold
from figtrace.settings import UsageError
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.engine import Connection
from figtrace.store.home import Home
from figtrace.store.tables import Row


@dataclass
class Contents:
    curated: bool
    splits: dict[str, list[Row]] = field(default_factory=dict)  # none is empty
    pictures: dict[str, Path] = field(default_factory=dict)  # by figure; none that is withheld
    withheld_questions: int = 0
    agreement: Row | None = None  # overall only, since a pair's row names its annotators
    notes: list[str] = field(default_factory=list)  # for whoever cuts it; not released

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.splits.values() for row in rows]

    @property
    def labels(self) -> dict[str, int]:
        return dict(Counter(row["labels"] for row in self.rows).most_common())


def gather(home: Home) -> Contents:
    contents = Contents(curated=curated_figure_ids(home) is not None)
    with open_database(home) as database:
        items, papers = _items(home, database, contents.notes)
        split_of = splits_of(home, [(i.paper_id, (i.genre, i.language)) for i in items])
        rows = defaultdict(list)
        for item in sorted(items, key=lambda item: item.figure_id):
            with stored_picture(item.picture) as picture:
                picture.verify()  # a version can never be mended
            row = diagram_row(item, papers[item.paper_id])
            if row["withheld"]:
                withhold(row, _pages(database, item.paper_id))
                contents.withheld_questions += len(item.questions) - len(row["questions"])
            else:
                contents.pictures[item.figure_id] = item.picture
            rows[split_of[item.paper_id]].append(row)
        if any(item.labels != MACHINE_READ for item in items):
            contents.agreement = _agreement(database)
    contents.splits = {split: rows[split] for split in SPLITS if rows[split]}
    return contents


def _items(home: Home, database: Connection, notes: list[str]) -> tuple[list[Item], Papers]:
    records = gold_records(home)
    gold = list(gold_items(database, records))
    unclaimed = {record.figure_id for record in records if not record.paper_id}
    loose = {i.paper_id: i.figure_id for i in gold if i.figure_id in unclaimed and not i.figure}
    papers = Papers(home, database, loose)
    notes += [f"release.papers: {key!r} fits no paper of this home." for key in papers.unused]
    items = [item for item in gold if item.paper_id in papers]
    if removed := len(gold) - len(items):
        notes.append(f"Gold diagrams left out, because the home lacks their papers: {removed:,}.")
    machine_read = home.settings.release.machine_read
    if machine_read or (machine_read is None and not items):
        items += machine_items(home, database, besides={item.figure_id for item in items})
    if not items:
        why = "machine_read is off" if machine_read is False else "no diagram was read and kept"
        raise UsageError(f"{home.path}: has nothing to release: there is no gold, and {why}")
    return items, papers


def _agreement(database: Connection) -> Row | None:
    if not select(database, "FROM duckdb_tables() WHERE table_name = 'agreement'"):
        return None  # published by an earlier figtrace
    rows = select(database, "FROM agreement WHERE grouped_by = 'overall' AND diagrams > 0")
    return rows[0] if rows else None


def _pages(database: Connection, paper_id: str) -> list[str]:
    found = database.execute("SELECT text FROM pages WHERE paper_id = ?", [paper_id])
    return [text for (text,) in found.fetchall()]
