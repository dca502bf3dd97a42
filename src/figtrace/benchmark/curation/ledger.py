"""What earlier curations decided. It cannot be computed again, so it lies outside the store."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from figtrace.benchmark.curation.candidates import Standing
from figtrace.settings import UsageError
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home


class Ledger(BaseModel):
    format: Literal[1] = 1
    size: int | None = None  # as last given
    fill: bool = False
    kept: dict[str, Standing] | None = None  # by figure, oldest first; None before any curation
    splits: dict[str, str] = {}  # of every paper that ever had one
    hashes: dict[str, int] = {}  # of the pictures that were looked at


def _file(home: Home) -> Path:
    return home.path / "curation" / "ledger.json"


def read_ledger(home: Home) -> Ledger:
    try:
        return Ledger.model_validate_json(_file(home).read_bytes())
    except FileNotFoundError:
        return Ledger()
    except ValidationError as error:
        remedy = "restore it, or delete it to choose the diagrams and their splits anew"
        raise UsageError(f"{_file(home)}: is damaged, or a newer figtrace's; {remedy}") from error


def write_ledger(home: Home, ledger: Ledger) -> None:
    write_atomically(_file(home), ledger.model_dump_json())
