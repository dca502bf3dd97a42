import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from figtrace.benchmark.curation.candidates import Candidate, Standing
from figtrace.benchmark.curation.choice import choose
from figtrace.benchmark.curation.coverage import coverage
from figtrace.benchmark.curation.duplicates import HASH_BITS, Originals
from figtrace.benchmark.curation.quotas import GENRES, LANGUAGES, places_of
from figtrace.benchmark.curation.splits import deal_papers
from figtrace.settings.curation import CurationSettings, LeastQuality, Quota, SplitShares
from tests.benchmark.curation.homes import line_art

DISTANCE = CurationSettings().duplicate_distance
PROCESS, CHINESE = ("process", "en"), ("process", "zh")


def candidate(name, score=0.8, cell=PROCESS, words="", unreadable=None, **scores):
    quality = dict.fromkeys(LeastQuality.model_fields, score) | scores
    standing = Standing(genre=cell[0], language=cell[1], quality=quality)
    fields = {"picture": name, "words": words, "unreadable": unreadable}
    return Candidate(figure_id=name, paper_id=name, standing=standing, **fields)


def verdicts(candidates, places, earlier=(), fill=False, alike=()):
    hashes = {c.picture: random.Random(c.picture).getrandbits(HASH_BITS) for c in candidates}
    originals = Originals(Path(), hashes | dict.fromkeys(alike, 1), DISTANCE)
    found = choose(candidates, earlier, places, LeastQuality(), fill, originals)
    assert len(found) == len(candidates)
    return {each.candidate.figure_id: each.verdict for each in found}


def kept(*arguments, **options):
    return {name for name, said in verdicts(*arguments, **options).items() if said == "kept"}


def test_the_default_quota_is_table_b1():
    assert coverage(places_of(Quota(), 1200)) == {
        "Process": [170, 170, 340],
        "Structural": [155, 155, 310],
        "Interaction": [135, 135, 270],
        "Composite": [140, 140, 280],
        "Total": [600, 600, 1200],
    }


@given(st.integers(1, 20_000))
def test_places_add_up_and_never_shrink_as_the_size_grows(size):
    places, more = places_of(Quota(), size), places_of(Quota(), size + 1)
    assert sum(places.values()) == size
    assert all(more[cell] >= count for cell, count in places.items())


def test_each_candidate_gets_the_first_rule_that_it_fails():
    candidates = [
        candidate("unreadable", 0, unreadable="too blurred"),
        candidate("resolution", 0.1),
        *(candidate(name, **{name: 0.1}) for name in ("boundaries", "order", "context")),
        candidate("kept", 0.9),
        candidate("duplicate", 0.85),
        candidate("quota", cell=CHINESE),
    ]
    found = verdicts(candidates, {PROCESS: 5}, alike=["kept", "duplicate"])
    assert list(found) == list(found.values())


def test_the_best_are_kept_and_a_duplicate_costs_no_place():
    candidates = [candidate(name, 0.9 - rank / 10) for rank, name in enumerate("abcd")]
    assert kept(candidates[::-1], {PROCESS: 2}, alike="ab") == {"a", "c"}


def test_earlier_diagrams_keep_their_places_unless_the_size_shrinks():
    candidates = [candidate("old", 0.6), candidate("older", 0.5), candidate("new", 1)]
    assert kept(candidates, {PROCESS: 2}, ["older", "old"]) == {"older", "old"}
    assert kept(candidates, {PROCESS: 1}, ["older", "old"]) == {"older"}
    assert kept(candidates, {PROCESS: 3}, ["old"], alike=["old", "new"]) == {"old", "older"}


def test_open_places_wait_unless_they_are_filled_and_then_stay_filled():
    structural, unwanted = ("structural", "en"), ("composite", "en")
    places = {PROCESS: 1, structural: 1, CHINESE: 2}
    candidates = [candidate(name, 0.9) for name in "abc"] + [candidate("no", 1, unwanted)]
    candidates += [candidate(name, 0.6, structural) for name in "xyz"]
    assert kept(candidates, places) == {"a", "x"}
    assert kept(candidates, places, fill=True) == {"a", "b", "x", "y"}
    grown = [*candidates, candidate("zh", 1, CHINESE)]
    assert kept(grown, places, list("axby"), fill=True) == {"a", "b", "x", "y"}


def test_the_papers_18760_candidates_give_table_b1():
    lots = random.Random(0)
    cells = {f"f{n}": (lots.choice(GENRES), lots.choice(LANGUAGES)) for n in range(18_760)}
    candidates = [candidate(name, lots.random(), cell) for name, cell in cells.items()]
    places = places_of(Quota(), 1200)
    assert Counter(cells[name] for name in kept(candidates, places)) == places


def test_a_near_duplicate_looks_alike_and_says_the_same(tmp_path):
    line_art(1).save(tmp_path / "first", "PNG")
    line_art(2).save(tmp_path / "other", "PNG")
    reprint = ImageOps.expand(line_art(1), (60, 5), "white").resize((500, 223), Image.LANCZOS)
    reprint.save(tmp_path / "reprint", "JPEG", quality=60)
    Image.new("RGB", (1, 1)).save(tmp_path / "blank", "PNG")
    originals = Originals(tmp_path, {}, DISTANCE)
    originals.add(first := candidate("first", words="Tokenizer Encoder Classifier"))
    assert (
        originals.repeated_by(candidate("reprint", words="Tokenlzer Encoder Classifier")) == first
    )
    assert originals.repeated_by(candidate("reprint")) == first
    assert originals.repeated_by(candidate("reprint", words="Pump Valve Tank")) is None
    assert originals.repeated_by(candidate("other", words=first.words)) is None
    assert originals.repeated_by(candidate("blank")) is None


def test_splits_get_their_shares_of_every_stratum():
    lots = random.Random(0)
    diagrams = [(f"p{lots.randrange(600)}", lots.choice("ab")) for _ in range(1200)]
    splits = deal_papers(diagrams, {}, SplitShares())
    for stratum in "ab":
        counts = Counter(splits[paper] for paper, own in diagrams if own == stratum)
        shares = {split: count / counts.total() for split, count in counts.items()}
        assert shares == pytest.approx(dict(SplitShares()), abs=0.01)


def test_a_paper_keeps_its_split_whatever_comes_later():
    first = deal_papers([(f"m{n}", "a") for n in range(10)], {}, SplitShares())
    assert Counter(first.values()) == {"train": 7, "validation": 1, "test": 2}
    later = [(f"{letter}{n}", "a") for letter in "amz" for n in range(5)]
    grown = deal_papers(later, first, SplitShares(train=0, validation=0, test=1))
    assert grown == {paper: "test" for paper, _ in later} | first
