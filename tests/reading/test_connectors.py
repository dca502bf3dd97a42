from math import cos, pi, sin

import pytest

from tests.reading.sketching import Sketch, links


def corners():
    sketch = Sketch(300, 170)
    for name, x, y in [("Ash", 55, 30), ("Birch", 245, 30), ("Cedar", 55, 140), ("Elm", 245, 140)]:
        sketch.box(x, y, name)
    return sketch


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ({}, {"Ash > Birch"}),
        ({"hollow": True}, {"Ash > Birch"}),
        ({"dash": (3, 2)}, {"Ash > Birch"}),
        ({"width": 3}, {"Ash > Birch"}),
        ({"heads": 2}, {"Ash > Birch", "Birch > Ash"}),
        ({"heads": 0}, {"Ash - Birch"}),
    ],
)
def test_heads_and_lines(reader, style, expected):
    sketch = corners()
    sketch.arrow((91, 30), (209, 30), **style)
    diagram = reader(sketch)
    assert links(diagram) == expected
    (connector,) = [node for node in diagram.nodes if node.type == "Connector"]
    assert connector.style == ("dashed" if "dash" in style else "solid")


def test_elbows_and_curves(reader):
    sketch = corners()
    sketch.arrow((91, 30), (150, 30), (150, 140), (209, 140))
    bow = [(245 + 30 * sin(pi * step / 12), 125 - 80 * step / 12) for step in range(13)]
    sketch.arrow(*bow)
    assert links(reader(sketch)) == {"Ash > Elm", "Elm > Birch"}


def test_lines_that_cross_do_not_join(reader):
    sketch = corners()
    sketch.arrow((91, 40), (209, 130))
    sketch.arrow((91, 130), (209, 40))
    assert links(reader(sketch)) == {"Ash > Elm", "Cedar > Birch"}


def test_a_fork_is_one_connector_with_a_link_for_each_arm(reader):
    sketch = Sketch(320, 130)
    sketch.box(160, 25, "Root")
    sketch.line((160, 40), (160, 65))
    for name, x in [("Left", 55), ("Middle", 160), ("Right", 265)]:
        sketch.box(x, 105, name)
        sketch.arrow((160, 65), (x, 65), (x, 90))
    diagram = reader(sketch)
    assert links(diagram) == {"Root > Left", "Root > Middle", "Root > Right"}
    assert [node.type for node in diagram.nodes].count("Connector") == 1


def test_a_merge(reader):
    sketch = corners()
    sketch.line((91, 30), (150, 30), (150, 140))
    sketch.arrow((91, 140), (209, 140))
    assert links(reader(sketch)) == {"Ash > Elm", "Cedar > Elm"}


def test_a_tree_without_heads_joins_its_root_to_each_leaf(reader):
    sketch = Sketch(320, 130)
    for name, x, y in [("Root", 160, 25), ("Left", 70, 105), ("Right", 250, 105)]:
        sketch.box(x, y, name)
    sketch.line((160, 40), (160, 65))
    sketch.line((70, 90), (70, 65), (250, 65), (250, 90))
    assert links(reader(sketch)) == {"Left - Root", "Right - Root"}


def test_a_fan_from_one_point(reader):
    sketch, names = Sketch(300, 170), ["North", "East", "South", "West"]
    sketch.box(50, 25, "Hub")
    for row, name in enumerate(names):
        sketch.box(245, 25 + 40 * row, name)
        sketch.arrow((86, 25), (209, 25 + 40 * row))
    assert links(reader(sketch)) == {f"Hub > {name}" for name in names}


def test_a_self_loop(reader):
    sketch = Sketch(280, 70).chain(35, "Start", "Retry")
    turns = [pi * (step / 10 - 0.5) for step in range(11)]
    sketch.arrow((211, 26), *((222 + 9 * cos(t), 35 + 9 * sin(t)) for t in turns), (211, 44))
    assert links(reader(sketch)) == {"Start > Retry", "Retry > Retry"}


def test_a_block_arrow_that_touches_neither_end(reader):
    sketch = corners()
    half = [(43, 62), (43, 88), (31, 88)]
    sketch.polygon(*half, (55, 110), *((110 - x, y) for x, y in half[::-1]), fill="#7fa8d9")
    assert links(reader(sketch)) == {"Ash > Cedar"}


def test_labels_beside_and_across_the_line(reader):
    sketch = corners()
    sketch.arrow((91, 30), (209, 30))
    sketch.text(150, 21, "feeds")
    sketch.arrow((91, 140), (209, 140))
    sketch.box(148, 140, "warms", size=(34, 14), fill="white", line=False)
    assert links(reader(sketch)) == {"Ash > Birch: feeds", "Cedar > Elm: warms"}


def test_parallel_links_keep_their_own_labels(reader):
    sketch = Sketch(320, 110)
    sketch.box(50, 55, "Client", size=(72, 70))
    sketch.box(270, 55, "Server", size=(72, 70))
    sketch.arrow((86, 45), (234, 45))
    sketch.text(160, 38, "request")
    sketch.arrow((234, 65), (86, 65))
    sketch.text(160, 58, "response")
    assert links(reader(sketch)) == {"Client > Server: request", "Server > Client: response"}
