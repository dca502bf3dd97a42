"""The group `models` on a tiny data set, and its models as a user pulls them."""

import json
import os
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import dagster as dg
import httpx
import pytest
from mlflow.models import Model

from assets import models
from figtrace.cli.servers import comes_up, free_port, stop
from figtrace.models.baselines.baseline import load_baseline
from figtrace.models.champion import accuracy_tag, challenge, holder_of
from figtrace.models.examples import GRAPH_COLUMNS, Split, fingerprint
from figtrace.models.frames import frame_of
from figtrace.models.reader import answer_by_reading
from figtrace.models.recording import adopt
from figtrace.models.registry import newest_on
from figtrace.settings import UsageError
from figtrace.store.database import open_database
from figtrace.store.home import Home
from figtrace.store.tracking import mlflow_client, tracking_uri
from orchestration.resources import HomeResource

NAMES = ["text", "image", "graph", "reader"]
# The reader comes first, to show that it needs no torch. Nothing imports figtrace but the models.
PULL = """
import json, sys, mlflow, pandas
frame, found = pandas.read_parquet("questions.parquet"), {}
def ask(name, frame):
    answers = mlflow.pyfunc.load_model(f"models:/figtrace-{name}@champion").predict(frame)
    return answers.to_dict("split")["data"]
found["reader"] = ask("reader", frame)
found["torch"] = "torch" in sys.modules
found |= {name: ask(name, frame) for name in ("text", "image", "graph")}
found["graph, by reading"] = ask("graph", frame.drop(columns="graph"))
found["code"] = sys.modules["figtrace"].__file__
print(json.dumps(found))
"""


def materialise(home):
    resources = {"home": HomeResource(path=str(home.path))}
    return dg.materialize([*models.model_assets, models.model_scores], resources=resources)


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    (folder / "figtrace.toml").write_text("[training]\nepoch_questions = 128\nreader_charts = 1")
    shutil.copytree(data, folder / "flowcharts" / "demo")
    home = Home.create(folder)
    return home, materialise(home)


@pytest.fixture
def home(built):
    return built[0]


def environment(home):
    return os.environ | {"MLFLOW_TRACKING_URI": tracking_uri(home), "HF_HUB_OFFLINE": "1"}


def model_folder(home, model):
    return home.path / "mlflow-files" / "flowchartqa" / model.run_id / "artifacts" / "model"


def test_four_models_are_registered_whole_and_linked_to_dagster(built, data):
    home, result = built
    client, registered = mlflow_client(home), newest_on(home, fingerprint(data))
    assert [model.name for model in registered] == [f"figtrace-{name}" for name in NAMES]
    for name, model in zip(NAMES, registered, strict=True):
        run, folder = client.get_run(model.run_id), model_folder(home, model)
        (materialisation,) = result.asset_materializations_for_node(f"{name}_model")
        assert materialisation.metadata["mlflow run"].value.endswith(f"/runs/{model.run_id}")
        assert run.data.tags["dagster_url"].endswith(f"/runs/{result.run_id}")
        assert run.data.params["data_fingerprint"] == fingerprint(data)
        assert 0 < run.data.metrics["test/overall/chance"] <= 0.5
        assert len(client.get_metric_history(model.run_id, "loss")) == 2 * (name != "reader")
        files = {one.path for one in client.list_artifacts(model.run_id)}
        assert files >= {"table_2.md", "geometric.png", "topological.png", "semantic.png"}

        saved = Model.load(folder)
        assert saved.signature.outputs.input_names() == ["answer", "confidence"]
        assert saved.saved_input_example_info and model.name in (folder / "README.md").read_text()
        pins = (folder / "requirements.txt").read_text().split()
        assert all("==" in pin for pin in pins)
        assert any(pin.startswith("torch") for pin in pins) == (name != "reader")
        suffixes = {file.suffix for file in folder.rglob("*")}
        assert not suffixes & {".pkl", ".pickle", ".pt", ".pth", ".bin"}
        assert (".safetensors" in suffixes) == (name != "reader")
    with open_database(home) as database:
        query = "SELECT count(*) FROM model_scores WHERE subset = 'overall' AND split = 'test'"
        assert database.execute(query).fetchone() == (4,)


