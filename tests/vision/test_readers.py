"""`--reader vlm` and `--reader hybrid`, from a PDF to a document and to the home."""

import json
import subprocess
import sys

import pytest

import figtrace
from figtrace.papers.stages import STAGES
from figtrace.store.database import open_database
from figtrace.store.documents import select
from orchestration.definitions import SPECS
from orchestration.launch import selected_job
from orchestration.resources import HomeResource, VisionResource
from orchestration.selection import select_assets
from tests.vision.server import BUSY, CHAIN, REFUSAL, TRUNCATED, fails

KEY = "made-up-key-0123456789"


@pytest.fixture
def paper(tmp_path, write_paper, server):
    server.by_stage = dict(CHAIN)
    return write_paper(tmp_path / "chain.pdf")


@pytest.fixture
def read(paper, vision):
    def with_reader(reader):
        return figtrace.parse(paper, settings=figtrace.Settings(reader=reader, vision=vision))

    return with_reader


def test_the_stages_come_in_order_and_each_gets_the_one_before(server, read):
    document = read("vlm")
    layout, triples, claims = server.requests
    assert [r.stage for r in server.requests] == ["Layout", "SceneGraph", "SemanticSceneGraph"]
    assert all(request.picture for request in server.requests)
    assert "Architecture of the pipeline" not in layout.prompt
    assert "Architecture of the pipeline" in triples.prompt and '"id":"n2"' in triples.prompt
    assert '["Tokenizer","Precede","Encoder"]' in claims.prompt

    (figure,) = document.figures
    assert document.reader == "vlm 1, toy"
    assert [entity.mention for entity in figure.entities] == ["Tokenizer", "Encoder"]
    assert [[e.span for e in r.evidence] for r in figure.relations] == [["feeds"]]


def test_the_local_reader_contacts_no_model_even_where_one_is_set(server, read):
    assert read("local").figures[0].links
    assert not server.requests


def test_a_refused_layout_makes_the_figure_unreadable(server, read):
    server.script = [REFUSAL]
    (figure,) = read("vlm").figures
    assert (figure.status, figure.nodes) == ("unreadable", ())
    assert figure.reason == "the model refused: I cannot help with that."


def test_a_failed_late_stage_keeps_the_hierarchy(server, read):
    server.by_stage["SemanticSceneGraph"] = TRUNCATED
    (figure,) = read("vlm").figures
    assert (figure.status, len(figure.nodes), figure.entities) == ("read", 4, ())


def test_hybrid_keeps_local_boxes_and_text_and_takes_the_repairs(server, read):
    server.by_stage["LinkRepairs"] = {"remove": ["link1"], "add": [], "retype": []}
    server.by_stage["TypeRepairs"] = {"entities": [{"id": "e1", "type": "Value"}], "relations": []}
    (local,), (hybrid,) = read("local").figures, read("hybrid").figures
    assert [(u.box, u.text) for u in hybrid.units] == [(u.box, u.text) for u in local.units]
    assert len(hybrid.links) == len(local.links) - 1
    assert hybrid.entities[0].type == "Value" != local.entities[0].type


def test_hybrid_without_usable_replies_is_the_local_reading(server, read):
    server.script = [REFUSAL, REFUSAL]
    assert read("hybrid").figures == read("local").figures


def test_a_reader_without_a_model_is_a_wrong_call(paper):
    with pytest.raises(figtrace.UsageError, match="the reader hybrid needs a model"):
        figtrace.parse(paper, settings=figtrace.Settings(reader="hybrid"))


def test_the_command_counts_tokens_and_drops_and_pays_once(server, paper, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    server.script = [BUSY, TRUNCATED]
    command = [sys.executable, "-m", "figtrace.cli", "parse", paper, "--out", tmp_path / "out"]
    command += ["--reader", "vlm", "--endpoint", server.endpoint, "--model", "toy"]
    first, second = (subprocess.check_output(command, text=True) for _ in range(2))
    assert (
        "requests 4, cached 0, retries 1, repairs 1, failures 0, prompt tokens 400, "
        "completion tokens 40, dropped claims 2"
    ) in first
    assert "requests 0, cached 3" in second
    assert len(list(tmp_path.glob("cache/figtrace/replies/*/*.json"))) == 3
    written = (tmp_path / "out" / "chain.json").read_text()
    assert json.loads(written)["figures"][0]["entities"] and "Flux" not in written


def test_the_resource_reads_into_the_home_and_leaves_no_key(server, paper, tmp_path, monkeypatch):
    from figtrace.documents.isolation import stop_idle_children

    stop_idle_children()  # they have the environment from before
    monkeypatch.setenv("OTHER_KEY", KEY)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    vision = VisionResource(endpoint=server.endpoint, model="toy", key_variable="OTHER_KEY")
    resource = HomeResource(path=str(tmp_path / "home"), reader="vlm", vision=vision, jobs=1)
    job = selected_job(resource.model_dump(), select_assets(SPECS, ["papers"]).assets)
    config = {
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
        "ops": {"papers": {"config": {"inputs": [str(paper)]}}},
    }

    def rows(query):
        with open_database(resource.build()) as database:
            return [tuple(row.values()) for row in select(database, query)]

    try:
        server.script = [fails(404, f"No such model for {KEY}")]
        events = job.execute_in_process(config).all_events
        assert rows("SELECT stage, cause FROM failures") == [("regions", "model")]
        events += job.execute_in_process(config).all_events  # a server's failure is tried again
    finally:
        stop_idle_children()
    assert rows("SELECT reader FROM papers") == [("vlm 1, toy",)]
    used = "SELECT stage, prompt_tokens, dropped_claims FROM model_usage ORDER BY ALL"
    assert rows(used) == [("regions", 100, 0), ("scene_graph", 200, 2)]
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY not in repr(events)
    assert not [f for f in tmp_path.rglob("*") if f.is_file() and KEY.encode() in f.read_bytes()]


def test_a_change_of_model_redoes_the_models_stages_and_a_change_of_patience_none(vision):
    def keys(**changes):
        settings = figtrace.Settings(reader="hybrid", vision=vision.model_copy(update=changes))
        return {stage.name: stage.settings(settings) for stage in STAGES}

    assert keys(retries=0, key_variable="OTHER", timeout_seconds=1) == keys()
    changed = [name for name, key in keys(model="other").items() if key != keys()[name]]
    assert changed == ["regions", "scene_graph"]
