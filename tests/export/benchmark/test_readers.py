"""Each part of a release is read back, offline, by a reader that is not ours."""

import csv
import json
import sys
from contextlib import redirect_stderr

import pytest

from figtrace.diagram import Diagram
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables
from tests.benchmark.curation.homes import diagram, hold, line_art, paper, unchecked
from tests.export.benchmark.releases import ANNOTATOR, cut, everything_in, give_gold, rows_in

SETTINGS = """
[release]
name = 'Diagrams: "𝒳" <1> #2'
licence = "CC BY 4.0"
papers = {"open*" = "own"}
"""
QUESTIONS = [("Q1", "Which tool comes first?", "Page reader"), ("Q2", "How so?", "Precede")]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    home = Home.create(tmp_path_factory.mktemp("release") / "home")
    papers = [paper(f"{name}.pdf") for name in ("open1", "open2", "open3", "shut1", "shut2")]
    papers.append(paper("open4.pdf", diagram("open4", language="zh", genre="composite")))
    counts = dict.fromkeys(("matched_boxes", "unmatched_boxes", "diagrams", "comparisons"), 6)
    scores = counts | {"simulated": False, "box_iou": 0.5, "node_type": 1, "entity_f1": 0.25}
    groups = {"pair": ANNOTATOR, "overall": ""}
    agreement = [scores | {"grouped_by": by, "name": name} for by, name in groups.items()]
    keep_tables(home, "agreement", {"agreement": agreement})
    with unchecked():
        hold(home, papers)
    for each in papers:
        figure = each.figures[0]
        give_gold(home, figure, each.sha256, questions=QUESTIONS * (figure.id == "open1"))
    return cut(home, SETTINGS).folder


def test_datasets_loads_both_tables_with_their_pictures(release, tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    diagrams = datasets.load_dataset(str(release), cache_dir=str(tmp_path))
    assert diagrams.num_rows == {"train": 4, "validation": 1, "test": 1}
    rows = {row["figure_id"]: row for split in diagrams.values() for row in split}
    assert rows["open1"]["image"].tobytes() == line_art("open1").tobytes()
    assert rows["open1"]["licence_url"] == "https://creativecommons.org/licenses/by/4.0/"
    assert rows["shut1"]["image"] is None
    # The graph is whole enough to pass every invariant again.
    assert Diagram(**rows["open1"]).relations[0].evidence == diagram("x").relations[0].evidence
    (questions,) = datasets.load_dataset(
        str(release), "questions", cache_dir=str(tmp_path)
    ).values()
    assert [(q["category"], q["question"], q["answer"]) for q in questions] == QUESTIONS


def test_pycocotools_reads_and_scores_the_instances(release):
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    coco = COCO(release / "coco" / "instances_train.json")
    assert {image["withheld"] for image in coco.imgs.values()} == {True, False}
    for image in coco.imgs.values():
        assert (release / "coco" / "train" / image["file_name"]).exists() != image["withheld"]
    by_text = {each["text"]: each for each in coco.imgToAnns[1]}
    reader, parser = by_text["Page reader"], by_text["Parser"]
    assert reader["bbox"] == [40, 80, 140, 60]
    assert coco.cats[reader["category_id"]]["name"] == "TextBlock"
    assert coco.anns[reader["parent"]]["text"] == "Front end"
    ends = [(k["source"], k["target"]) for each in coco.imgToAnns[1] for k in each["links"]]
    assert (reader["id"], parser["id"]) in ends
    perfect = coco.loadRes([dict(each, score=1.0) for each in coco.anns.values()])
    scoring = COCOeval(coco, perfect, "bbox")
    scoring.evaluate()
    scoring.accumulate()
    scoring.summarize()
    assert scoring.stats[0] == pytest.approx(1)


def test_mlcroissant_validates_the_metadata_and_reads_the_records(release):
    # absl, below mlcroissant, keeps the stream that it finds, and would later close pytest's.
    with redirect_stderr(sys.__stderr__):
        import mlcroissant

    dataset = mlcroissant.Dataset(release / "croissant.json")
    issues = dataset.metadata.issues
    assert (issues.errors, issues.warnings) == (set(), set())
    records = list(dataset.records("data-train"))
    assert len(records) == 4
    for record in records:
        picture = record["data-train/image"]
        assert picture is None if record["data-train/withheld"] else picture.size == (800, 400)


def test_the_papers_two_tables_count_what_was_released(release):
    def table(name):
        return list(csv.reader((release / "tables" / name).read_text("utf-8").splitlines()))

    assert table("table-b1.csv")[1:] == [
        ["Process", "5", "0", "5"],
        ["Structural", "0", "0", "0"],
        ["Interaction", "0", "0", "0"],
        ["Composite", "0", "1", "1"],
        ["Total", "5", "1", "6"],
    ]
    assert [line[2] for line in table("table-b2.csv")[1:]] == ["1", "1", "0", "0", "2"]
    card = (release / "README.md").read_text("utf-8")
    assert "| Q1 Entity | 0.2 | 1 |" in card
    assert "\n| 0.50 | 1.00 | 0.25 | – |\n" in card


def test_no_annotator_and_no_local_path_is_published(release):
    text = everything_in(release)
    assert not any(private in text for private in (ANNOTATOR, "/private/", str(release.parents[1])))
    assert {(row["labels"], row["method"]) for row in rows_in(release)} == {("annotated", "agreed")}
    assert json.loads((release / "release.json").read_bytes())["labels"] == {"annotated": 6}
