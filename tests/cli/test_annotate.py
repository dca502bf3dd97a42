import json

import pytest

from figtrace.settings import bundled
from figtrace.store.home import Home
from tests.benchmark.exports import annotation, region, save, task


def test_agreement_needs_no_home_and_names_a_bad_file(figtrace, tmp_path):
    drawn = (annotation(right, region("a", (0, 0, right, 20), "Car")) for right in (40, 20))
    export = save(tmp_path / "export.json", task(*drawn))
    (tmp_path / "cut.json").write_text("[{")
    done = figtrace("annotate", "agreement", export, "--json")
    printed = json.loads(done.stdout)
    assert done.returncode == 0
    keys = "box_iou", "node_type", "entity_f1", "relation_f1"
    assert [printed[key] for key in keys] == [pytest.approx(0.5), 1, None, None]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["cut.json", "export.json"]
    assert figtrace("annotate", "agreement", export, "--json", "--check").returncode == 1
    partly = figtrace("annotate", "agreement", export, "cut.json")
    assert (partly.returncode, "0.500" in partly.stdout) == (1, True)
    assert "refused: cut.json: is not JSON" in partly.stderr


def test_import_names_faults_and_export_spares_a_filled_sheet(figtrace, tmp_path):
    home, figure = Home.create(tmp_path / "home").path, "754c92daad06-p1"
    gold = bundled("samples", "gold", "lake-feedback.json")
    assert figtrace("annotate", "import", gold, "--home", "nowhere").returncode == 2
    assert figtrace("annotate", "import", gold, "--home", home).returncode == 0

    export = "annotate", "export", figure, "--home", home, "--out", "out", "--embed"
    assert figtrace(*export).returncode == 0
    (written,) = json.loads((tmp_path / "out" / "tasks.json").read_bytes())
    assert written["data"]["image"].startswith("data:image/png;base64,")
    sheet = tmp_path / "out" / "questions.csv"
    sheet.write_bytes(filled := sheet.read_bytes().replace(b"Q1,,", b"Q1,What?,Whales", 1))
    figtrace(*export)
    assert sheet.read_bytes() == filled

    done = figtrace("annotate", "import", sheet, "--home", home)
    assert done.returncode == 1
    assert (
        f"fault: questions.csv, row 2: {figure}: Q1 'What?': its answer is no entity" in done.stderr
    )
