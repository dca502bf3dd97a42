"""Files in a home that nothing needs any more. Only folders of a known layout are looked at."""

import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from figtrace.papers.crops import CROPS
from figtrace.papers.stages import STAGES
from figtrace.settings import UsageError
from figtrace.store.atomic import DRAFT_NAME
from figtrace.store.checks import superseded_check_files
from figtrace.store.data_docs import write_index
from figtrace.store.database import open_database
from figtrace.store.home import Home
from figtrace.store.manifest import manifest_file, read_manifest
from figtrace.store.outputs import is_intact, outputs_folder
from figtrace.store.table_shards import current_shards

STALE_SECONDS = 3600  # a younger temporary may be that of a command that holds no lock


class Clutter(NamedTuple):
    kind: str
    path: Path
    bytes: int
    modified: float  # the latest of anything in it


def find_clutter(home: Home) -> list[Clutter]:
    """The caller holds the home's `run` lock."""
    stale = time.time() - STALE_SECONDS
    drafts = [each for each in _measured("temporary files", _drafts(home)) if each.modified < stale]
    old = _superseded(home) if read_manifest(home).stages else []
    whole = {each.path for each in [*old, *drafts]}
    return [each for each in [*old, *drafts] if whole.isdisjoint(each.path.parents)]


def clear_away(home: Home, clutter: Iterable[Clutter]) -> None:
    for each in clutter:
        if each.path.is_dir():
            shutil.rmtree(each.path)
        else:
            each.path.unlink(missing_ok=True)
    if (home.data_docs / "index.html").exists():
        write_index(home.data_docs)


def _superseded(home: Home) -> list[Clutter]:
    manifest = read_manifest(home)
    in_use = {
        outputs_folder(home, stage, key)
        for keys in manifest.stages.values()
        for stage, key in keys.items()
    }
    pictured = {keys["figures"] for keys in manifest.stages.values()} | _published_crop_keys(home)
    stages = [key for stage in STAGES for key in _inside(outputs_folder(home, stage.name, ""))]
    shards = [shard for key in _inside(home.store / "tables") for shard in _inside(key)]
    cut = [file for key in in_use for file in key.glob("*.parquet") if not is_intact(file)]
    crops = [key for key in _inside(home.path / CROPS) if key.name not in pictured]
    found = [
        *_measured("outputs under earlier settings", set(stages) - in_use),
        *_measured("pictures under earlier settings", crops),
        *_measured("earlier table shards", set(shards) - set(current_shards(home))),
        *_measured("earlier results of checks", superseded_check_files(home)),
    ]
    # What is newer than the manifest is an interrupted run's work, which the next takes up.
    listed = manifest_file(home).stat().st_mtime if manifest_file(home).exists() else 0
    return [each for each in found if each.modified <= listed] + _measured("damaged shards", cut)


def _published_crop_keys(home: Home) -> set[str]:
    """The database can be older than the manifest, after a run that stopped short of it."""
    import duckdb

    if not home.database.exists():
        return set()
    try:
        with open_database(home) as database:
            query = "SELECT DISTINCT split_part(picture, '/', 3) FROM figures"
            return {key for (key,) in database.execute(query).fetchall()}
    except duckdb.Error as error:
        raise UsageError(f"{home.database} is damaged: `figtrace run` builds it again") from error


def _drafts(home: Home) -> Iterator[Path]:
    below = (path for top in (home.store, home.report, home.data_docs) for path in top.rglob(".*"))
    return (path for path in [*home.path.glob(".*"), *below] if DRAFT_NAME.match(path.name))


def _inside(folder: Path) -> list[Path]:
    return [path for path in folder.glob("[!.]*") if path.is_dir() and not path.is_symlink()]


def _measured(kind: str, paths: Iterable[Path]) -> list[Clutter]:
    found = []
    for path in sorted(paths):
        files = [file.stat() for file in [path, *path.rglob("*")] if file.is_file()]
        modified = max(stat.st_mtime for stat in files or [path.stat()])
        found.append(Clutter(kind, path, sum(stat.st_size for stat in files), modified))
    return found
