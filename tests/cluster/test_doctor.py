import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import duckdb
import pytest
from typer.testing import CliRunner

from figtrace.cli import app
from figtrace.doctor import install
from figtrace.papers.file_list import AddedFile, editing_file_list
from figtrace.reading import maps
from figtrace.store.home import Home
from figtrace.store.manifest import editing_manifest


@pytest.fixture
def home(tmp_path):
    made = Home.create(tmp_path / "home")
    with duckdb.connect(made.database) as database:
        database.execute("CREATE TABLE papers AS FROM range(3); CREATE TABLE failures (path TEXT)")
    return made


def doctor(folder):
    """The findings by their subjects."""
    done = CliRunner().invoke(app, ["doctor", "--home", str(folder), "--json"])
    report = json.loads(done.stdout)
    assert done.exit_code == bool(report["problems"])
    assert all(bool(f["remedy"]) == (f["status"] != "ok") for f in report["findings"])
    return {finding["subject"]: finding for finding in report["findings"]}


def problems(folder):
    return {name: f["detail"] for name, f in doctor(folder).items() if f["status"] == "problem"}


def test_a_sound_home_passes_and_nothing_is_written_or_contacted(home, tmp_path, monkeypatch):
    def state():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before, contacted = state(), []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: contacted.append(address))
    assert problems(home.path) == {}
    found = doctor(home.path)
    assert (found["database"]["detail"], found["ocr"]["status"]) == ("papers: 3", "ok")
    assert doctor(tmp_path / "new")["folder"]["status"] == "note"
    assert (state(), contacted) == (before, [])


@pytest.mark.parametrize(
    ("file", "content", "subject", "words"),
    [
        ("figtrace.toml", "[workers]\njob = 2", "settings", "did you mean workers.jobs"),
        ("figtrace-home.json", '{"format": 99}', "settings", "upgrade figtrace"),
        ("figtrace.duckdb", "cut short", "database", "is damaged"),
        ("mlflow.db", "not a database at all", "mlflow", "is damaged"),
        ("store/files.json", "{", "checks", "add the papers again"),
        ("dagster/dagster.yaml", "a: [", "dagster", "YAML"),
        ("figtrace.toml", '[training]\ntext_encoder = "/no/such"', "text encoder", "config.json"),
        ("figtrace.toml", '[reading]\nocr = "easyocr"\neasyocr_models = "inbox"', "ocr", "lacks"),
    ],
)
def test_a_fault_in_the_home_is_the_one_problem(home, file, content, subject, words):
    (home.path / file).parent.mkdir(exist_ok=True)
    (home.path / file).write_text(content)
    found = problems(home.path)
    assert list(found) == [subject]
    assert words in found[subject]


def test_lost_files_and_damaged_weights_are_problems(home, tmp_path, monkeypatch):
    with editing_file_list(home) as listing:
        listing.files = [AddedFile(paper_id="ab12", source="a.pdf", path="/a.pdf", origin="input")]
    with editing_manifest(home) as manifest:
        manifest.tables["tables"] = ["tables/key/gone"]
    (cut := tmp_path / "marks.onnx").write_bytes(maps.WEIGHTS.read_bytes()[:1000])
    monkeypatch.setattr(maps, "WEIGHTS", cut)
    assert list(problems(home.path)) == ["store", "originals", "reader"]


def test_an_old_package_is_a_problem_and_a_missing_extra_is_not(home, monkeypatch):
    needs = ["duckdb>=99", "not-installed; extra == 'train'"]
    monkeypatch.setattr(install, "requires", lambda name: needs)
    found = doctor(home.path)
    assert found["packages"]["status"] == "problem"
    assert found["packages"]["detail"] == f"duckdb is {duckdb.__version__}, not >=99"
    assert found["extra train"]["status"] == "note"
    assert '".[train]"' in found["extra train"]["remedy"]


def test_a_notebook_that_holds_the_database_is_no_damage(home):
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, home.database], **pipes) as notebook:
        notebook.stdout.readline()
        found = doctor(home.path)["database"]
        notebook.communicate(b"\n")
    assert (found["status"], "open for writing" in found["detail"]) == ("note", True)


def test_a_model_server_is_asked_for_its_models(home, monkeypatch):
    class Models(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/v1/models" else 401)
            self.end_headers()
            self.wfile.write(b'{"data": [{"id": "small"}]}' * (self.path == "/v1/models"))

    def status(path, model):
        endpoint = f"http://127.0.0.1:{server.server_port}{path}"
        settings = f'[vision]\nendpoint = "{endpoint}"\nmodel = "{model}"'
        (home.path / "figtrace.toml").write_text(settings)
        return doctor(home.path)["vision"]["status"]

    monkeypatch.delenv("FIGTRACE_API_KEY", raising=False)
    with HTTPServer(("127.0.0.1", 0), Models) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        found = [status("/v1", "small"), status("/v1", "large"), status("/locked", "small")]
        server.shutdown()
    assert [*found, status("/v1", "small")] == ["ok", "note", "problem", "problem"]


def test_a_tracking_server_that_is_down_is_named_without_its_password(home, monkeypatch, free_port):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:s3cret@127.0.0.1:{free_port()}")
    found = problems(home.path)
    assert list(found) == ["mlflow server"]
    assert "s3cret" not in found["mlflow server"]
