"""The folder that holds everything figtrace knows."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock

from figtrace.settings import Settings, UsageError, load_settings
from figtrace.store.atomic import write_atomically

HOME_FORMAT = 1
_STAMP = "figtrace-home.json"


def home_path(given: Path | str | None = None) -> Path:
    """Absolute, because Dagster's processes have another working directory."""
    return Path(given or os.environ.get("FIGTRACE_HOME") or "figtrace-home").expanduser().resolve()


@dataclass(frozen=True)
class Home:
    path: Path
    settings: Settings

    @classmethod
    def open(
        cls, path: Path | str | None = None, overrides: Mapping[str, object] | None = None
    ) -> "Home":
        """Reads the home's settings, and writes nothing."""
        folder = home_path(path)
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder}: a home must be a folder, and this is a file")
        _refuse_other_formats(folder / _STAMP)
        file = folder / "figtrace.toml"
        return cls(folder, load_settings(file if file.exists() else None, overrides))

    @classmethod
    def create(
        cls, path: Path | str | None = None, overrides: Mapping[str, object] | None = None
    ) -> "Home":
        """Opens the home, and makes it where it is new."""
        home = cls.open(path, overrides)
        try:
            home.inbox.mkdir(parents=True, exist_ok=True)
            if not is_home(home.path):
                write_atomically(home.path / _STAMP, json.dumps({"format": HOME_FORMAT}))
        except OSError as error:
            raise UsageError(f"{home.path}: cannot make a home: {error.strerror}") from error
        return home

    @property
    def database(self) -> Path:
        return self.path / "figtrace.duckdb"

    @property
    def report(self) -> Path:
        return self.path / "report"

    @property
    def data_docs(self) -> Path:
        return self.path / "data-docs"

    @property
    def inbox(self) -> Path:
        return self.path / "inbox"

    @property
    def store(self) -> Path:
        return self.path / "store"

    def lock(self, name: str) -> BaseFileLock:
        """A lock across processes. The system frees it when its holder dies."""
        folder = self.path / "locks"
        folder.mkdir(exist_ok=True)
        return FileLock(folder / f"{name}.lock")


def is_home(folder: Path) -> bool:
    return (folder / _STAMP).is_file()


def _refuse_other_formats(stamp: Path) -> None:
    if not stamp.exists():
        return
    try:
        found = int(json.loads(stamp.read_bytes())["format"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UsageError(f'{stamp}: is damaged; it should read {{"format": N}}') from error
    if found > HOME_FORMAT:
        raise UsageError(
            f"{stamp.parent}: this home has format {found}, and this figtrace reads up to "
            f"{HOME_FORMAT}; upgrade figtrace"
        )
