import os
from pathlib import Path

import pytest

from figtrace.papers.inputs import as_text, find_inputs, output_stems
from figtrace.papers.intake import added_files, papers_of, take_in
from figtrace.settings import UsageError
from figtrace.store.home import Home


def write(path, content="content"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


def test_folders_are_searched_to_any_depth_for_papers_and_images_only(tmp_path):
    wanted = [write(tmp_path / name) for name in ("a.PDF", "b/c/d.JpEg", "b/e.pdf/f.tif")]
    for name in ("notes.txt", "._a.PDF", ".git/g.png"):
        write(tmp_path / name)
    write(Home.create(tmp_path / "home").store / "crop.png")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert find_inputs([tmp_path, wanted[0]]) == wanted
    assert find_inputs([tmp_path / "home"]) == []


def test_a_missing_input_is_a_wrong_call(tmp_path):
    with pytest.raises(UsageError, match="absent: no such file"):
        find_inputs([tmp_path / "absent"])


def test_only_stems_that_would_meet_get_a_hash():
    files = [Path(name) for name in ("x/a.pdf", "y/A.pdf", "x/a.png", "v1.2.pdf")]
    *shared, alone = output_stems(files).values()
    assert alone == "v1.2"
    assert len({stem.lower() for stem in shared}) == 3
    assert all(stem.lower().startswith("a-") for stem in shared)


def test_a_name_that_is_not_utf8_can_still_be_stored():
    assert as_text(os.fsdecode(b"caf\xe9.pdf")).encode() == rb"caf\xe9.pdf"


def test_files_with_one_content_are_one_paper_that_outlives_them(tmp_path):
    home = Home.create(tmp_path / "home")
    files = [write(tmp_path / "a.pdf"), write(tmp_path / "b.pdf")]
    take_in(home, files)
    take_in(home, files)
    for file in files:
        file.unlink()
    assert [file.source for file in added_files(home)] == ["a.pdf", "b.pdf"]
    (paper,) = papers_of(added_files(home)).values()
    assert (paper.source, paper.original(home).read_text()) == ("a.pdf", "content")


def test_new_content_under_an_old_name_loses_nothing(tmp_path):
    home = Home.create(tmp_path / "home")
    for content in ("", "first", "second"):
        take_in(home, [write(tmp_path / "a.pdf", content)])
    files = added_files(home)
    assert [file.original(home).read_text() for file in files] == ["first", "second"]
    assert [file.replaced for file in files] == [True, False]


def test_only_a_home_with_no_papers_gets_the_samples(tmp_path):
    empty, used = Home.create(tmp_path / "empty"), Home.create(tmp_path / "used")
    write(used.inbox / "a.pdf")
    for home in (empty, used, used):
        take_in(home)
    assert {file.origin for file in added_files(empty)} == {"sample"}
    assert [file.origin for file in added_files(used)] == ["inbox"]
