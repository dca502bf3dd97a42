import os
from pathlib import Path

import pytest
from hypothesis import settings

import figtrace  # noqa: F401  (turns telemetry off before any dependency is imported)

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("figtrace", derandomize=True, deadline=None, database=None)
settings.load_profile("figtrace")


@pytest.fixture(scope="session")
def corpus():
    """Real papers and diagrams with reference labels, which may not be redistributed."""
    folder = SHARED / "corpus"
    if not folder.is_dir():
        if os.environ.get("CI") == "true" and SHARED.is_dir():
            pytest.fail("../shared is present in CI, but it has no corpus")
        pytest.skip("the reference corpus is not at ../shared/corpus")
    return folder


@pytest.fixture(autouse=True)
def _away_from_the_users_home(monkeypatch, tmp_path):
    monkeypatch.setenv("FIGTRACE_HOME", str(tmp_path / "default-home"))


@pytest.fixture(scope="session")
def write_paper():
    """Writes a one-page paper whose vector diagram is a chain of three labelled boxes."""
    from reportlab.pdfgen.canvas import Canvas

    def write(path, labels=("Tokenizer", "Encoder", "Classifier"), **options):
        path.parent.mkdir(parents=True, exist_ok=True)
        page = Canvas(str(path), pagesize=(595, 842), invariant=True, **options)
        page.setFont("Helvetica", 10)
        for place, label in enumerate(labels):
            left = 110 + 140 * place
            page.rect(left, 640, 95, 40)
            page.drawCentredString(left + 47, 657, label)
            if place:
                page.line(left - 45, 660, left - 8, 660)
                head = page.beginPath()
                head.moveTo(left, 660)
                head.lineTo(left - 9, 664)
                head.lineTo(left - 9, 656)
                head.close()
                page.drawPath(head, fill=True)
        page.drawCentredString(297, 610, "Figure 1: Architecture of the pipeline.")
        body = [f"As Figure 1 shows, the {labels[0]} feeds the {labels[1]}, which comes next."]
        body += ["Each part of it runs on its own, and hands what it has made to the next."] * 6
        for number, line in enumerate(body):
            page.drawString(130, 570 - 12 * number, line)
        page.save()
        return path

    return write
