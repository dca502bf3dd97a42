"""The home's folder, settings, store and databases."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import yaml
from rich.filesize import decimal

from figtrace.doctor.finding import Finding, note, ok, one_line, problem
from figtrace.settings import UsageError
from figtrace.settings.section import Section
from figtrace.store.home import Home, is_home

LITTLE_ROOM, NO_ROOM = 5_000_000_000, 100_000_000  # bytes; publishing writes a whole new database
RUN = "`figtrace run`"


def check_home(home: Home) -> Iterator[Finding]:
    nearest = next(folder for folder in (home.path, *home.path.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        remedy = "change its permissions, or give another --home"
        yield problem("folder", f"{nearest} is not a folder that you may write to", remedy)
    elif is_home(home.path):
        yield ok("folder", str(home.path))
    else:
        yield note("folder", f"{home.path} is no home yet", f"{RUN} makes one; or give --home")
    yield _room(nearest)
    yield _settings(home)
    if is_home(home.path):
        yield from _shards(home)
        yield from _originals(home)
        yield from _database(home)
        yield from _dagster(home.path / "dagster" / "dagster.yaml")
        yield from _mlflow(home.path / "mlflow.db")
    if aside := sorted(home.path.glob("set-aside/*")):
        detail = f"{aside[-1].parent} holds databases that somebody wrote to: {len(aside)}"
        yield note("set aside", detail, "take what you need from them, and delete them")


def _room(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free
    detail, remedy = f"{decimal(free)} free", "make room, perhaps with `figtrace clean`"
    if free >= LITTLE_ROOM:
        return ok("disk", detail)
    return (note if free >= NO_ROOM else problem)("disk", detail, remedy)


def _settings(home: Home) -> Finding:
    file = home.path / "figtrace.toml"
    try:
        home.settings.check_reader()
    except UsageError as error:  # the options of `figtrace run` can still give one
        return note("settings", one_line(error), f"complete {file}, or the UI's runs will fail")
    if lost := [f"{name} is {path}" for name, path in _paths(home.settings) if not path.exists()]:
        return note("settings", f"no such file or folder: {'; '.join(lost)}", f"correct {file}")
    return ok("settings", str(file) if file.exists() else "the defaults")


def _paths(section: Section, table: str = "") -> Iterator[tuple[str, Path]]:
    for name, value in section:
        if isinstance(value, Section):
            yield from _paths(value, f"{table}{name}.")
        elif isinstance(value, Path) and name != "cache":  # a cache is made when it is needed
            yield table + name, value


def _shards(home: Home) -> Iterator[Finding]:
    from figtrace.store.table_shards import current_shards, is_damaged

    shards = current_shards(home)
    if damaged := [shard for shard in shards if is_damaged(shard)]:
        detail = f"table shards missing or cut short: {len(damaged)}, such as {damaged[0]}"
        yield problem("store", detail, f"{RUN} writes them again")
    elif shards:
        yield ok("store", f"table shards: {len(shards):,}, all whole")


def _originals(home: Home) -> Iterator[Finding]:
    from figtrace.papers.file_list import added_files, papers_of

    papers = papers_of(added_files(home)).values()
    if lost := [file.source for file in papers if not file.is_kept_whole(home)]:
        detail = f"copies of papers missing or cut short: {len(lost)}, such as that of {lost[0]}"
        yield problem("originals", detail, f"give those files to {RUN} again")


def _database(home: Home) -> Iterator[Finding]:
    import duckdb

    from figtrace.store.engine import connect

    if not home.database.exists():
        yield note("database", "none is published yet", f"{RUN} builds it")
        return
    counts = "SELECT (SELECT count(*) FROM papers), (SELECT count(*) FROM failures)"
    try:
        # `open_database` would copy a file that a notebook has locked.
        with connect(home.database, read_only=True) as database:
            ((papers, failures),) = database.execute(counts).fetchall()
    except duckdb.Error as error:
        if "lock" in str(error).replace(str(home.database), "").lower().split():
            remedy = "open it with read_only=True: what is written to it is set aside by a run"
            yield note("database", "another program has it open for writing", remedy)
        else:
            yield problem("database", f"is damaged: {one_line(error)}", f"{RUN} builds it again")
        return
    yield ok("database", f"papers: {papers:,}")
    if failures:
        remedy = 'see `figtrace sql "FROM failures"`; `figtrace run --retry-failed` tries again'
        yield note("failures", f"files that could not be parsed: {failures:,}", remedy)


def _dagster(file: Path) -> Iterator[Finding]:
    try:
        is_sound = not file.exists() or isinstance(yaml.safe_load(file.read_bytes()) or {}, dict)
    except yaml.YAMLError:
        is_sound = False
    if not is_sound:
        yield problem("dagster", f"{file} is not a table of settings in YAML", "mend or delete it")


def _mlflow(file: Path) -> Iterator[Finding]:
    if not file.exists():
        return
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro&immutable=1", uri=True)) as database:
            ((runs,),) = database.execute("SELECT count(*) FROM runs")
    except sqlite3.Error as error:
        remedy = "restore it from a backup, or move it away to start an empty one"
        yield problem("mlflow", f"{file} is damaged: {error}", remedy)
    else:
        yield ok("mlflow", f"runs in {file.name}: {runs:,}")
