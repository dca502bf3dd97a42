"""The command and the asset group, down to DuckDB, MLflow and the report."""

import json

import dagster as dg
from mlflow import MlflowClient
from typer.testing import CliRunner

from assets import evaluation
from figtrace.cli import app
from figtrace.report import ReportSection
from figtrace.store.database import open_database
from figtrace.store.home import Home
from figtrace.store.tracking import tracking_uri
from orchestration.resources import HomeResource


def test_the_group_and_then_the_command_record_their_results(server, labels, tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    settings = f'[evaluation]\ngold = "../labels"\n[vision]\ncache = "{tmp_path.as_posix()}"'
    (folder / "figtrace.toml").write_text(settings)
    home = Home.open(folder)
    # SQLite passes over the password, which a server would want.
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"{tracking_uri(home)}?password=made-up")

    def rows(query):
        with open_database(home) as database:
            return database.execute(query).fetchall()

    def shown():
        page = (home.store / "sections" / "evaluation-labels.json").read_bytes()
        return ReportSection.model_validate_json(page)

    assets = dg.load_assets_from_modules([evaluation])
    built = dg.materialize(assets, resources={"home": HomeResource(path=str(folder))})
    told = str([event.materialization for event in built.get_asset_materialization_events()])
    assert "mlflow.db" in told and "made-up" not in told
    assert rows("SELECT gold, labels, answerer FROM evaluations") == [
        ("labels", "generated", "offline")
    ]
    not_run = "SELECT DISTINCT setting, value FROM answer_scores WHERE status = 'not run'"
    assert set(rows(not_run)) == {("S1", None), ("S6", None), ("S11", None)}
    measured = dict(rows("SELECT metric, value FROM reader_scores"))
    assert (measured["arrow_text_f1"], measured["ssg_f1"]) == (1, None)
    assert "generated" in shown().text
    assert shown().blocks[2].rows[0] == ("S1", "Image", "not run", "not run", "not run")
    assert "Evaluation: labels" in (home.report / "index.html").read_text("utf-8")

    options = ["--home", str(folder), "--endpoint", server.endpoint, "--model", "toy"]
    done = CliRunner().invoke(app, ["evaluate", *options, "--json"], catch_exceptions=False)
    results = json.loads(done.stdout)
    assert [result["reader"] for result in results["readers"]] == ["local", "hybrid", "vlm"]
    assert not rows(not_run) and rows("SELECT count(*) FROM answers") == [(30,)]
    of_vlm = dict(rows("SELECT metric, value FROM reader_scores WHERE reader = 'vlm'"))
    assert (of_vlm["sg_precision"], of_vlm["sg_recall"]) == (1, 0.5)
    dropped = "SELECT usage['dropped_claims'] FROM evaluated_readers WHERE reader = 'vlm'"
    assert rows(dropped) == [(2,)]
    assert shown().blocks[0].columns == ("Metric", "local", "hybrid", "vlm")

    client = MlflowClient(tracking_uri(home))
    runs = client.search_runs([client.get_experiment_by_name("evaluation").experiment_id])
    assert len(runs) == 2 + 4
    ((latest,),) = rows("SELECT mlflow_run FROM evaluations")
    assert client.get_run(latest).data.metrics["S1/exact_match/AVG"] == 0.5
    (vlm,) = (run.data for run in runs if run.info.run_name == "vlm")
    assert (vlm.metrics["sg_recall"], vlm.tags["mlflow.parentRunId"]) == (0.5, latest)

    before = len(server.requests)
    printed = CliRunner().invoke(app, ["evaluate", *options], catch_exceptions=False).stdout
    assert len(server.requests) == before
    assert all(words in printed for words in ("Table 1", "S15", "Use of the model", "Report:"))
    assert "mlflow.db" in printed and "made-up" not in printed
