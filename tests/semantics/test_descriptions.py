import pytest

from figtrace.diagram import Box, Link, Node, Tree
from figtrace.semantics.descriptions import describe

FRAME = Box(0, 0, 900, 900)
CORNERS = {"a": (0, 0, 90, 50), "b": (800, 0, 890, 50), "c": (800, 800, 890, 850)}


def described(**fields):
    plain = {"id": "x", "type": "TextBlock", "parent": "root", "box": (400, 400, 500, 500)}
    node = Node(**plain | fields)
    others = [Node(**plain | {"id": name, "box": box}) for name, box in CORNERS.items()]
    return describe(node, Tree([node, *others]), FRAME)


@pytest.mark.parametrize(
    ("fields", "description"),
    [
        (
            {"shape": "rectangle", "colour": "#2f6db5", "box": CORNERS["a"]},
            "blue rectangle, top left",
        ),
        (
            {"shape": "diamond", "colour": "#fce9c3", "style": "dashed"},
            "light orange dashed diamond, centre",
        ),
        (
            {"shape": "ellipse", "colour": "#ffffff", "box": CORNERS["c"]},
            "white ellipse, bottom right",
        ),
        ({"shape": "cylinder", "colour": "#333333"}, "dark grey cylinder, centre"),
        ({"shape": "cylinder", "colour": "navy"}, "cylinder, centre"),
        ({"text": "Never quoted"}, "text, centre"),
        ({"type": "Image"}, "picture, centre"),
        ({"id": "root", "type": "Branch", "parent": None}, "whole diagram of 3 parts"),
    ],
)
def test_a_node_is_described_by_its_look(fields, description):
    assert described(**fields) == description


@pytest.mark.parametrize(
    ("links", "form"),
    [
        ("ab", "arrow pointing right"),
        ("ca", "arrow pointing up and left"),
        ("aa", "looping arrow"),
        ("ab ba", "two-headed arrow"),
        ("ab ac", "arrow forking into 2"),
        ("ac bc", "arrow merging from 2"),
        ("", "line"),
    ],
)
def test_a_connector_is_described_by_its_links(links, form):
    drawn = [Link(source=source, target=target) for source, target in links.split()]
    assert described(type="Connector", links=drawn) == f"{form}, centre"
