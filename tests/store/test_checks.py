import re

import great_expectations.expectations as gxe
import pandas as pd
import pytest

from figtrace.store import checks
from figtrace.store.checks import check_tables
from figtrace.store.invariants import invariants
from figtrace.store.suites import CheckCrashed, run_suite

FAULTS = [
    ("tree_validity", "nodes", 5, {"node_id": "n4"}, "id is unique", "nodes f/n4"),
    ("tree_validity", "nodes", 5, {"parent_id": None}, "one root", "nodes f/n5"),
    ("tree_validity", "nodes", 1, {"parent_id": "n1"}, "leads up", "nodes f/n2"),
    ("tree_validity", "nodes", 5, {"parent_id": "gone"}, "leads up", "nodes f/n5"),
    ("tree_validity", "figures", 0, {"figure_id": "g"}, "stored figure", "nodes f/n0"),
    ("containment", "nodes", 2, {"box": [10, 20, 105, 40]}, "inside its parent", "nodes f/n2"),
    ("containment", "nodes", 0, {"box": [0, 0, 300, 100]}, "inside its parent", "nodes f/n0"),
    ("containment", "nodes", 2, {"box": [40, 20, 10, 40]}, "in order", "nodes f/n2"),
    ("containment", "nodes", 2, {"box": None}, "four finite", "nodes f/n2"),
    ("type_constraints", "nodes", 5, {"type": None}, "five types", "nodes f/n5"),
    ("type_constraints", "nodes", 1, {"type": "Icon"}, "Only a Branch", "nodes f/n2"),
    ("type_constraints", "figures", 0, {"kind": "chart"}, "Only a diagram", "nodes f/n0"),
    ("type_constraints", "entities", 0, {"type": "Animal"}, "inventory", "entities f/e1"),
    ("type_constraints", "relations", 0, {"label": "Eats"}, "inventory", "relations f/r1"),
    ("connector_integrity", "links", 0, {"node_id": "n5"}, "belongs to", "links f/n5/0"),
    ("connector_integrity", "links", 0, {"source_id": "n4"}, "starts at", "links f/n4/0"),
    ("connector_integrity", "links", 0, {"target_id": "gone"}, "ends at", "links f/n4/0"),
    ("evidence_integrity", "entities", 1, {"entity_id": "e1"}, "unique", "entities f/e1"),
    ("evidence_integrity", "evidence", 2, {"claim_id": "r9"}, "has evidence", "relations f/r1"),
    ("evidence_integrity", "evidence", 0, {"char_offset": 3}, "its offset", "evidence f/e1/0"),
    ("evidence_integrity", "evidence", 2, {"snippet": 1}, "its offset", "evidence f/r1/0"),
    ("evidence_integrity", "entities", 0, {"mention": "Saw"}, "may cite", "evidence f/e1/0"),
    ("evidence_integrity", "evidence", 2, {"node_id": "n5"}, "may cite", "evidence f/r1/0"),
    ("evidence_integrity", "relations", 0, {"node_id": "n0"}, "lowest", "relations f/r1"),
    ("evidence_integrity", "relations", 0, {"tail_id": "e9"}, "lowest", "relations f/r1"),
    ("evidence_integrity", "snippets", 0, {"page_offset": 6}, "paper's text", "snippets f/n3/0"),
    ("evidence_integrity", "citations", 0, {"page": 2}, "paper's text", "citations f/0"),
]


@pytest.mark.parametrize(("suite", "table", "row", "change", "rule", "named"), FAULTS)
def test_each_rule_names_the_row_that_breaks_it(
    home, store, rows, monkeypatch, suite, table, row, change, rule, named
):
    only = tuple(one for one in invariants(home.settings) if one.name == suite)
    monkeypatch.setattr(checks, "invariants", lambda settings: only)
    rows[table][row] |= change
    store(rows)
    (result,) = check_tables(home)
    assert any(rule in breach.expectation and named in breach.rows for breach in result.breaches)


def test_sound_rows_pass_and_are_not_checked_twice(home, store, rows, monkeypatch):
    store(rows)
    first = check_tables(home)
    assert [(result.passed, result.rows > 0) for result in first] == [(True, True)] * 5
    monkeypatch.setattr(checks, "run_suite", None)
    assert check_tables(home) == first


def test_a_shard_with_no_diagram_passes(home, store, rows):
    store({table: own if table == "papers" else [] for table, own in rows.items()})
    assert [(result.passed, result.rows) for result in check_tables(home)] == [(True, 0)] * 5


def test_a_crashed_expectation_is_not_taken_for_a_failed_one():
    with pytest.raises(CheckCrashed, match="absent"):
        run_suite(
            "s", pd.DataFrame({"x": [1]}), [gxe.ExpectColumnValuesToBeUnique(column="absent")]
        )


def test_data_docs_name_the_rows_and_fetch_nothing(home, store, rows):
    rows["entities"][0]["type"] = "Animal"
    store(rows)
    check_tables(home)
    pages = {page: page.read_text("utf-8") for page in home.data_docs.rglob("*.html")}
    assert len(pages) == 6
    assert "entities f/e1" in pages[home.data_docs / "type_constraints" / "first.failed.html"]
    assert not any(re.search(r"<script|<link|<img|url\(", page) for page in pages.values())
