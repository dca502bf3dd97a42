"""A home of each released format opens whole, wherever it has been moved to."""

import json
import tarfile
from pathlib import Path

import pytest

import figtrace
from figtrace.benchmark.gold import gold_records
from figtrace.flowcharts import read_questions, read_summary
from figtrace.models.baselines.baseline import load_baseline
from figtrace.models.examples import Split
from figtrace.models.outcome import read_outcome
from figtrace.models.scores import score
from figtrace.sources.catalogue import paper_records
from figtrace.store.home import HOME_FORMAT, Home
from orchestration.definitions import SPECS
from orchestration.selection import select_assets
from tests.orchestration.building import build, metadata, query

# A newer reader may change the graphs, but never these.
LASTING = {
    "papers": "paper_id, pages",
    "figures": "figure_id, page, number",
    "failures": "source, cause",
    "paper_sources": "source_id, version, licence",
    "curated_figures": "figure_id, split",
    "gold": "figure_id, labels",
}


@pytest.fixture(params=range(1, HOME_FORMAT + 1))
def home(request, tmp_path):
    with tarfile.open(Path(__file__).with_name(f"home-{request.param}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "home"


def lasting_rows(home):
    return {
        table: query(home, f"SELECT DISTINCT {columns} FROM {table} ORDER BY ALL")
        for table, columns in LASTING.items()
    }


def irreplaceable(home):
    files = [*home.glob("annotations/originals/**/*"), *home.glob("releases/**/*")]
    return {file: file.read_bytes() for file in files if file.is_file()}


def test_it_is_published_again_from_its_files_with_nothing_lost(home):
    rows, files = lasting_rows(home), irreplaceable(home)
    assert all(rows.values()) and files and query(home, "FROM claims")
    (home / "figtrace.duckdb").unlink()
    metadata(build(home, assets=select_assets(SPECS, ["papers", "annotation"]).assets))
    assert lasting_rows(home) == rows and irreplaceable(home) == files
    assert query(home, "FROM claims")
    assert all((home / row["picture"]).is_file() for row in query(home, "FROM figures"))


def test_its_gold_sources_and_parsed_document_are_read(home):
    (gold,) = gold_records(Home.open(home))
    assert gold.picture.is_file() and gold.diagram.relations
    assert [record.source_id for record in paper_records(Home.open(home)).values()] == [
        "2601.00001"
    ]
    (parsed,) = (home / "parsed").glob("*.json")
    assert figtrace.ask(parsed, "What comes after the peristaltic pump?").answer == "Filter samples"
    assert json.loads((home / "releases" / "v1" / "release.json").read_bytes())["format"] == 1


def test_its_model_scores_on_its_data_set_what_it_did_then(home):
    data, trained = home / "flowcharts" / "demo", home / "trained"
    assert read_summary(data).splits["train"].questions == len(list(read_questions(data, "train")))
    answers = load_baseline(trained / "model").answer(Split(data, "test"))
    assert score(answers)["overall"] == read_outcome(trained).test["overall"]
