import shutil

import pyarrow.parquet as pq
import pytest

from figtrace.papers.file_list import added_files
from figtrace.papers.intake import take_in
from figtrace.papers.removal import files_named
from figtrace.papers.retrying import retry_failures
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256
from tests.orchestration.building import NOTHING, build, query, worked


def sources(home):
    return sorted(file.source for file in added_files(home))


def traces(home, paper_id, word):
    """Files that are named after the paper, or hold a word of it."""
    for file in (file for file in home.rglob("*") if file.is_file()):
        text = str(pq.ParquetFile(file).read().to_pylist()) if file.suffix == ".parquet" else ""
        if paper_id[:12] in file.name or word.encode() in file.read_bytes() + text.encode():
            yield file.relative_to(home).as_posix()


def test_a_removed_paper_leaves_no_trace_until_it_is_given_again(
    home, inputs, command, is_undisturbed
):
    paper = inputs / "third.pdf"
    (home / "annotations").mkdir()
    (home / "annotations" / "mine.json").write_text("Crusher")
    assert len(list(traces(home, file_sha256(paper), "Crusher"))) > 10

    assert command("remove", "third.pdf", "--home", home).exit_code == 0

    assert list(traces(home, file_sha256(paper), "Crusher")) == ["annotations/mine.json"]
    assert paper.exists()
    for table in ("papers", "files"):
        assert query(home, f"SELECT list(source ORDER BY source) AS s FROM {table}") == [
            {"s": ["first.pdf", "second.pdf"]}
        ]
    assert "second.pdf" in (page := (home / "report" / "index.html").read_text())
    assert "third.pdf" not in page
    assert worked(build(home, paper)) == dict.fromkeys(NOTHING, 1)
    assert is_undisturbed(home)


def test_a_home_can_be_emptied_and_gets_no_samples(home, inputs, command):
    assert command("remove", *inputs.iterdir(), "--home", home).exit_code == 0
    assert worked(build(home)) == NOTHING
    assert not query(home, "FROM files")


def test_a_paper_is_named_by_its_id_name_path_or_content(home, inputs, tmp_path, monkeypatch):
    paper = inputs / "first.pdf"
    monkeypatch.chdir(inputs.parent)
    copy = shutil.copy(paper, tmp_path / "renamed.pdf")
    for name in (file_sha256(paper)[:6].upper(), paper.name, f"{inputs.name}/first.pdf", copy):
        assert [file.source for file in files_named(Home.open(home), [str(name)])] == ["first.pdf"]


@pytest.mark.parametrize(
    ("name", "words"), [("first.pdf", "means several"), ("*", "no paper"), ("", "no paper")]
)
def test_one_unclear_name_removes_nothing(home, tmp_path, write_paper, command, name, words):
    opened = Home.open(home)
    take_in(opened, [write_paper(tmp_path / "first.pdf", ("An", "Other"))])
    with pytest.raises(UsageError, match=words):
        command("remove", "second.pdf", name, "--home", home)
    assert len(added_files(opened)) == 4


def test_nothing_returns_from_the_inbox_and_a_linked_folder_is_left_alone(
    inputs, tmp_path, command
):
    home = Home.create(tmp_path / "home")
    shutil.copy(inputs / "first.pdf", home.inbox)
    (home.inbox / "empty.pdf").touch()
    (library := tmp_path / "library").mkdir()
    (home.inbox / "linked").symlink_to(library)
    shutil.copy(inputs / "second.pdf", library)
    take_in(home)
    for _ in range(2):  # the second time finishes an interrupted removal
        assert command("remove", "first.pdf", "second.pdf", "empty.pdf", "--home", home.path).stdout
    assert not (home.inbox / "first.pdf").exists()
    assert (library / "second.pdf").exists()
    shutil.copy(inputs / "first.pdf", home.inbox / "again.pdf")
    take_in(home)
    assert sources(home) == []
    shutil.copy(inputs / "third.pdf", home.inbox / "empty.pdf")
    take_in(home)
    assert sources(home) == ["empty.pdf"]


def test_a_file_refused_at_the_door_is_retried_too(inputs, tmp_path):
    take_in(Home.create(tmp_path, {"limits.max_bytes": 10}), [inputs / "first.pdf"])
    home = Home.open(tmp_path)
    assert [file.cause for file in added_files(home)] == ["too_large"]
    retry_failures(home)
    assert [file.is_kept_whole(home) for file in added_files(home)] == [True]
