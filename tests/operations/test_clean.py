import os

import pytest

from figtrace.settings import UsageError
from tests.orchestration.building import NOTHING, build, worked

DRAFT = f".{'0' * 32}.tmp"


def listing(home):
    files = (path for path in home.rglob("*") if path.is_file() and path.parent.name != "locks")
    return {file.relative_to(home).as_posix() for file in files}


def write(file, old=True):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("x")
    if old:
        os.utime(file, (0, 0))
    return file


def test_a_home_that_was_built_once_has_nothing_to_clean(home, command):
    assert command("clean", "--home", home).stdout == "Nothing to clean.\n"


def test_only_what_earlier_settings_made_goes(home, command, is_undisturbed):
    before = listing(home)
    settings = home / "figtrace.toml"
    settings.write_text("[figures]\nvector_dpi = 200")
    assert build(home, assets=["figures"]).success
    assert command("clean", "--home", home).stdout == "Nothing to clean.\n"  # still published
    assert build(home).success
    settings.unlink()
    assert worked(build(home)) == NOTHING
    cluttered = listing(home)

    assert "Would free" in command("clean", "--dry-run", "--home", home).stdout
    assert listing(home) == cluttered
    assert "pictures under earlier settings" in command("clean", "--home", home).stdout

    left = {name for name in listing(home) if not name.startswith("report/")}
    assert left == {name for name in before if not name.startswith("report/")}
    assert (home / "data-docs" / "index.html").read_text().count("<a href") == 5
    assert worked(build(home)) == NOTHING
    assert is_undisturbed(home)


def test_stale_temporaries_go_and_whatever_may_matter_stays(home, command):
    spared = ["annotations", "curation", "releases", "set-aside/1", "inbox", "store/harvest", "own"]
    for folder in spared:
        write(home / folder / "old.json")
    write(home / "own" / DRAFT)
    write(home / "store" / "originals" / "00" / "unlisted.pdf")
    write(home / "store" / "stages" / "unknown" / "key" / "old.parquet")
    write(home / "store" / "stages" / "text" / "interrupted" / "new.parquet", old=False)
    write(home / "store" / DRAFT, old=False)
    kept = listing(home)
    write(home / DRAFT)
    write(home / "store" / "tables" / "files" / DRAFT / "files.parquet")
    assert "temporary files" in command("clean", "--home", home).stdout
    assert listing(home) == kept


def test_without_a_manifest_nothing_counts_as_superseded(home, command):
    for copy in home.glob("store/manifest*.json"):
        copy.write_text("{")
    assert command("clean", "--home", home).stdout == "Nothing to clean.\n"


@pytest.mark.parametrize("words", [["clean"], ["remove", "a.pdf"]])
def test_a_folder_that_is_no_home_is_refused_untouched(tmp_path, command, words):
    with pytest.raises(UsageError, match="is no figtrace home"):
        command(*words, "--home", tmp_path)
    assert not any(tmp_path.iterdir())
