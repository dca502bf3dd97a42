"""Taking files into the archive. A file is kept byte for byte, or refused whole with its cause."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from figtrace.benchmark.annotation.archive import FIGURE_ID, Archive, Card, Receipt
from figtrace.benchmark.annotation.cards import take_cards
from figtrace.benchmark.annotation.formats import SUFFIXES, DraftGold, read_contents
from figtrace.benchmark.annotation.submission import UnreadableFile
from figtrace.documents.errors import BadInput
from figtrace.documents.images import load_image
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256


class Taken(NamedTuple):
    file: Path
    sha256: str = ""
    annotations: int = 0
    questions: int = 0  # in a sheet
    skipped: int = 0
    is_new: bool = False
    refusal: str | None = None


def importable(paths: Sequence[Path]) -> list[Path]:
    """A file that is named outright is taken whatever its suffix."""
    files = []
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise UsageError(f"{path}: no such file or folder")
        files += _files_below(path) if path.is_dir() else [path]
    return list(dict.fromkeys(files))


def _files_below(folder: Path) -> list[Path]:
    """Oldest first, so that a correction follows what it corrects. `~$` marks Excel's locks."""
    files = [
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in (*SUFFIXES, ".xls", ".ods") and file.is_file()
        if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]
    return sorted(files, key=lambda file: (file.stat().st_mtime_ns, file))


def take_in(
    home: Home,
    archive: Archive,
    files: Sequence[Path],
    annotator: str | None = None,
    senior: bool = False,
) -> list[Taken]:
    taken = []
    with home.lock("annotations"):
        kept = {original.receipt.sha256: original.receipt for original in archive.originals()}
        for file in files:
            try:
                taken.append(_take(home, archive, file, annotator, senior, kept))
            except UnreadableFile as error:
                taken.append(Taken(file, refusal=str(error)))
    return taken


def _take(
    home: Home,
    archive: Archive,
    file: Path,
    annotator: str | None,
    senior: bool,
    kept: dict[str, Receipt],
) -> Taken:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise UnreadableFile(f"cannot be read: {error.strerror}") from error
    receipt = Receipt.of(file.name, content, annotator, senior)
    before = kept.get(receipt.sha256)
    if before and (annotator, senior) in ((None, False), (before.annotator, before.senior)):
        receipt = before
    contents = read_contents(content, receipt)
    if not archive.simulated and any(each.labels == "simulated" for each in contents.submissions):
        raise UnreadableFile("holds simulated annotations, which never mix with people's")
    if not contents.figures:
        raise UnreadableFile(
            "; ".join(contents.sheet.faults[:3]) or "holds no annotation or question"
        )
    if contents.gold and receipt is not before:
        keep_gold_card(home, archive, contents.figures[0], contents.gold, file.parent)
    lacking = [figure for figure in contents.figures if not archive.card(figure)]
    if not take_cards(home, archive, lacking) and lacking == contents.figures:
        raise UnreadableFile(f"is about figures that this home does not have, such as {lacking[0]}")
    if receipt is not before:
        archive.keep_original(content, receipt)
        kept[receipt.sha256] = receipt
    counts = len(contents.submissions), len(contents.sheet.pairs), contents.skipped
    return Taken(file, receipt.sha256, *counts, is_new=receipt is not before)


def keep_gold_card(
    home: Home, archive: Archive, figure: str, gold: DraftGold, folder: Path
) -> Card:
    """Gold brings its own picture and context."""
    picture = folder / gold.picture
    if not FIGURE_ID.fullmatch(figure):
        raise UnreadableFile(f"its id {figure!r} is not up to 80 letters, digits and . _ ~ -")
    try:
        height, width = load_image(picture, home.settings.limits).shape[:2]
    except BadInput as error:
        raise UnreadableFile(f"its picture {picture}: {error.message}") from error
    card = Card(
        **gold.model_dump(include={"paper_id", "language", "genre", "context"}),
        figure_id=figure,
        title=picture.stem,
        picture=figure + picture.suffix.lower(),
        picture_sha256=file_sha256(picture),
        width=width,
        height=height,
    )
    if archive.keep_card(card, picture).picture_sha256 != card.picture_sha256:
        raise UnreadableFile(
            f"{figure} is already annotated on another picture; give it another id"
        )
    return card
