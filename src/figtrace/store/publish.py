"""Building a new DuckDB file from the current shards, and swapping it in."""

import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from figtrace.settings import bundled
from figtrace.store.atomic import atomic_path
from figtrace.store.checks import check_tables
from figtrace.store.engine import Connection, as_literal_path, connect
from figtrace.store.home import HOME_FORMAT, Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import PAPERS_ASSET, Publication, editing_manifest, read_manifest
from figtrace.store.table_shards import current_shards, is_damaged
from figtrace.store.tables import Table, declared_tables

MEMORY_LIMIT = "1GB"  # DuckDB otherwise keeps most of the new file in memory


class ChecksFailed(RuntimeError):
    """Stored rows break an invariant, so nothing was published."""


class Published(NamedTuple):
    rebuilt: bool
    set_aside: Path | None = None  # the old database, where somebody had written to it
    left_out: tuple[str, ...] = ()  # other assets, whose stored rows are damaged

    @property
    def warnings(self) -> list[str]:
        aside = f"The old database had been written to or damaged; it is in {self.set_aside}"
        lost = "The rows of `{}` are damaged, and left out until it is built again."
        return [aside] * bool(self.set_aside) + [lost.format(name) for name in self.left_out]


def publish(home: Home) -> Published:
    with home.lock("publish"):
        shards, left_out = _whole_shards(home)
        if breaches := [str(b) for result in check_tables(home) for b in result.breaches]:
            raise ChecksFailed("\n".join(breaches))
        files = sorted(file for shard in shards for file in shard.glob("*.parquet"))
        views = [f.read_text("utf-8") for f in sorted(bundled("sql", "views").glob("*.sql"))]
        stamps = [(str(file.relative_to(home.path)), file.stat().st_mtime_ns) for file in files]
        key = key_of(stamps, views, list(declared_tables().values()))
        last = read_manifest(home).published
        if last and last.key == key and home.database.exists() and not _was_written_to(home, last):
            return Published(rebuilt=False, left_out=left_out)
        with atomic_path(home.database) as draft:
            _build(draft, files, views)
            stat = draft.stat()
            published = Publication(key=key, modified_ns=stat.st_mtime_ns, bytes=stat.st_size)
            aside = _set_aside(home) if _was_written_to(home, last) else None
        with editing_manifest(home) as manifest:
            manifest.published = published
        return Published(rebuilt=True, set_aside=aside, left_out=left_out)


def _whole_shards(home: Home) -> tuple[list[Path], tuple[str, ...]]:
    """Other assets are built after the database, so their damaged shards must not block it."""
    shards, left_out = [], []
    for asset in read_manifest(home).tables:
        own = current_shards(home, asset)
        if not (damaged := [str(shard) for shard in own if is_damaged(shard)]):
            shards += own
        elif asset == PAPERS_ASSET:
            raise ChecksFailed(f"{', '.join(damaged)}: damaged; `figtrace run` writes it again")
        else:
            left_out.append(asset)
    return shards, tuple(left_out)


def _build(draft: Path, files: list[Path], views: list[str]) -> None:
    with connect(draft) as database:
        database.execute(f"SET memory_limit = '{MEMORY_LIMIT}'")
        for table in declared_tables().values():
            _create(database, table)
            if parts := [as_literal_path(file) for file in files if file.stem == table.name]:
                query = "SELECT * FROM read_parquet(?, hive_partitioning = false)"
                database.execute(f"INSERT INTO {table.name} BY NAME {query}", [parts])
        for script in views:
            database.execute(script)
        database.execute(f"CREATE MACRO figtrace_format() AS {HOME_FORMAT}")
        database.execute("CHECKPOINT")  # closing does this too, but says nothing where it fails


def _create(database: Connection, table: Table) -> None:
    database.execute(table.statement)
    comments = {f"TABLE {table.name}": table.description}
    comments |= {f'COLUMN {table.name}."{c.name}"': c.description for c in table.columns}
    for subject, text in comments.items():
        quoted = text.replace("'", "''")
        database.execute(f"COMMENT ON {subject} IS '{quoted}'")


def _log_of(home: Home) -> Path:
    return home.database.with_name(f"{home.database.name}.wal")


def _was_written_to(home: Home, last: Publication | None) -> bool:
    if _log_of(home).exists():
        return True
    if not home.database.exists():
        return False
    stat = home.database.stat()
    return last is None or (stat.st_mtime_ns, stat.st_size) != (last.modified_ns, last.bytes)


def _set_aside(home: Home) -> Path:
    """Keeps a notebook's writes. Its log would also make the new file unopenable."""
    folder = home.path / "set-aside" / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}"
    folder.mkdir(parents=True)
    if home.database.exists():
        try:
            # A link, so that a notebook that is still open goes on writing to the kept file.
            (folder / home.database.name).hardlink_to(home.database)
        except OSError:
            shutil.copy2(home.database, folder)
    if _log_of(home).exists():
        _log_of(home).replace(folder / _log_of(home).name)
    return folder
