"""Choosing 1,200 of 18,760 candidates, multiplied from a home's own; and what tells duplicates.

Each copy has its own words and scores, a genre and language by lot, and a real picture. So
many copies look alike, which is the dearest case.
"""

import argparse
import random
import resource
import tempfile
import time
from io import BytesIO
from itertools import combinations, cycle
from pathlib import Path

from PIL import Image, ImageOps
from report_scale import DIAGRAMS

from figtrace.benchmark.curation.candidates import Candidate, Standing, read_candidates
from figtrace.benchmark.curation.choice import KEPT, choose
from figtrace.benchmark.curation.duplicates import Originals
from figtrace.benchmark.curation.quotas import GENRES, LANGUAGES, places_of
from figtrace.settings.curation import CurationSettings
from figtrace.store.database import open_database
from figtrace.store.home import Home

SETTINGS = CurationSettings()


def time_the_choice(home: Home, real: list[Candidate], folder: Path) -> None:
    lots, candidates = random.Random(0), []
    for number, model in zip(range(DIAGRAMS), cycle(real)):
        (folder / str(number)).symlink_to(home.path / model.picture)
        quality = {criterion: lots.random() for criterion, _ in SETTINGS.least}
        genre, language = lots.choice(GENRES), lots.choice(LANGUAGES)
        changes = dict.fromkeys(("figure_id", "picture"), str(number)) | {
            "standing": Standing(genre=genre, language=language, quality=quality),
            "words": " ".join(lots.randbytes(3).hex() for _ in range(40)),
        }
        candidates.append(model.model_copy(update=changes))
    hashes, kept, places = {}, [], places_of(SETTINGS.quota, 1200)
    for name in ("first", "again"):
        start, originals = (
            time.process_time(),
            Originals(folder, hashes, SETTINGS.duplicate_distance),
        )
        verdicts = choose(candidates, kept, places, SETTINGS.least, False, originals)
        kept = [each.candidate.figure_id for each in verdicts if each.verdict == KEPT]
        seconds = time.process_time() - start
        print(f"{name}: {len(kept):,} kept in {seconds:.1f} CPU s; {len(hashes):,} pictures opened")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def count_duplicates(home: Home, real: list[Candidate], folder: Path) -> None:
    hashes: dict[str, int] = {}

    def repeats(one: Candidate, other: Candidate) -> bool:
        (originals := Originals(home.path, hashes, SETTINGS.duplicate_distance)).add(one)
        return originals.repeated_by(other) is not None

    def reprinted(candidate: Candidate) -> Candidate:
        with Image.open(home.path / candidate.picture) as picture:
            framed = ImageOps.expand(picture.convert("RGB"), 20, "white")
        framed.reduce(2).save(file := BytesIO(), "JPEG", quality=60)
        (copy := folder / f"{candidate.figure_id}.jpg").write_bytes(file.getvalue())
        return candidate.model_copy(update={"picture": str(copy)})

    pairs = list(combinations(real, 2))
    print(f"reprints found: {sum(repeats(each, reprinted(each)) for each in real)} of {len(real)}")
    alike = [(one.figure_id, other.figure_id) for one, other in pairs if repeats(one, other)]
    print(f"of {len(pairs):,} pairs of the home's own diagrams, alike: {alike}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a home that holds some dozens of diagrams")
    home = Home.open(parser.parse_args().home)
    with open_database(home) as database:
        real = [each for each in read_candidates(database) if not each.unreadable]
    with tempfile.TemporaryDirectory() as folder:
        time_the_choice(home, real, Path(folder))
        count_duplicates(home, real, Path(folder))


if __name__ == "__main__":
    main()
