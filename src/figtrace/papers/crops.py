"""Where the figures' pictures are stored, and whether they are whole."""

import os
from collections import Counter
from pathlib import Path, PurePosixPath

from figtrace.store.home import Home

PAPER_PREFIX = 12  # characters of a paper's id, with which its figures' ids start
CROPS = PurePosixPath("store", "crops")
_PNG_END = b"IEND\xaeB`\x82"


def crop_path(figures_key: str, figure_id: str) -> PurePosixPath:
    """Relative to the home."""
    return CROPS / figures_key / figure_id[:2] / f"{figure_id}.png"


def stored_crops(home: Home, paper_id: str) -> list[Path]:
    """A paper's, under every key."""
    return list(home.path.glob(str(crop_path("*", f"{paper_id[:PAPER_PREFIX]}*"))))


def count_whole_crops(home: Home, figures_key: str) -> Counter[str]:
    """By the start of their paper's id."""
    folder = home.path / CROPS / figures_key
    return Counter(png.name[:PAPER_PREFIX] for png in folder.glob("*/*.png") if _is_whole(png))


def _is_whole(png: Path) -> bool:
    with png.open("rb", buffering=0) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - len(_PNG_END)))
        return file.read(len(_PNG_END)) == _PNG_END
