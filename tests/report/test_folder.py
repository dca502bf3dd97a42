import weakref

import pytest
from PIL import Image

from tests.report.examples import document, pipeline

PAPERS = [document("a.pdf", pipeline("a")), document("b.pdf", pipeline("b"))]


def stored(index):
    """Each file beside the page, with what tells a rewritten one."""
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns)
        for path in index.parent.glob("files/*/*")
    }


def test_adding_a_paper_rewrites_nothing_and_opens_no_old_picture(write, monkeypatch):
    before = stored(write(PAPERS[:1]))
    monkeypatch.setattr(Image, "open", lambda _: pytest.fail("the picture was read again"))
    after = stored(write(PAPERS))
    assert before.items() <= after.items()
    assert len(after) == len(before) + 2  # the paper's details, and a new search index


def test_files_stay_for_one_more_write_and_are_then_cleared(write):
    old = stored(write(PAPERS))
    assert old.keys() <= stored(write([])).keys()
    assert not old.keys() & stored(write([])).keys()


def test_a_write_that_fails_leaves_the_last_report(write):
    def failing():
        yield document("c.pdf", pipeline("c"))
        raise OSError("No space left on device")

    index = write(PAPERS)
    page, files = index.read_bytes(), stored(index)
    with pytest.raises(OSError, match="No space"):
        write(failing())
    assert index.read_bytes() == page
    assert files.items() <= stored(index).items()


def test_a_file_cut_short_is_written_again(write):
    script = next(write(PAPERS).parent.glob("files/*/*.js"))
    whole = script.read_bytes()
    script.write_bytes(whole[:10])
    write(PAPERS)
    assert script.read_bytes() == whole


def test_a_broken_picture_is_named_and_the_rest_is_written(write, tmp_path, caplog):
    (tmp_path / "picture.png").write_bytes(b"not a picture")
    assert {path.suffix for path in stored(write(PAPERS))} == {".js"}
    assert "picture.png" in caplog.text


def test_documents_are_not_all_held_at_once(write):
    seen = []

    def stream():
        for n in range(6):
            assert sum(reference() is not None for reference in seen) <= 2
            paper = document(f"{n}.pdf", pipeline(f"f{n}"))
            seen.append(weakref.ref(paper.figures[0]))
            yield paper

    write(stream())
    assert len(seen) == 6
