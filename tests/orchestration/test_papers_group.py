"""The real asset graph, on a home of two small papers and a bad file."""

import shutil

import dagster as dg
import duckdb
import pyarrow.parquet as pq
import pytest

import figtrace
from figtrace.papers.stages import STAGES
from figtrace.settings import bundled
from figtrace.store.database import open_database
from figtrace.store.documents import stored_documents
from figtrace.store.home import Home
from figtrace.store.manifest import PAPERS_ASSET
from figtrace.store.publish import ChecksFailed, publish
from figtrace.store.table_shards import current_shards
from orchestration.definitions import SPECS, build_definitions
from orchestration.resources import HomeResource
from tests.orchestration.building import NOTHING, build, metadata, query, worked


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, write_paper):
    folder = tmp_path_factory.mktemp("inputs")
    write_paper(folder / "chain.pdf")
    shutil.copy(bundled("samples", "papers", "sample-river-survey.pdf"), folder)
    shutil.copy(bundled("samples", "papers", "sample-lake-feedback.png"), folder)
    (folder / "login.pdf").write_text("<html>Sign in</html>")
    return folder


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, inputs):
    home = tmp_path_factory.mktemp("home")
    return home, build(home, inputs)


@pytest.fixture
def home(first_run, tmp_path):
    """A copy, so every test also shows that a home can be moved."""
    return shutil.copytree(first_run[0], tmp_path / "moved")


def test_parse_and_the_assets_give_the_same_documents(home, inputs):
    with open_database(Home.open(home)) as database:
        stored = list(stored_documents(database))
    assert len(stored) == 3
    assert stored == [figtrace.parse(inputs / document.source) for document in stored]
    assert any(figure.relations for document in stored for figure in document.figures)


def test_every_asset_is_described_counted_and_previewed(first_run):
    shown = metadata(first_run[1])
    for spec in (spec for spec in SPECS if spec.group_name == "papers"):
        assert "One row" in spec.description
        assert all(column.description for column in spec.metadata["dagster/column_schema"].columns)
        rows = shown[spec.key.path[0]]["dagster/row_count"].value
        assert rows > 0 or spec.key.path == ["paper_sources"]  # nothing was harvested
        assert "preview" in shown[spec.key.path[0]]
    for stage in STAGES:
        (stored,) = query(first_run[0], f"SELECT count(*) AS count FROM {stage.table}")
        assert shown[stage.name]["dagster/row_count"].value == stored["count"]
        assert shown[stage.name]["picture"].value.startswith("![preview](data:image/")


def test_a_bad_file_is_a_failure_until_it_is_replaced(home, tmp_path, write_paper):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    build(home, tmp_path / "cut.pdf")
    listed = "SELECT source, stage, cause FROM failures ORDER BY source"
    login = {"source": "login.pdf", "stage": "figures", "cause": "not_pdf"}
    assert query(home, listed) == [login | {"source": "cut.pdf", "cause": "truncated"}, login]
    build(home, write_paper(tmp_path / "cut.pdf"))
    assert query(home, listed) == [login]


def test_a_second_run_parses_nothing(home, inputs):
    assert worked(build(home, inputs)) == NOTHING
    assert worked(build(home)) == NOTHING
    assert len(query(home, "FROM papers")) == 3


def test_adding_a_paper_parses_only_that_one(home, inputs, tmp_path, write_paper):
    added = write_paper(tmp_path / "new.pdf", ("Sampler", "Filter", "Counter"))
    assert worked(build(home, inputs, added)) == dict.fromkeys(NOTHING, 1)
    assert len(query(home, "FROM papers")) == 4


def test_a_late_setting_redoes_only_the_late_stages(home):
    (home / "figtrace.toml").write_text('[semantics.rename_labels]\nPrecede = "Before"')
    assert worked(build(home)) == NOTHING | {"snippets": 3, "scene_graph": 3, "tables": 3}
    assert not query(home, "FROM relations WHERE label = 'Precede'")
    assert query(home, "FROM relations WHERE label = 'Before'")


def test_a_changed_limit_retries_the_failures_and_nothing_else(home):
    (home / "figtrace.toml").write_text("[limits]\nmax_pages = 9999")
    assert worked(build(home)) == NOTHING | {"figures": 1}


@pytest.mark.parametrize(
    ("check", "table", "change"),
    [
        ("tree_validity", "nodes", "parent_id = 'gone' WHERE node_id = 'n1'"),
        ("containment", "nodes", "box = [0, 0, 99999, 99999] WHERE node_id = 'n1'"),
        ("type_constraints", "entities", "type = 'Animal'"),
        ("connector_integrity", "links", "target_id = node_id"),
        ("evidence_integrity", "evidence", "char_offset = char_offset + 999"),
    ],
)
def test_corrupt_stored_rows_fail_their_check_and_stop_publication(home, check, table, change):
    opened = Home.open(home)
    file = current_shards(opened, PAPERS_ASSET)[0] / f"{table}.parquet"
    with duckdb.connect() as editor:
        editor.from_arrow(pq.read_table(file)).create("stored")
        editor.execute(f"UPDATE stored SET {change}")
        editor.table("stored").write_parquet(str(file))
    last_good = opened.database.read_bytes()

    result = build(home, assets=["tables", "database", "report"])

    failed = {e.check_name: e for e in result.get_asset_check_evaluations() if not e.passed}
    figures = [row["figure_id"] for row in query(home, "FROM diagrams")]
    assert any(f"{table} {figure}/" in failed[check].description for figure in figures)
    assert not result.success
    started = {event.step_key for event in result.all_events if event.is_step_start}
    assert not started & {"database", "report"}
    with pytest.raises(ChecksFailed):  # materialising the database alone is no way round
        publish(opened)
    assert opened.database.read_bytes() == last_good


def test_the_definitions_load(tmp_path):
    dg.Definitions.validate_loadable(build_definitions(HomeResource(path=str(tmp_path))))
