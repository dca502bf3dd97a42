import pytest
from typer.testing import CliRunner

from figtrace.benchmark.curation import curate, curated_figure_ids
from figtrace.cli import app
from figtrace.report.curation import funnel_table
from figtrace.settings import UsageError, load_settings
from figtrace.sources.catalogue import Catalogue, PaperRecord
from figtrace.store.database import open_database
from figtrace.store.home import Home
from tests.benchmark.curation.homes import diagram, hold, line_art, paper
from tests.report.examples import figure

ONE_CELL = "[curation.quota]\nen = {process = 1}\nzh = {}\n"


def query(home, text):
    with open_database(home) as database:
        return database.execute(text).fetchall()


def test_every_candidate_reaches_the_table_and_the_funnel(home):
    blurred = diagram("blurred", status="unreadable", reason="too blurred")
    chart = figure("chart", kind="chart", status="skipped")
    papers = [
        paper("a.pdf", diagram("a", 0.9), diagram("b"), chart),
        paper("c.pdf", diagram("copy"), diagram("poor", 0.1), blurred),
    ]
    hold(home, papers, {"copy": line_art("a").resize((600, 300))})
    Catalogue(home).add(PaperRecord(source="arxiv", source_id="1", reason="too_short"))
    assert curated_figure_ids(home) is None
    outcome = curate(home)
    assert curated_figure_ids(home) == ["a", "b"]
    assert query(home, "SELECT figure_id, verdict, duplicate_of, split FROM curation") == [
        ("a", "kept", None, "train"),
        ("b", "kept", None, "train"),
        ("blurred", "unreadable", None, None),
        ("copy", "duplicate", "a", None),
        ("poor", "resolution", None, None),
    ]
    assert query(home, "SELECT DISTINCT paper FROM curated_figures") == [("a.pdf",)]
    steps = funnel_table(outcome).rows
    assert [left for step, left, _, _ in steps if step] == [3, 2, 2, 6, 5, 4, 3, 2]
    assert [lost for step, _, lost, _ in steps if not step] == [1] * 5
    again = curate(home)
    assert (again.rows, again.added, again.published.rebuilt) == (outcome.rows, 0, False)


def test_the_choice_outlasts_new_papers_and_a_new_reader(home):
    def command(*options):
        result = CliRunner().invoke(app, ["curate", "--home", str(home.path), *options])
        assert result.exit_code == 0, result.output
        return dict(query(home, "SELECT figure_id, split FROM curated_figures")), result.output

    (home.path / "figtrace.toml").write_text(ONE_CELL)
    hold(home, [paper(f"{name}.pdf") for name in "mno"])
    first, said = command("--size", "2")
    assert list(first) == ["m", "n"]
    assert "Kept 2 of 3 candidates, for 2 places" in said
    assert '"curation"' in (home.report / "index.html").read_text("utf-8")

    reread = paper("m.pdf", diagram("m", 0.1, genre="composite"))
    hold(home, [paper("best.pdf", diagram("best", 1)), reread, paper("n.pdf")])
    curate(Home.open(home.path))  # as the asset does: the size is remembered
    assert dict(query(home, "SELECT figure_id, split FROM curated_figures")) == first
    afresh, _ = command("--afresh")
    assert (sorted(afresh), afresh["n"]) == (["best", "n"], first["n"])

    hold(home, [paper("n.pdf")])
    assert curated_figure_ids(home) == ["n"]


def test_a_kept_diagram_outlasts_a_failed_parse_and_a_new_screening(home):
    def kept_with(*papers, **failed):
        hold(home, papers, **failed)
        curate(Home.open(home.path, {"curation.size": 1}))
        return curated_figure_ids(home)

    (home.path / "figtrace.toml").write_text(ONE_CELL)
    name, rival = "0123456789ab-p1", paper("best.pdf", diagram("best", 1))
    failure = dict.fromkeys(("source", "path", "stage", "cause", "message"), "timeout")
    chart = figure(name, kind="chart", status="skipped", genre=None)
    assert kept_with(paper("a.pdf", diagram(name))) == [name]
    assert kept_with(rival, failures=[failure | {"paper_id": name[:12] + "0" * 52}]) == []
    assert kept_with(rival, paper("a.pdf", chart)) == [name]
    assert curate(home).intake.figures == {"diagram": 2}
    assert kept_with(rival) == ["best"]


def test_a_damaged_ledger_is_refused_and_left_alone(home):
    hold(home, [paper("a.pdf")])
    (ledger := home.path / "curation" / "ledger.json").parent.mkdir()
    ledger.write_text('{"format": 2}')
    with pytest.raises(UsageError, match=r"ledger\.json: is damaged, or a newer"):
        curate(home)
    assert ledger.read_text() == '{"format": 2}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[curation.quota]\nen = {}\nzh = {}", "no place for any diagram"),
        ("[curation.quota.en]\nproces = 3", "proces is not a setting"),
        ("[curation.splits]\ntest = 0.5", "add up to 1.3"),
        ("[curation.least]\norder = 40", "less than or equal to 1"),
        ("[curation]\nsize = true", "valid integer"),
    ],
)
def test_wrong_settings_are_refused(tmp_path, text, message):
    (file := tmp_path / "figtrace.toml").write_text(text)
    with pytest.raises(UsageError, match=message):
        load_settings(file)
