import pytest
from hypothesis import given
from hypothesis import strategies as st

from figtrace.diagram import Box, Diagram, HierarchyRules, Link, Region, Tree, build_hierarchy

SIZE = 1000  # so the containment slack is 20 pixels


def unit(name, left, top, right=None, bottom=None, **fields):
    box = Box(left, top, right or left + 80, bottom or top + 40)
    return Region(**{"id": name, "type": "TextBlock", "box": box, "text": name} | fields)


def module(name, *box, **fields):
    return unit(name, *box, type="Branch", **fields)


def arrow(name, source, target, *box):
    return unit(name, *box, type="Connector", links=(Link(source=source, target=target),))


def build(*regions, rules=None):
    return Diagram(width=SIZE, height=SIZE, nodes=build_hierarchy(regions, SIZE, SIZE, rules))


def parents(diagram):
    texts = {node.id: node.text for node in diagram.nodes}
    return {node.text: texts[node.parent] for node in diagram.nodes if node.parent}


def linked(diagram):
    texts = {node.id: node.text for node in diagram.nodes}
    return [(texts[link.source], texts[link.target]) for link in diagram.links]


@pytest.mark.parametrize(
    ("regions", "kind", "text"),
    [
        ([], "Icon", ""),
        ([unit("only", 10, 10)], "Icon", "only"),
        ([unit("photo", 10, 10, type="Image")], "Image", "photo"),
        ([module("frame", 0, 0, 500, 500), unit("only", 10, 10)], "Icon", "only"),
    ],
)
def test_an_atomic_diagram_is_one_leaf_that_fills_the_picture(regions, kind, text):
    (root,) = build(*regions).nodes
    assert (root.type, root.text, root.parent, root.box) == (kind, text, None, (0, 0, SIZE, SIZE))


def test_each_region_goes_to_the_smallest_module_that_contains_it():
    diagram = build(
        module("outer", 0, 0, 600, 600),
        module("inner", 50, 50, 300, 300),
        unit("deep", 100, 100),
        unit("shallow", 400, 400),
        unit("outside", 800, 800),
    )
    assert parents(diagram) == {
        "outer": "",
        "inner": "outer",
        "deep": "inner",
        "shallow": "outer",
        "outside": "",
    }


@pytest.mark.parametrize(
    ("box", "parent"),
    [
        ((330, 100, 410, 140), "module"),  # a little over the border
        ((360, 100, 440, 140), ""),  # astride it
        ((402, 100, 412, 110), ""),  # within the slack, but wholly outside
        ((0, 100, 430, 140), ""),  # mostly inside, but beyond the slack
    ],
)
def test_a_unit_on_the_border(box, parent):
    diagram = build(module("module", 0, 0, 400, 400), unit("a", 10, 10), unit("edge", *box))
    assert parents(diagram)["edge"] == parent


def test_a_primitive_is_never_a_parent():
    diagram = build(unit("photo", 0, 0, 500, 500, type="Image"), unit("label", 100, 100))
    assert parents(diagram) == {"photo": "", "label": ""}


def test_near_duplicates_merge_and_keep_the_title_the_links_and_the_best_confidence():
    diagram = build(
        module("shadow", 104, 104, 506, 506, text="", confidence=0.4),
        module("title", 100, 100, 500, 500, text_origin="ocr", confidence=0.9),
        unit("a", 150, 150),
        unit("b", 800, 150),
        arrow("arrow", "b", "title", 500, 160, 800, 170),
    )
    (merged,) = [node for node in diagram.nodes[1:] if node.type == "Branch"]
    assert (merged.text, merged.text_origin, merged.confidence) == ("title", "ocr", 0.9)
    assert merged.box == (100, 100, 506, 506)
    assert linked(diagram) == [("b", "title")]


def test_a_link_follows_a_module_through_two_merges():
    copies = [module(f"m{n}", 100, 100, 500 + n, 500 + n) for n in range(3)]
    links = [arrow(f"c{n}", "b", f"m{n}", 500, 160, 800, 170) for n in range(3)]
    diagram = build(*copies, *links, unit("a", 150, 150), unit("b", 800, 150))
    assert linked(diagram) == [("b", "m2")] * 3


def test_a_module_mostly_inside_another_becomes_its_child():
    diagram = build(
        module("large", 0, 0, 500, 500),
        module("small", 350, 100, 550, 300),
        unit("a", 460, 150),
        unit("b", 10, 10),
    )
    assert parents(diagram) == {"large": "", "b": "large", "small": "large", "a": "small"}
    assert diagram.nodes[1].box == (0, 0, 550, 500)


