"""Writes a small home of today's format: `python -m tests.released.make_home FILE.tar.xz`.

Run it once for each new format. The homes of earlier releases are never made again.
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from figtrace.settings import bundled
from tests.sources.services import Paper, serving

SETTINGS = """
[flowcharts]
charts = 24
nodes = [3, 4]
edges = [3, 4]
label_words = [1, 1]

[harvest.arxiv]
seconds_between = 0
"""
# Made again by any run, or in the formats of Dagster and MLflow, with this machine's paths.
LEFT_OUT = {"dagster", "report", "data-docs", "locks", "mlflow.db", "mlflow-files"}


def figtrace(*arguments, module="figtrace.cli", status=0):
    ended = subprocess.run([sys.executable, "-m", module, *map(str, arguments)], check=False)
    assert ended.returncode == status, arguments


def fill(home):
    at = ("--home", home)
    (home / "inbox").mkdir(parents=True)
    (home / "figtrace.toml").write_text(SETTINGS)
    (home / "inbox" / "cut-short.pdf").write_bytes(b"%PDF-1.4\n")
    with serving() as services:
        pdf = bundled("samples", "papers", "sample-river-survey.pdf").read_bytes()
        services.papers = [Paper("2601.00001", title="A sample, from an imitated arXiv", pdf=pdf)]
        figtrace("harvest", "arxiv", "--query", "all:sample", "--base-url", services.url, *at)
    figtrace("run", "--select", "papers", "--select", "curated_figures", *at, status=1)
    figtrace("annotate", "export", "--out", home.parent / "tasks", *at)
    # The samples' gold, which is model-labelled and says so.
    figtrace("annotate", "import", bundled("samples", "gold", "manual-search.json"), *at)
    figtrace("run", "--select", "annotation", "--select", "flowcharts", *at)
    figtrace("export", "--machine-read", *at)
    data, out = home / "flowcharts" / "demo", home / "trained"
    figtrace("text", "--data", data, "--out", out, module="figtrace.models.baselines")
    figtrace("parse", home / "inbox" / "arxiv", "--out", home / "parsed")


def anonymous(member):
    kept = not LEFT_OUT.intersection(Path(member.name).parts[1:2])
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False) if kept else None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tarfile.open(sys.argv[1], "x:xz") as archive:
        fill(home := Path(folder, "home"))
        archive.add(home, "home", filter=anonymous)
