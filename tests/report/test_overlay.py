import numpy as np
import pytest

from figtrace.report import draw_overlay
from tests.report.examples import pipeline


@pytest.mark.parametrize("scale", [1, 0.5])
def test_boxes_and_routes_are_drawn_on_a_copy_at_any_scale(scale):
    picture = np.full((int(400 * scale), int(800 * scale), 3), 255, np.uint8)
    drawn = draw_overlay(picture, pipeline())

    def is_inked(x, y):
        return drawn[int(y * scale), int(x * scale)].min() < 200

    assert is_inked(40, 100), "a unit's border"
    assert is_inked(110, 240), "a link's elbow"
    assert is_inked(680, 200), "a link with no known route"
    assert not is_inked(100, 110), "the inside of a unit"
    assert (picture == 255).all()
