"""A whole data set: what it holds, how it resumes, and the tools that read it."""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from filelock import FileLock
from PIL import Image
from typer.testing import CliRunner

from figtrace.cli import app
from figtrace.flowcharts import (
    FlowchartError,
    balance,
    decode_mask,
    read_charts,
    read_questions,
    read_summary,
)
from figtrace.flowcharts.checks import run_checks
from figtrace.flowcharts.errors import ChecksFailed
from figtrace.flowcharts.generate import generate
from figtrace.flowcharts.queries import connect
from figtrace.flowcharts.tables import QUESTIONS
from figtrace.questions import TEMPLATES
from figtrace.settings.flowcharts import FlowchartSettings
from tests.questions.oracle import Oracle

SETTINGS = FlowchartSettings(charts=180, seed=3, shard_charts=50)
SPLITS = ("train", "validation", "test")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    generate(folder := tmp_path_factory.mktemp("flowcharts") / "made", SETTINGS)
    return folder


@pytest.fixture
def copy(made, tmp_path):
    return shutil.copytree(made, tmp_path / "it's [a] 副本 chart_id=x")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_the_oracle_agrees_with_every_stored_question(made):
    for split in SPLITS:
        charts = {chart["chart_id"]: chart for chart in read_charts(made, split)}
        for row in read_questions(made, split):
            chart = charts[row["chart_id"]]
            assert row["answer"] == Oracle(chart).answer(row["template"], row["arguments"]), row
            assert row["question"] == row["template"].replace("<>", "{}").format(*row["arguments"])
            if TEMPLATES[row["template"]].kind == "label":
                assert set(row["choices"]) <= {node["label"] for node in chart["nodes"]}
                assert len(row["choices"]) == 5


def test_questions_are_balanced_and_no_choice_is_always_wrong(made):
    answers, offered = defaultdict(Counter), defaultdict(set)
    for row in read_questions(made, "train"):
        answers[row["template"]][row["answer"]] += 1
        offered[row["template"]].update(row["choices"])
    assert answers.keys() == TEMPLATES.keys()
    (each,) = {counts.total() for counts in answers.values()}
    assert 5 <= each * 36 / 150 <= 7
    for text, counts in answers.items():
        if TEMPLATES[text].kind != "label":
            assert max(counts.values()) - min(counts.values()) <= 1
            assert offered[text] == set(counts)


def test_charts_are_spread_evenly_over_their_kinds(made):
    columns = ["directed", "edge_labels", "node_styling", "edge_styling"]
    kinds = Counter(tuple(chart.values()) for chart in read_charts(made, "train", columns))
    assert len(kinds) == 24 and set(kinds.values()) == {6, 7}


def test_a_killed_run_of_two_workers_resumes_to_the_same_bytes(made, tmp_path):
    (tmp_path / "settings.toml").write_text("[flowcharts]\nshard_charts = 50")
    out = tmp_path / "out"
    call = ["flowcharts", "--charts", "180", "--seed", "3", "--out", str(out), "--jobs", "2"]
    call += ["--settings", str(tmp_path / "settings.toml")]
    command = [sys.executable, "-m", "figtrace.cli", *call]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        while not list(out.glob("charts/*.parquet")):
            assert run.poll() is None
            time.sleep(0.02)
        run.kill()
        run.stdout.read()  # ends only when the workers, who share the pipe, have gone too
    assert not (out / "questions").exists()
    finished = {file: file.stat().st_mtime_ns for file in out.glob("charts/*.parquet")}

    assert "Wrote 180 charts" in CliRunner().invoke(app, [*call, "--jobs", "1"]).output
    assert contents(out) == contents(made)
    assert finished == {file: file.stat().st_mtime_ns for file in finished}


def test_lost_and_cut_files_are_made_again(made, copy):
    (copy / "charts" / "test-00000.parquet").write_bytes(b"PAR1")
    (copy / "questions" / "train-00001.parquet").unlink()
    drawn = []
    generate(copy, SETTINGS, progress=drawn.append)
    assert drawn == [165, 15]
    assert contents(copy) == contents(made)


def test_other_balancing_draws_nothing(copy):
    drawn = []
    fewer = SETTINGS.model_copy(update={"questions_per_chart": 3, "max_choices": 3})
    summary = generate(copy, fewer, progress=drawn.append)
    assert drawn == [180]
    rows = list(read_questions(copy, "train"))
    assert len(rows) == summary.splits["train"].questions == 36 * 12
    assert {len(row["choices"]) for row in rows} == {2, 3}


def test_another_data_set_is_replaced_only_when_asked(made, copy):
    other = FlowchartSettings(charts=3, seed=4, shard_charts=50)
    with pytest.raises(FlowchartError, match=r"other charts, seed.*--overwrite"):
        generate(copy, other)
    assert contents(copy) == contents(made)
    (copy / "notes.txt").write_text("mine")
    assert generate(copy, other, overwrite=True).charts == 3
    assert len(list(read_charts(copy, "train"))) == 1
    assert (copy / "notes.txt").exists()


