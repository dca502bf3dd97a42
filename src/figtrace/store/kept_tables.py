"""Small tables that their asset writes whole, in one shard."""

from figtrace.store.home import Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import editing_manifest
from figtrace.store.table_shards import write_table_shard
from figtrace.store.tables import TABLES_FORMAT, Rows


def keep_tables(home: Home, name: str, rows: Rows) -> None:
    """Makes these rows current in place of those last kept as `name`, for the next publication."""
    shard = home.store / "tables" / name / key_of(rows, TABLES_FORMAT)
    write_table_shard(shard, rows)
    with editing_manifest(home) as manifest:
        manifest.tables[name] = [shard.relative_to(home.store).as_posix()]
