import json
import subprocess
import sys

import pytest

import figtrace as library
from figtrace.cli.parse import parse

HEAVY = ("dagster", "numpy", "pyarrow", "duckdb", "pypdfium2", "cv2")


def python(script, folder):
    (folder / "script.py").write_text(script)
    return subprocess.check_output([sys.executable, "script.py"], cwd=folder, text=True).strip()


def test_bad_files_are_named_with_their_cause_and_the_rest_are_written(
    figtrace, write_paper, tmp_path
):
    folder = tmp_path / ("a long name " * 10).strip()
    whole = write_paper(folder / "good.pdf").read_bytes()
    write_paper(folder / "encrypted.pdf", encrypt="secret")
    (folder / "empty.pdf").touch()
    (folder / "truncated.pdf").write_bytes(whole[: len(whole) // 2])
    (folder / "not_pdf.pdf").write_text("<html>Sign in</html>")
    done = figtrace("parse", folder, "--out", "out", "--figures-only")
    assert done.returncode == 1
    lines = sorted(done.stderr.splitlines())
    for line, cause in zip(lines, ["empty", "encrypted", "not_pdf", "truncated"], strict=True):
        assert line.startswith(f"failed: {folder / cause}.pdf: ")
        assert line.endswith(f"[{cause}]")
    (written,) = (tmp_path / "out").iterdir()
    (figure,) = json.loads(written.read_text())["figures"]
    assert written.name == "good.json"
    assert (figure["number"], figure["kind"], figure["nodes"]) == ("1", "diagram", [])


@pytest.mark.parametrize(
    ("to", "name"),
    [(to, f"a.{to}") for to in ("json", "dot", "graphml", "drawio", "html")]
    + [("mermaid", "a.mmd")],
)
def test_each_format_holds_the_diagram(write_paper, tmp_path, to, name):
    parse([write_paper(tmp_path / "a.pdf")], tmp_path / "out", to)
    assert "Classifier" in (tmp_path / "out" / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["parse", "absent.pdf", "--out", "out"], "absent.pdf: no such file"),
        (["parse", ".", "--out", "out"], "holds no PDF or image"),
        (["parse", ".", "--out", "out", "--to", "word"], "'word'"),
        (["parse", ".", "--out", "out", "--jobs", "0"], "--jobs"),
        (["parse", ".", "--out", "out", "--settings", "absent.toml"], "absent.toml"),
        (["run", "absent.pdf"], "absent.pdf: no such file"),
        (["run", "--select", "paperz"], "the groups are"),
        (["sql", "FROM papers"], "has no database yet"),
    ],
)
def test_a_wrong_call_exits_with_2_and_writes_nothing(figtrace, tmp_path, arguments, words):
    done = figtrace(*arguments)
    assert done.returncode == 2
    assert words in done.stderr
    assert not list(tmp_path.iterdir())


def test_the_command_line_starts_without_heavy_libraries(tmp_path):
    script = (
        "import sys, figtrace.cli, figtrace.papers.parsing, figtrace.export\n"
        f"print(set({HEAVY}) & set(sys.modules))"
    )
    assert python(script, tmp_path) == "set()"


def test_parse_works_from_a_script_with_no_main_guard(write_paper, tmp_path):
    write_paper(tmp_path / "a.pdf")
    script = "import figtrace\nprint(figtrace.parse('a.pdf', figures_only=True).figures[0].caption)"
    assert python(script, tmp_path) == "Figure 1: Architecture of the pipeline."


def test_parse_follows_the_callers_folder_and_names_a_bad_file(write_paper, tmp_path, monkeypatch):
    library.parse(write_paper(tmp_path / "a.pdf"), figures_only=True)
    monkeypatch.chdir(tmp_path)
    assert library.parse("a.pdf", figures_only=True).source == "a.pdf"
    with pytest.raises(library.BadInput, match=r"^absent\.pdf: ") as raised:
        library.parse("absent.pdf")
    assert raised.value.cause == "unreadable"


def test_every_public_name_can_be_had():
    assert [getattr(library, name).__name__ for name in library.__all__] == library.__all__