def test_a_foreign_or_busy_folder_is_left_alone(tmp_path):
    with FileLock(tmp_path / ".lock"), pytest.raises(FlowchartError, match="another run"):
        generate(tmp_path, SETTINGS)
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(FlowchartError, match="not from figtrace"):
        generate(tmp_path, SETTINGS, overwrite=True)
    assert contents(tmp_path) == {"README.md": b"mine"}


def answer_first(row):
    return row | {"choices": sorted(row["choices"], key=row["answer"].__ne__)}


FAULTS = {
    "balanced": lambda rows: rows + [row for row in rows if row["answer"] == "yes"][:2],
    "answer_among_choices": lambda rows: [rows[0] | {"choices": ["x", "y"]}, *rows[1:]],
    "uniform_position": lambda rows: list(map(answer_first, rows)),
    "disjoint_vocabularies": lambda rows: rows,
}


@pytest.mark.parametrize("check", FAULTS)
def test_each_check_catches_its_fault_alone(made, tmp_path, check):
    rows = FAULTS[check](list(read_questions(made, "train")))
    pq.write_table(pa.Table.from_pylist(rows, QUESTIONS), questions := tmp_path / "q.parquet")
    charts = [made / "charts" / "train-00000.parquet"]
    if check == "disjoint_vocabularies":
        leaked = pq.read_table(charts[0]).slice(0, 1).set_column(0, "chart_id", [["test-0"]])
        pq.write_table(leaked, tmp_path / "c.parquet")
        charts.append(tmp_path / "c.parquet")
    with connect(tmp_path) as connection:
        results = run_checks(connection, charts, [questions])
    assert [result.suite for result in results if not result.passed] == [f"flowcharts_{check}"]


def test_questions_that_fail_a_check_are_not_published(made, copy, monkeypatch):
    shuffled = balance._with_choices
    monkeypatch.setattr(balance, "_with_choices", lambda *given: answer_first(shuffled(*given)))
    with pytest.raises(ChecksFailed, match="place 1 of 2"):
        generate(copy, SETTINGS.model_copy(update={"max_choices": 4}))
    assert contents(copy / "questions") == contents(made / "questions")
    assert read_summary(copy) == read_summary(made)


def test_the_datasets_library_loads_it_with_pictures(made, tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    charts = datasets.load_dataset(str(made), cache_dir=str(tmp_path))
    assert charts.num_rows == {"train": 150, "validation": 15, "test": 15}
    first = charts["test"][0]
    assert first["image"].size == (first["width"], first["height"])
    questions = datasets.load_dataset(str(made), "questions", cache_dir=str(tmp_path))
    assert list(questions["test"]) == list(read_questions(made, "test"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of numpy, in pycocotools
def test_pycocotools_reads_the_export(made, tmp_path):
    from pycocotools.coco import COCO

    call = ["export", "coco", str(made), "--out", str(tmp_path), "--split", "test"]
    assert CliRunner().invoke(app, call).exit_code == 0
    coco = COCO(tmp_path / "annotations" / "instances_test.json")
    assert len(coco.anns) == len(coco.dataset["annotations"])
    for image, chart in zip(coco.imgs.values(), read_charts(made, "test"), strict=True):
        size = chart["width"], chart["height"]
        assert Image.open(tmp_path / "test" / image["file_name"]).size == size
        found = defaultdict(list)
        for annotation in coco.imgToAnns[image["id"]]:
            found[coco.cats[annotation["category_id"]]["supercategory"]].append(annotation)
        for annotation, edge in zip(found["edge"], chart["edges"], strict=True):
            assert np.array_equal(coco.annToMask(annotation), decode_mask(edge["mask"], *size))
            target = coco.anns[annotation["target"]]
            assert target["text"] == chart["nodes"][edge["target"]]["label"]
        for annotation, node in zip(found["node"], chart["nodes"], strict=True):
            assert coco.cats[annotation["category_id"]]["name"] == node["shape"]
            assert coco.annToMask(annotation).sum() == pytest.approx(annotation["area"], rel=0.06)
        assert all(coco.anns[label["owner"]]["text"] == label["text"] for label in found["label"])


def test_only_a_whole_data_set_is_exported(copy, tmp_path):
    def error(source, *options):
        call = ["export", "coco", str(source), "--out", str(tmp_path / "coco"), *options]
        return str(CliRunner().invoke(app, call).exception)

    assert "is no flowchart data set" in error(tmp_path)
    assert "but no dev" in error(copy, "--split", "dev")
    (copy / "charts" / "test-00000.parquet").unlink()
    assert "lacks some charts" in error(copy, "--split", "test")
    (copy / "flowcharts.json").write_text(json.dumps({"format": 2}))
    assert "later format" in error(copy)
    assert not list(tmp_path.glob("coco/annotations/*"))
