"""The real asset graph, on a user's home and on one that holds only a sample."""

import json
import shutil

import pytest

from figtrace.benchmark.gold import gold_records
from figtrace.evaluation.gold import gold_of_home
from figtrace.papers.intake import offer_files
from figtrace.settings import bundled
from figtrace.store.home import Home
from orchestration.definitions import SPECS
from orchestration.selection import select_assets
from tests.benchmark.exports import annotation, save
from tests.orchestration.test_papers_group import build, metadata, query

GROUP = select_assets(SPECS, ["annotation"]).assets


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = Home.create(tmp_path_factory.mktemp("annotation") / "home")
    offer_files(home, [(bundled("samples", "papers", "sample-lake-feedback.png"), "sample")])
    return home.path, build(home.path, assets=[*select_assets(SPECS, ["papers"]).assets, *GROUP])


@pytest.fixture
def users_home(built, tmp_path, write_paper):
    """It began with the samples."""
    home = shutil.copytree(built[0], tmp_path / "home")
    metadata(build(home, write_paper(tmp_path / "chain.pdf")))
    return home


def test_the_samples_show_the_whole_flow_as_simulated(built):
    home, result = built
    shown = metadata(result)
    assert all(shown[name]["simulated"].value for name in ("annotations", "agreement", "gold"))
    checks = [e for e in result.get_asset_check_evaluations() if e.asset_key.path == ["agreement"]]
    assert [each.description.endswith("simulated.") for each in checks] == [True] * 4
    assert query(home, "SELECT DISTINCT labels FROM annotations") == [{"labels": "simulated"}]
    assert {row["method"] for row in query(home, "FROM gold")} == {"agreed", "adjudicated"}
    assert query(home, "FROM disagreements WHERE NOT decided")
    assert {record.labels for record in gold_records(Home.open(home))} == {"simulated"}
    assert gold_of_home(Home.open(home)).labels == "model-labelled"
    assert not (home / "annotations" / "originals").exists()


def test_a_users_annotations_go_from_the_inbox_to_gold_and_outlive_the_store(users_home):
    home = users_home
    assert gold_records(Home.open(home)) == []
    (home / "figtrace.toml").write_text("[curation]\nfill = true\n")
    empty = metadata(build(home, assets=GROUP))
    assert [empty[name]["dagster/row_count"].value for name in ("annotations", "gold")] == [0, 0]
    assert query(home, "SELECT 1 FROM annotations UNION ALL SELECT 1 FROM agreement") == []

    tasks = json.loads((home / "annotations" / "tasks" / "tasks.json").read_bytes())
    (task,) = (each for each in tasks if each["data"]["title"].startswith("chain.pdf"))
    done = [annotation(who, task["predictions"][0]["result"]) for who in (1, 2)]
    save(home / "annotations" / "inbox" / "export.json", task | {"annotations": done})
    (home / "annotations" / "inbox" / "cut.json").write_text("[{")
    metadata(build(home, assets=GROUP))
    assert query(home, "SELECT labels, method FROM gold") == [
        {"labels": "annotated", "method": "agreed"}
    ]
    assert query(home, "SELECT source FROM annotation_faults") == [{"source": "cut.json"}]
    (before,) = gold_records(Home.open(home))
    assert {"Tokenizer", "Encoder"} <= {node.text for node in before.diagram.nodes}

    for folder in ("store", "annotations/inbox", "annotations/gold"):
        shutil.rmtree(home / folder)
    (home / "figtrace.duckdb").unlink()
    metadata(build(home, assets=["annotations", "disagreements", "gold"]))
    assert gold_records(Home.open(home)) == [before]
    assert before.picture.is_file()
