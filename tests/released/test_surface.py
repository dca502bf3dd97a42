from tests.released.surface import snapshot, surface


def test_nothing_that_was_released_has_gone_or_changed():
    assert sorted(snapshot() - surface()) == []


def test_all_that_is_public_is_on_record():
    new = sorted(surface() - snapshot())
    assert not new, "if these are meant to last, run `python tests/released/surface.py`"
