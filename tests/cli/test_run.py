import json
import signal
import socket
import subprocess
import sys
import urllib.request

import psutil


def test_run_then_sql(figtrace, write_paper, tmp_path):
    write_paper(tmp_path / "in" / "论文 one.pdf")
    (tmp_path / "in" / "empty.pdf").touch()
    done = figtrace("run", "in", "--home", "my home")
    assert done.returncode == 1
    assert done.stderr == f"failed: {tmp_path / 'in' / 'empty.pdf'}: the file is empty [empty]\n"
    assert done.stdout.count("passed") == 5
    assert str(tmp_path / "my home" / "report" / "index.html") in done.stdout

    def sql(query, *options):
        return figtrace("sql", query, "--home", "my home", *options)

    mixed = "SELECT source, source, 1.5 AS x, 'nan'::DOUBLE AS y FROM papers"
    assert json.loads(sql(mixed, "--json").stdout) == [
        {"source": "论文 one.pdf", "source_1": "论文 one.pdf", "x": 1.5, "y": None}
    ]
    assert json.loads(sql("FROM papers WHERE false", "--json").stdout) == []
    assert "empty.pdf" in sql("FROM failures").stdout
    assert sql("/* no statement */", "--json").stderr == "error: the query is empty\n"
    assert (sql("DROP TABLE papers").returncode, sql("SELEKT").returncode) == (2, 2)

    # This profile gives each step a process of its own.
    (tmp_path / "my home" / "figtrace.toml").write_text("[semantics]\nsnippets_per_node = 1")
    options = ["--home", "my home", "--select", "snippets", "--profile", "small", "--jobs", "2"]
    again = figtrace("run", *options)
    assert (again.returncode, again.stderr) == (0, "")
    assert "papers worked: 1" in again.stdout


def test_the_ui_serves_the_assets_and_stops_with_all_its_processes(figtrace, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in figtrace("ui", "--port", port).stderr
    with subprocess.Popen(
        [sys.executable, "-m", "figtrace.cli", "ui", "--port", str(port)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),  # as a background job is
    ) as ui:
        try:
            assert any(f"is at http://127.0.0.1:{port}" in line for line in ui.stdout)
            request = urllib.request.Request(
                f"http://127.0.0.1:{port}/graphql",
                json.dumps({"query": "{ assetNodes { assetKey { path } } }"}).encode(),
                {"Content-Type": "application/json"},
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(request, timeout=120) as answer:
                assert {"assetKey": {"path": ["scene_graph"]}} in json.load(answer)["data"][
                    "assetNodes"
                ]
            mlflow = next(line for line in ui.stdout if "MLflow UI is at" in line).split()[-1]
            search = f"{mlflow}/api/2.0/mlflow/experiments/search?max_results=9"
            with direct.open(search, timeout=120) as answer:
                assert json.load(answer)["experiments"]
            family = psutil.Process(ui.pid).children(recursive=True)
        finally:
            ui.send_signal(signal.SIGINT)
        ui.communicate(timeout=120)
    assert ui.returncode == 0
    _, left = psutil.wait_procs(family, timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def test_train_refuses_a_wrong_call_before_it_makes_a_home(figtrace, tmp_path):
    for arguments, said in [
        (["bert"], "bert: no such model"),
        (["text", "--data", "nowhere"], "flowcharts.json: is missing or damaged"),
        (["text", "--trained", "there"], "--trained takes no MODEL"),
    ]:
        refused = figtrace("train", *arguments, "--home", "home")
        assert refused.returncode == 2 and said in refused.stderr
    assert not (tmp_path / "home").exists()
