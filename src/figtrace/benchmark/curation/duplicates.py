"""Near-duplicates: pictures that look alike and say the same."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from rapidfuzz import fuzz, utils

from figtrace.benchmark.curation.candidates import Candidate
from figtrace.benchmark.curation.pictures import stored_picture

HASH_SIDE = 16  # the usual 8 is too coarse for line art, which is mostly paper
HASH_BITS = HASH_SIDE**2
INK = 24  # of 255, from the corner's shade: above what JPEG leaves round a line
SAME_WORDS = 80  # of 100: allows for OCR's slips, but not for one template with other labels


def picture_hash(file: Path) -> int:
    """The signs of the low frequencies, with margins cut off so that the crop does not matter."""
    from scipy.fft import dctn

    with stored_picture(file) as picture:
        grey = ImageOps.grayscale(picture)
    paper = int(np.asarray(grey.crop((0, 0, 1, 1)))[0, 0])
    drawn = grey.crop(grey.point(lambda shade: 255 * (abs(shade - paper) > INK)).getbbox())
    small = drawn.resize((4 * HASH_SIDE, 4 * HASH_SIDE), Image.Resampling.BOX)
    low = dctn(np.asarray(small, float))[:HASH_SIDE, :HASH_SIDE]
    return int.from_bytes(np.packbits(low > np.median(low)).tobytes())


class Originals:
    """The diagrams kept so far. A picture is opened only when it is asked about, and only once."""

    def __init__(self, home: Path, hashes: dict[str, int], distance: float) -> None:
        self.hashes = hashes  # by picture, whose path changes with its content
        self._home, self._bits = home, distance * HASH_BITS
        self._kept: list[tuple[int, Candidate]] = []

    def add(self, candidate: Candidate) -> None:
        self._kept.append((self._hash(candidate), candidate))

    def repeated_by(self, candidate: Candidate) -> Candidate | None:
        own = self._hash(candidate)
        alike = (kept for other, kept in self._kept if (own ^ other).bit_count() <= self._bits)
        return next((kept for kept in alike if _say_the_same(kept, candidate)), None)

    def _hash(self, candidate: Candidate) -> int:
        if candidate.picture not in self.hashes:
            self.hashes[candidate.picture] = picture_hash(self._home / candidate.picture)
        return self.hashes[candidate.picture]


def _say_the_same(one: Candidate, other: Candidate) -> bool:
    if not (one.words.strip() and other.words.strip()):
        return True
    ratio = fuzz.token_sort_ratio(one.words, other.words, processor=utils.default_process)
    return ratio >= SAME_WORDS
