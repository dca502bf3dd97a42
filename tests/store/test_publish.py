import json
import subprocess
import sys

import duckdb
import pytest

from figtrace.settings import UsageError, bundled
from figtrace.store.atomic import atomic_path
from figtrace.store.database import open_database
from figtrace.store.documents import select, stored_documents
from figtrace.store.home import Home
from figtrace.store.publish import publish
from figtrace.store.tables import declared_tables
from tests.store.notebook import NOTEBOOK


@pytest.fixture(autouse=True)
def _without_the_slow_checks(monkeypatch):
    """`test_checks` and the tests of the asset graph show that they run and stop publication."""
    monkeypatch.setattr("figtrace.store.publish.check_tables", lambda home: [])


@pytest.fixture
def published(home, store, rows):
    store(rows)
    publish(home)
    return home


@pytest.fixture
def notebook(published):
    """Another process that holds the database open for writing."""
    command = [sys.executable, "-c", NOTEBOOK, published.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as nb:
        assert nb.stdout.readline()
        yield nb
        nb.kill()


def write_notes(notebook):
    print("CREATE TABLE notes AS SELECT 'mine' AS note", file=notebook.stdin, flush=True)
    assert notebook.stdout.readline()


def query(home, text):
    with open_database(home) as database:
        return select(database, text)


def publish_renamed(home, store, rows):
    rows["papers"][0]["source"] = "b.pdf"
    store(rows, "second")
    return publish(home)


def test_a_document_comes_back_from_the_database_unchanged(published, document):
    with open_database(published) as database:
        assert list(stored_documents(database)) == [document]


def test_a_claim_leads_to_its_span_page_and_box(published):
    (claim,) = query(published, "FROM claims WHERE claim_kind = 'relation'")
    assert (claim["claim"], claim["span"]) == ("Cutter [Precede] 压机", "feeds")
    assert claim["context"][claim["char_offset"] :].startswith("feeds")
    assert (claim["paper"], claim["page"], claim["page_box"]) == ("a.pdf", 1, [130, 310, 145, 320])


def test_the_box_of_a_sideways_figure_is_turned_back_onto_its_page(home, store, rows):
    rows["figures"][0] |= {"turn": 90, "box": [0, 0, 100, 200]}
    store(rows)
    publish(home)
    # What is top left in the upright picture stood bottom left on the page.
    assert query(home, "SELECT page_box FROM located_nodes WHERE node_id = 'n2'") == [
        {"page_box": [20, 160, 40, 190]}
    ]


def test_mentions_are_searched_in_any_letter_case(published):
    assert query(published, "SELECT mention FROM search_mentions('CUTT')") == [
        {"mention": "Cutter"}
    ]


@pytest.mark.parametrize("example", sorted(bundled("sql", "examples").glob("*.sql")), ids=str)
def test_an_example_query_gives_rows(published, example):
    assert query(published, example.read_text().replace("'model'", "'cutter'"))


def test_every_table_and_column_is_described_in_the_database(published):
    columns = query(
        published,
        "FROM duckdb_columns() WHERE table_oid IN (SELECT table_oid FROM duckdb_tables())",
    )
    assert {column["table_name"] for column in columns} == set(declared_tables())
    assert all(column["comment"] for column in columns)


def test_nothing_is_rebuilt_when_nothing_changed(published):
    assert not publish(published).rebuilt


def test_an_open_notebook_blocks_neither_queries_nor_publication(published, notebook, store, rows):
    assert query(published, "SELECT source FROM papers") == [{"source": "a.pdf"}]
    assert publish_renamed(published, store, rows).rebuilt
    assert query(published, "SELECT source FROM papers") == [{"source": "b.pdf"}]


def test_a_dead_notebooks_log_is_set_aside_with_its_database(published, notebook, store, rows):
    write_notes(notebook)
    notebook.kill()
    notebook.wait()
    aside = publish_renamed(published, store, rows).set_aside
    with (
        duckdb.connect(published.database) as new,
        duckdb.connect(aside / "figtrace.duckdb") as old,
    ):
        assert new.execute("SELECT source FROM papers").fetchall() == [("b.pdf",)]
        assert old.execute("FROM notes").fetchall() == [("mine",)]


def test_a_log_written_after_the_swap_does_not_shut_the_new_file(published, notebook, store, rows):
    publish_renamed(published, store, rows)
    write_notes(notebook)
    assert query(published, "SELECT source FROM papers") == [{"source": "b.pdf"}]
    assert publish(published).rebuilt
    duckdb.connect(published.database).close()


def test_a_users_own_tables_are_never_thrown_away(published, store, rows):
    with duckdb.connect(published.database) as database:
        database.execute("CREATE TABLE notes AS SELECT 'mine'")
    aside = publish_renamed(published, store, rows).set_aside
    with duckdb.connect(aside / "figtrace.duckdb") as old:
        assert old.execute("FROM notes").fetchall() == [("mine",)]


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    target = tmp_path / "file"
    target.write_text("old")
    with pytest.raises(OSError, match="full"), atomic_path(target) as draft:
        draft.write_text("half")
        raise OSError("the disk is full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_newer_home_is_refused_untouched(tmp_path):
    (tmp_path / "figtrace-home.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(UsageError, match="format 99"):
        Home.create(tmp_path)
    assert len(list(tmp_path.iterdir())) == 1