def test_a_second_run_registers_nothing(home):
    before = len(mlflow_client(home).search_model_versions())
    assert materialise(home).success
    assert len(mlflow_client(home).search_model_versions()) == before


def test_each_champion_predicts_elsewhere_what_it_did_before_saving(home, data, tmp_path):
    by_chart = {}
    for example in Split(data, "test", ["image", *GRAPH_COLUMNS]):
        by_chart.setdefault(example.chart["chart_id"], []).append(example)
    one, other, *_ = (group for group in by_chart.values() if len(group) > 1)
    examples = [one[0], other[0], one[1]]
    frame_of(examples).to_parquet(tmp_path / "questions.parquet")
    pulled = subprocess.run(
        [sys.executable, "-c", PULL], cwd=tmp_path, env=environment(home), stdout=subprocess.PIPE
    )
    found = json.loads(pulled.stdout)

    expected = {"reader": answer_by_reading(examples, home.settings.workers)}
    for name in NAMES[:3]:
        (folder,) = home.path.glob(f"models/{name}/*/model")
        expected[name] = load_baseline(folder).answer(examples)
    for name, answered in expected.items():
        assert found[name] == [[answer, pytest.approx(share)] for _, answer, share in answered]
    assert [answer for answer, _ in found["reader"]] == [example.answer for example in examples]
    for (_, read), (_, given) in zip(found["graph, by reading"], found["graph"], strict=True):
        assert read == pytest.approx(given, abs=0.02)
    assert not found["torch"]
    assert Path(found["code"]).parts[-3:] == ("code", "figtrace", "__init__.py")


def test_the_reader_answers_its_input_example_over_http(home, data, tmp_path):
    folder = model_folder(home, newest_on(home, fingerprint(data))[-1])
    port, path = free_port(), f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = f"-m mlflow models serve -m models:/figtrace-reader@champion -p {port} --no-conda"
    server = subprocess.Popen(
        [sys.executable, *command.split()], cwd=tmp_path, env=environment(home) | {"PATH": path}
    )
    try:
        assert comes_up(server, port)
        request = json.loads((folder / "serving_input_example.json").read_bytes())
        reply = httpx.post(
            f"http://127.0.0.1:{port}/invocations", json=request, timeout=300, trust_env=False
        )
    finally:
        stop([server])
    answers = [row["answer"] for row in reply.json()["predictions"]]
    assert answers == [example.answer for example in islice(Split(data, "test"), 2)]


def test_the_alias_moves_only_for_a_better_score_on_the_same_questions(home, data):
    client, (text, *_) = mlflow_client(home), newest_on(home, fingerprint(data))
    name, own = "rival", text.outcome.validation["overall"]
    client.create_registered_model(name)

    def enter(accuracy, on):
        scores = {"overall": own.model_copy(update={"accuracy": accuracy})}
        outcome = text.outcome.model_copy(update={"validation": scores, "fingerprint": on})
        source, tags = str(model_folder(home, text)), {accuracy_tag(outcome): accuracy}
        verdict = challenge(
            client, client.create_model_version(name, source, None, tags), outcome, data
        )
        return int(holder_of(client, name).version), verdict

    assert enter(0.99, "easy")[0] == 1
    assert enter(0.99, "easy")[0] == 1
    # On other data the holder's 99% does not count: it is run again, and gets what it really does.
    holder, verdict = enter(own.accuracy, "hard")
    assert holder == 1 and f"against {own.accuracy:.2%}" in verdict
    assert enter(own.accuracy + 0.01, "hard")[0] == 4


def test_a_model_trained_elsewhere_needs_its_own_data_set(home, tmp_path):
    (folder,) = home.path.glob("models/text/*")
    (tmp_path / "flowcharts.json").write_text('{"fingerprint": "other"}')
    with pytest.raises(UsageError, match="was not trained on"):
        adopt(home, folder, tmp_path)
