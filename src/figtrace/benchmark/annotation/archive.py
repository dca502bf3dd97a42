"""The folder that holds annotators' work. Imported files and pictures are written once."""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import ValidationError

from figtrace.diagram import FigureContext, Genre, Language, Record
from figtrace.papers.inputs import as_text
from figtrace.papers.intake import added_files
from figtrace.settings import UsageError
from figtrace.store.atomic import atomic_path, write_atomically
from figtrace.store.home import Home

FIGURE_ID = re.compile(r"\w[\w.~-]{0,79}")  # it names files
_RECEIPT = "receipt.json"
_Stored = TypeVar("_Stored", bound=Record)


class Card(Record):
    """A figure as it was when annotators were first shown it."""

    format: Literal[1] = 1
    figure_id: str
    paper_id: str | None = None
    title: str = ""  # its paper, page and number
    picture: str  # in the archive's `pictures/`
    picture_sha256: str
    width: int
    height: int
    language: Language = "en"
    genre: Genre | None = None
    context: FigureContext = FigureContext()


class Receipt(Record):
    format: Literal[1] = 1
    name: str
    sha256: str
    imported_at: datetime
    annotator: str | None = None
    senior: bool = False

    @classmethod
    def of(cls, name: str, content: bytes, annotator: str | None, senior: bool) -> "Receipt":
        told = {"name": as_text(name), "annotator": annotator, "senior": senior}
        sha256 = hashlib.sha256(content).hexdigest()
        return cls(**told, sha256=sha256, imported_at=datetime.now(UTC))

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()[:8]


class Original(NamedTuple):
    file: Path
    receipt: Receipt


@dataclass(frozen=True)
class Archive:
    path: Path
    simulated: bool = False

    @classmethod
    def real(cls, home: Home) -> "Archive":
        return cls(home.path / "annotations")

    @classmethod
    def for_simulation(cls, home: Home) -> "Archive":
        """Apart from people's work, in the store, where everything can be made again."""
        return cls(home.store / "simulated-annotations", simulated=True)

    @classmethod
    def in_use(cls, home: Home) -> "Archive":
        """The simulated one only where nothing was imported and every paper is a sample."""
        real, origins = cls.real(home), {file.origin for file in added_files(home)}
        return cls.for_simulation(home) if origins == {"sample"} and not real.originals() else real

    @property
    def inbox(self) -> Path:
        return self.path / "inbox"

    @property
    def tasks(self) -> Path:
        return self.path / "tasks"

    @property
    def gold(self) -> Path:
        return self.path / "gold"

    def picture(self, card: Card) -> Path:
        return self.path / "pictures" / card.picture

    def card(self, figure_id: str) -> Card | None:
        file = self.path / "figures" / f"{figure_id}.json"
        return _read(Card, file) if FIGURE_ID.fullmatch(figure_id) and file.is_file() else None

    def keep_card(self, card: Card, picture: Path) -> Card:
        """Gives the figure's first card, which no later one replaces."""
        if kept := self.card(card.figure_id):
            return kept
        write_atomically(self.picture(card), picture.read_bytes())
        write_atomically(self.path / "figures" / f"{card.figure_id}.json", card.model_dump_json())
        return card

    def originals(self) -> list[Original]:
        """Oldest first. A content that was imported again with other options counts once."""
        kept: dict[str, Original] = {}
        for file in sorted((self.path / "originals").glob(f"[0-9]*/{_RECEIPT}")):
            receipt = _read(Receipt, file)
            kept.pop(receipt.sha256, None)
            kept[receipt.sha256] = Original(file.with_name(f"original{receipt.suffix}"), receipt)
        return list(kept.values())

    def keep_original(self, content: bytes, receipt: Receipt) -> None:
        folder = self.path / "originals"
        taken = [int(m[0]) for kept in folder.glob("*") if (m := re.match(r"\d+", kept.name))]
        name = f"{max(taken, default=0) + 1:06}-{receipt.sha256[:12]}"
        with atomic_path(folder / name) as draft:
            write_atomically(draft / f"original{receipt.suffix}", content)
            write_atomically(draft / _RECEIPT, receipt.model_dump_json(indent=1))


def _read(kind: type[_Stored], file: Path) -> _Stored:
    try:
        return kind.model_validate_json(file.read_bytes())
    except ValidationError as error:
        if any(each["loc"] == ("format",) for each in error.errors()):
            raise UsageError(f"{file}: has a newer format; upgrade figtrace") from error
        raise UsageError(f"{file}: is damaged; restore it from a backup") from error
