import pytest

from figtrace.diagram import Box

SQUARE = Box(0, 0, 10, 10)


def test_measures():
    box = Box(2, 4, 12, 8)
    assert (box.width, box.height, box.area, box.centre) == (10, 4, 40, (7, 6))


def test_enclosing_boxes_and_points():
    assert Box.around([SQUARE, (5, -5, 20, 5)]) == (0, -5, 20, 10)
    assert Box.of_points([(3, 9), (7, 1)]) == (3, 1, 7, 9)


@pytest.mark.parametrize(
    ("other", "iou", "share", "gap"),
    [
        (SQUARE, 1, 1, 0),
        (Box(5, 0, 15, 10), 1 / 3, 0.5, 0),
        (Box(10, 0, 20, 10), 0, 0, 0),
        (Box(13, 14, 20, 20), 0, 0, 5),
        (Box(5, 5, 25, 5), 0, 0.25, 0),  # a line is measured by its length
    ],
)
def test_overlap_and_distance(other, iou, share, gap):
    measured = (other.iou(SQUARE), other.share_inside(SQUARE), other.gap(SQUARE))
    assert measured == pytest.approx((iou, share, gap))


def test_containment_with_slack():
    assert not SQUARE.contains(Box(1, 1, 12, 5))
    assert SQUARE.contains(Box(1, 1, 12, 5), slack=2)
    assert SQUARE.holds((10, 0))
    assert not SQUARE.holds((11, 0))


def test_transforms():
    assert SQUARE.grown(1).moved(2, 3).scaled(1 / 3).rounded() == (0.3, 0.7, 4.3, 4.7)
