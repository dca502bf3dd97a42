"""Stored files that are cut short, as by a power cut or an interrupted copy of the home."""

import os
import shutil

import pytest

from figtrace.papers.file_list import added_files
from figtrace.papers.intake import take_in
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.manifest import editing_manifest, read_manifest
from figtrace.store.publish import publish
from tests.orchestration.building import NOTHING, build, query, worked


def cut(home, *patterns):
    """Their dates stay, so that only the content tells."""
    for pattern in patterns:
        files = list(home.glob(pattern))
        assert files
        for file in files:
            stat = file.stat()
            os.truncate(file, stat.st_size // 2)
            os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))


@pytest.mark.parametrize(
    ("patterns", "redone"),
    [
        (["store/stages/regions/*/*", "store/originals/*/*"], {"regions": 3}),
        (["store/tables/*/*/*", "store/checks/*"], {"tables": 3}),
        (["store/crops/*/*/*"], {"figures": 3}),
        (["store/files.json", "store/manifest.json", "figtrace.duckdb"], {}),
        (["store/manifest*.json", "report/files.json", "report/index.html"], {}),
    ],
    ids=lambda value: " ".join(value),
)
def test_what_is_cut_short_is_made_again_and_nothing_else(
    home, undisturbed, is_undisturbed, patterns, redone
):
    cut(home, *patterns)
    assert worked(build(home)) == NOTHING | redone
    assert is_undisturbed(home)
    for file in (file.relative_to(home) for pattern in patterns for file in home.glob(pattern)):
        if file.parts[0] == "store" and (undisturbed / file).exists():
            assert (home / file).stat().st_size > 0.9 * (undisturbed / file).stat().st_size


def test_a_cut_original_whose_file_is_gone_fails_until_it_is_added_again(inputs, tmp_path):
    home, paper = tmp_path / "home", tmp_path / "first.pdf"
    shutil.copy(inputs / "first.pdf", paper)
    take_in(Home.create(home), [paper])
    paper.unlink()
    cut(home, "store/originals/*/*")
    assert build(home).success
    (failure,) = query(home, "FROM failures")
    assert failure["message"] == "the home's copy is lost or cut short: add the file again"
    assert worked(build(home, inputs / "first.pdf")) == dict.fromkeys(NOTHING, 1)
    assert not query(home, "FROM failures")


def test_a_list_of_files_with_no_whole_copy_is_never_taken_for_an_empty_one(home):
    cut(home, "store/files*.json")
    with pytest.raises(UsageError, match=r"files\.json: is damaged"):
        added_files(Home.open(home))


def test_another_groups_cut_shard_is_left_out_and_does_not_block_the_papers(home, is_undisturbed):
    opened = Home.open(home)
    shard = home / "store" / "tables" / "scores" / "one"
    shard.mkdir(parents=True)
    (shard / "reader_scores.parquet").write_bytes(b"PAR1")
    with editing_manifest(opened) as manifest:
        manifest.tables["scores"] = ["tables/scores/one"]
    cut(home, "store/manifest.json")
    assert "scores" in read_manifest(opened).tables
    assert "`scores` are damaged" in publish(opened).warnings[-1]
    assert is_undisturbed(home)
