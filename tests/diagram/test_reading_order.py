from figtrace.diagram import Box, in_reading_order, in_rows


def rows(**boxes):
    return in_rows(boxes, lambda name: Box(*boxes[name]))


def test_a_row_tolerates_uneven_tops():
    assert rows(right=(100, 0, 150, 40), left=(0, 10, 50, 50), low=(0, 60, 50, 100)) == [
        ["left", "right"],
        ["low"],
    ]


def test_a_staircase_does_not_run_together_into_one_row():
    steps = {f"s{n}": (300 - 60 * n, 15 * n, 350 - 60 * n, 15 * n + 40) for n in range(4)}
    assert rows(**steps) == [["s1", "s0"], ["s3", "s2"]]


def test_a_grid_beside_a_tall_box_is_still_read_row_by_row():
    boxes = {
        "tall": Box(0, 0, 50, 200),
        "a": Box(101, 10, 150, 50),
        "b": Box(200, 10, 250, 50),
        "c": Box(100, 110, 150, 150),
        "d": Box(200, 110, 250, 150),
    }
    assert in_reading_order(boxes, boxes.get) == ["tall", "a", "b", "c", "d"]


def test_what_stands_left_of_a_tall_box_comes_before_it():
    assert rows(
        tall=(100, 0, 200, 200),
        upper=(301, 10, 350, 50),
        source=(0, 80, 50, 120),
        lower=(300, 150, 350, 190),
    ) == [["source", "tall", "upper", "lower"]]


def test_nothing_has_no_rows():
    assert rows() == []
