import pytest
from typer.testing import CliRunner

from figtrace.benchmark.curation import curate
from figtrace.cli import app
from figtrace.export.benchmark.stamp import checksums
from figtrace.settings import UsageError
from tests.benchmark.curation.homes import diagram, hold, paper
from tests.export.benchmark.releases import cut, give_gold, rows_in

DESCRIBING = ("README.md", "croissant.json", "coco/instances_train.json", "release.json")


def splits_in(release):
    return {row["figure_id"]: s for s, rows in release.contents.splits.items() for row in rows}


def test_a_version_is_cut_only_after_a_change_and_never_overwritten(home):
    hold(home, papers := [paper(f"{name}.pdf") for name in "abcd"])
    first = cut(home)
    before = checksums(first.folder)
    again = cut(home, "[release]\nallowed = []")  # which changes nothing: all were withheld
    assert (first.folder.name, again.folder.name, again.is_new) == ("v1", "v1", False)

    hold(home, [*(paper(f"{name}.pdf") for name in "wxyz"), *papers])
    grown = cut(home)
    assert (grown.folder.name, checksums(first.folder)) == ("v2", before)
    assert splits_in(grown).items() > splits_in(first).items()
    (grown.folder / "tables" / "table-b1.csv").unlink()
    assert cut(home).folder.name == "v3"
    assert cut(home, "[release]\ncreator = 'The lab'").folder.name == "v4"
    with pytest.raises(UsageError, match="is a release, which is never changed"):
        cut(home, out=first.folder)


def test_a_failed_cut_leaves_no_version(home, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    hold(home, [paper("a.pdf")])
    monkeypatch.setattr("figtrace.export.benchmark.versions.write_card", full_disk)
    with pytest.raises(OSError, match="No space"):
        cut(home)
    (picture,) = home.store.glob("*.png")
    picture.write_bytes(picture.read_bytes()[:500])
    for action in (cut, curate):
        with pytest.raises(OSError, match=f"{picture.name}: this picture is missing or damaged"):
            action(home)
    assert list((home.path / "releases").iterdir()) == []


def test_whatever_people_did_not_annotate_is_marked(home):
    def labels(release):
        return {row["figure_id"]: row["labels"] for row in rows_in(release.folder)}

    def says(release, words):
        return [words in (release.folder / name).read_text("utf-8") for name in DESCRIBING]

    hold(home, papers := [paper("a.pdf"), paper("b.pdf"), paper("c.pdf", diagram("poor", 0.1))])
    assert list(labels(cut(home)).values()) == ["machine-read"] * 3
    curate(home)
    assert labels(read := cut(home)) == {"a": "machine-read", "b": "machine-read"}
    assert all(says(read, "machine-read"))
    assert says(read, "**None of this was annotated by people.**")[0]
    with pytest.raises(UsageError, match="there is no gold, and machine_read is off"):
        cut(home, "[release]\nmachine_read = false")

    give_gold(home, papers[0].figures[0], papers[0].sha256, "simulated")
    assert labels(simulated := cut(home)) == {"a": "simulated"}
    assert all(says(simulated, "simulated"))

    give_gold(home, diagram("loose"), None)
    give_gold(home, diagram("removed"), "f" * 64)
    mixed = cut(home, "[release]\nmachine_read = true\npapers = {loose = 'cc0'}")
    assert labels(mixed) == {"a": "simulated", "b": "machine-read", "loose": "annotated"}
    assert list(mixed.contents.pictures) == ["loose"]
    assert says(mixed, "**Not all of this was annotated by people.**")[0]
    assert "the home lacks their papers: 1" in mixed.contents.notes[0]


def test_the_command_writes_the_benchmark_with_or_without_its_name(home, tmp_path):
    def export(*arguments):
        return CliRunner().invoke(app, ["export", *map(str, arguments), "--home", str(home.path)])

    out = tmp_path / "out"
    assert "has no database yet" in str(export("--out", out).exception)
    hold(home, [paper("a.pdf")])
    assert f"Wrote {out / 'v1'}" in export("--out", out).output
    assert f"Nothing has changed since {out / 'v1'}" in export("benchmark", "--out", out).output
    for wrong in (["coco", "--out", out], ["benchmark", out], ["--out", home.database]):
        assert isinstance(export(*wrong).exception, UsageError)
    assert [folder.name for folder in out.iterdir()] == ["v1"]
