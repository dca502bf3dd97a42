"""From the paths that a user gives to the files that they mean."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from figtrace.settings import UsageError
from figtrace.store.home import is_home
from figtrace.store.keys import key_of

INPUT_SUFFIXES = frozenset(
    {".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".gif"}
)
LONGEST_STEM_BYTES = 230  # leaves room for a hash and a suffix in a name of 255


def find_inputs(paths: Iterable[Path]) -> list[Path]:
    """Each file once. A file that is named outright is taken whatever its suffix."""
    found: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder")
        if not path.is_dir() and not path.is_file():
            raise UsageError(f"{path}: is not a plain file or a folder")
        for file in _files_below(path) if path.is_dir() else [path]:
            found.setdefault(os.path.abspath(file), file)  # noqa: PTH100 (a link keeps its name)
    return list(found.values())


def require_inputs(paths: Sequence[Path]) -> list[Path]:
    if files := find_inputs(paths):
        return files
    raise UsageError(f"{', '.join(map(str, paths))}: holds no PDF or image")


def _files_below(top: Path) -> Iterator[Path]:
    seen = {top.resolve()}

    def is_new(folder: Path) -> bool:
        # Hidden folders are .git, .venv and the like, and a home is full of figtrace's own crops.
        if folder.name.startswith(".") or is_home(folder) or folder.resolve() in seen:
            return False
        if folder.name in ("store", "report") and is_home(folder.parent):
            return False
        seen.add(folder.resolve())
        return True

    def refuse(error: OSError) -> None:
        raise UsageError(f"{error.filename}: cannot be searched: {error.strerror}") from error

    for parent, folders, names in os.walk(top, followlinks=True, onerror=refuse):
        folders[:] = [name for name in sorted(folders) if is_new(Path(parent, name))]
        for file in (Path(parent, name) for name in sorted(names)):
            # macOS leaves a `._name` of metadata beside each file on other file systems.
            wanted = file.suffix.lower() in INPUT_SUFFIXES and not file.name.startswith("._")
            if wanted and (file.is_file() or not file.exists()):  # a broken link is reported
                yield file


def as_text(path: Path | str) -> str:
    """A name that JSON and Parquet can hold, even where its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def output_stems(files: Sequence[Path]) -> dict[Path, str]:
    """Each file's stem, with a short hash where two would meet on some file system."""
    stems = {
        file: os.fsencode(file.stem)[:LONGEST_STEM_BYTES].decode(errors="ignore") for file in files
    }
    folded = {file: unicodedata.normalize("NFC", stem).casefold() for file, stem in stems.items()}
    uses = Counter(folded.values())
    return {
        file: f"{stem}-{key_of(str(file.absolute()))[:8]}" if uses[folded[file]] > 1 else stem
        for file, stem in stems.items()
    }
