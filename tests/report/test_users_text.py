"""From real PDFs to the database, the report, the release and file names, text stays text."""

import json
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from typer.testing import CliRunner

from figtrace.cli import app
from figtrace.store.database import open_database
from figtrace.store.home import Home
from tests.export.benchmark.releases import rows_in

# Each file's stem, and the labels of its diagram.
PAPERS = {
    "<img src=x onerror=alert(1)><b>": ("<b>Pump</b>", "</script>", "&amp; co"),
    "a'); DROP TABLE papers; --": ("x' OR '1'='1", "DROP TABLE", "100% ?"),
    "=SUM(A1) | [a](b) $x$ `y` *z*": ("=SUM(A1:A9)", "@cmd|calc", "+HYPERLINK()"),
    '..\\..\\up" -> b; } {{ 7 * 7 }}': ("../../escape", 'a" -> "b', "C:\\Nodes\\N"),
}
NAMES = sorted(f"{stem}.pdf" for stem in PAPERS)
LABELS = {label for labels in PAPERS.values() for label in labels}
TITLE = "<b>Ours</b>: {{ 7 * 7 }} # [a](b)"


@pytest.fixture(scope="module")
def home(tmp_path_factory, write_paper):
    folder = tmp_path_factory.mktemp("awkward")
    for stem, labels in PAPERS.items():
        write_paper(folder / "in" / f"{stem}.pdf", labels)
    (folder / "home").mkdir()
    settings = f"[release]\nname = '{TITLE}'\ncreator = '{TITLE}'\npapers = {{'*' = 'own'}}"
    (folder / "home" / "figtrace.toml").write_text(settings, "utf-8")
    assets = ["--select", "curated_figures", "--select", "benchmark_release"]
    command = [sys.executable, "-m", "figtrace.cli", "run", "in", "--home", "home", "-j1", *assets]
    subprocess.run(command, cwd=folder, check=True)
    return Home.open(folder / "home")


def test_the_database_and_the_release_hold_it_as_written(home):
    with open_database(home) as database:
        assert [
            s for (s,) in database.sql("SELECT source FROM papers ORDER BY 1").fetchall()
        ] == NAMES
        assert {text for (text,) in database.sql("SELECT text FROM nodes").fetchall()} >= LABELS
        assert database.sql("SELECT count(*) FROM curated_figures").fetchall() == [(len(PAPERS),)]
    release = home.path / "releases" / "v1"
    rows = rows_in(release)
    assert sorted(row["paper_file"] for row in rows) == NAMES
    assert {node["text"] for row in rows for node in row["nodes"]} >= LABELS
    instances = [json.loads(file.read_bytes()) for file in release.glob("coco/*.json")]
    assert {each["text"] for coco in instances for each in coco["annotations"]} >= LABELS
    tables = "".join(file.read_text("utf-8") for file in release.glob("tables/*.csv"))
    assert "Total" in tables
    assert not re.search(r"(^|,)\"?[=+@-]", tables, re.M)


def test_markdown_finds_nothing_in_it_to_act_on(home):
    def plain_texts(name):
        source = (home.path / "releases" / "v1" / name).read_text("utf-8")
        lines = [t.children for t in MarkdownIt("gfm-like", {"linkify": False}).parse(source)]
        return [line[0].content for line in lines if [t.type for t in line or []] == ["text"]]

    assert set(plain_texts("PAPERS.md")) >= set(NAMES)
    assert f"{TITLE}, version 1" in plain_texts("README.md")


def test_the_report_shows_it_as_written(home, page):
    index = (home.report / "index.html").as_uri()
    page.goto(f"{index}#/papers")
    expect(page.locator("td a")).to_have_text(NAMES)
    for name in NAMES:
        page.goto(f"{index}#/papers")
        page.get_by_role("link", name=name, exact=True).click()
        page.locator(".card").click()
        for label in PAPERS[name.removesuffix(".pdf")]:
            expect(page.locator("main")).to_contain_text(label)
        expect(page.locator("b, img[onerror]")).to_have_count(0)
    page.goto(f"{index}#/section/curation")
    expect(page.locator("main")).to_contain_text("Kept 4 of 4 candidates")


def test_no_file_is_named_after_it_but_a_papers_own_output(home, tmp_path):
    names = {path.name for path in home.path.rglob("*")}
    assert [name for name in names if not re.fullmatch(r"[\w.\[\]-]+", name, re.ASCII)] == []
    assert sorted(path.name for path in home.path.parent.iterdir()) == ["home", "in"]

    out = tmp_path / "deep" / "er" / "out"
    call = ["parse", str(home.path.parent / "in"), "--out", str(out), "--to", "dot", "-j1"]
    assert CliRunner().invoke(app, call).exit_code == 0
    written = {file for file in tmp_path.rglob("*") if file.is_file()}
    assert written == {out / f"{stem}.dot" for stem in PAPERS}