def test_modules_that_overlap_a_little_stay_siblings():
    diagram = build(
        module("left", 0, 0, 500, 500),
        module("right", 400, 0, 800, 400),
        unit("shared", 410, 100),
        unit("b", 10, 10),
    )
    assert parents(diagram) == {"left": "", "b": "left", "right": "", "shared": "right"}


def test_nodes_are_numbered_depth_first_in_reading_order_with_connectors_last():
    diagram = build(
        unit("below", 10, 700),
        arrow("arrow", "right", "below", 0, 0, 900, 900),
        unit("right", 700, 5),
        module("module", 10, 10, 500, 500),
        unit("second", 300, 95),
        unit("first", 20, 100),
    )
    texts = [node.text for node in diagram.nodes]
    assert texts == ["", "module", "first", "second", "right", "below", "arrow"]
    assert [node.id for node in diagram.nodes] == [f"n{n}" for n in range(7)]
    assert linked(diagram) == [("right", "below")]


@pytest.mark.parametrize(
    "unreliable", [module("m", 0, 0, 400, 400, confidence=0.1), module("m", 500, 500, 900, 900)]
)
def test_with_no_reliable_module_the_tree_is_flat_and_links_to_modules_go(unreliable):
    links = [arrow("kept", "a", "b", 90, 20, 200, 30), arrow("lost", "a", "m", 90, 40, 200, 50)]
    diagram = build(unreliable, unit("a", 10, 10), unit("b", 200, 10), *links)
    assert parents(diagram) == {"a": "", "b": "", "kept": "", "lost": ""}
    assert linked(diagram) == [("a", "b")]


def test_the_rules_can_be_changed():
    regions = [module("m", 0, 0, 400, 400, confidence=0.1), unit("a", 10, 10), unit("b", 200, 10)]
    assert parents(build(*regions, rules=HierarchyRules(reliable_confidence=0.05)))["a"] == "m"


@pytest.mark.parametrize(
    ("region", "message"),
    [
        (unit("a", 200, 200), "share an id"),
        (unit("far", 990, 10), "far has box"),
        (unit("inverted", 300, 300, 200, 400), "inverted has box"),
        (arrow("c", "a", "nowhere", 0, 0), "ends on nowhere"),
        (arrow("c", "a", "c", 0, 0), "ends on c"),
    ],
)
def test_bad_regions_are_refused_by_name(region, message):
    with pytest.raises(ValueError, match=message):
        build(unit("a", 10, 10), region)


@st.composite
def scenes(draw):
    """Regions on a coarse grid with a little jitter, so that ties and near-duplicates abound."""
    edge = st.builds(
        lambda cell, jitter: cell * 250 + jitter, st.integers(0, 4), st.integers(-9, 9)
    )
    kinds = st.sampled_from(["Branch", "Branch", "TextBlock", "Icon", "Image", "Connector"])
    types = draw(st.lists(kinds, max_size=12))
    ends = [f"r{n}" for n, kind in enumerate(types) if kind != "Connector"]
    regions = []
    for number, kind in enumerate(types):
        box = Box.of_points(draw(st.lists(st.tuples(edge, edge), min_size=2, max_size=2)))
        links = ()
        if kind == "Connector" and ends:
            links = (Link(source=draw(st.sampled_from(ends)), target=draw(st.sampled_from(ends))),)
        text, confidence = draw(st.sampled_from(["", "x"])), draw(st.sampled_from([0.1, 1.0]))
        regions.append(
            Region(
                id=f"r{number}", type=kind, box=box, text=text, confidence=confidence, links=links
            )
        )
    return regions


@given(scenes(), st.randoms(use_true_random=False))
def test_the_order_of_the_regions_makes_no_difference(regions, random):
    assert build(*random.sample(regions, len(regions))) == build(*regions)


@given(scenes())
def test_any_regions_give_a_valid_diagram_with_every_primitive_and_parents_first(regions):
    diagram = build(*regions)
    primitives = sum(region.type != "Branch" for region in regions)
    assert sum(node.type != "Branch" for node in diagram.nodes) == max(primitives, 1)
    tree, seen = Tree(diagram.nodes), set()
    for node in diagram.nodes:
        assert seen >= set(tree.lineage(node.id)[1:])
        seen.add(node.id)


@given(scenes())
def test_no_near_duplicate_modules_remain(regions):
    boxes = [node.box for node in build(*regions).nodes[1:] if node.type == "Branch"]
    overlaps = [first.iou(second) for n, first in enumerate(boxes) for second in boxes[:n]]
    assert max(overlaps, default=0) < HierarchyRules().duplicate_iou
