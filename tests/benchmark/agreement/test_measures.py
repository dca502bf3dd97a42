"""Every expected figure here is worked by hand."""

from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figtrace.benchmark.agreement.coefficients import cohens_kappa, krippendorffs_alpha
from figtrace.benchmark.agreement.files import read_exports
from figtrace.benchmark.agreement.measures import measure
from figtrace.settings.annotation import AnnotationSettings
from tests.benchmark.exports import (
    annotation,
    own_task,
    plant,
    region,
    relation,
    save,
    submissions,
    task,
)


def measured(*tasks, **settings):
    return measure(submissions(*tasks), AnnotationSettings(**settings))


def test_a_whole_example():
    first = annotation(
        1,
        region("a", (0, 0, 40, 20), text="Pump", entity="Tool"),
        region("b", (60, 0, 100, 20), text="Tank", entity="Tool"),
        region("c", (120, 0, 160, 20), "Icon", "Gate  valve", "Tool"),
        region("d", (0, 60, 40, 80), "Icon"),
        relation("a", "b", "Affect"),
        relation("b", "c", "Precede"),
    )
    second = annotation(
        2,
        region("v", (200, 100, 240, 120), "Image"),  # unmatched
        region("w", (0, 60, 40, 80), "Icon"),  # IoU 1
        region("x", (120, 0, 160, 10), "Icon", "Gate valve", "Tool"),  # 1/2
        region("y", (70, 0, 110, 20), "Icon", "Tank", "Material"),  # 30/50
        region("z", (0, 0, 40, 20), text="Pump", entity="Tool"),  # 1
        relation("y", "z", "Affect", direction="left"),
    )
    got = measured(task(first, second))
    assert got.box_iou == pytest.approx((1 + 0.5 + 0.6 + 1) / 4)
    assert (got.node_type, got.matched_boxes, got.unmatched_boxes) == (3 / 4, 4, 1)
    assert got.entity_f1 == pytest.approx(2 * 2 / (3 + 3))
    assert got.relation_f1 == pytest.approx(2 * 1 / (2 + 1))
    assert got.cohens_kappa == pytest.approx((3 / 4 - 1 / 2) / (1 - 1 / 2))
    assert got.krippendorffs_alpha == pytest.approx(1 - 2 / (30 / 7))
    assert got.below_threshold == ("box_iou", "node_type", "entity_f1", "relation_f1")
    lenient = measured(task(first, second), thresholds={"box_iou": 0.7, "node_type": 0.75})
    assert lenient.below_threshold == ("entity_f1", "relation_f1")


def test_the_matching_is_optimal_where_the_best_pair_first_is_not():
    first = annotation(1, region("a", (20, 0, 120, 10)), region("b", (70, 0, 170, 10)))
    second = annotation(2, region("x", (40, 0, 140, 10)), region("y", (0, 0, 70, 10)))
    # a with x is the best pair, at 80/120, but leaves b and y apart.
    assert measured(task(first, second)).box_iou == pytest.approx((50 / 120 + 70 / 130) / 2)
    assert measured(task(first, second), min_overlap=0.6).unmatched_boxes == 2


def test_a_rectangle_turns_in_pixels_about_its_corner():
    upright = annotation(1, region("a", (80, 50, 100, 110)))
    turned = annotation(2, region("b", (100, 50, 160, 70), rotation=90))
    assert measured(task(upright, turned)).box_iou == pytest.approx(1)
    square, diamond = (region("a", (100, 50, 140, 90), rotation=turn) for turn in (0, 45))
    kite = sqrt(2) - 1  # what a unit square shares with itself, turned by 45 degrees
    got = measured(task(annotation(1, square), annotation(2, diamond)))
    assert got.box_iou == pytest.approx(kite / (2 - kite))


def test_boxes_alone_leave_the_other_measures_null():
    boxes = [annotation(who, region("a", (0, 0, 40, 20), "Car")) for who in (1, {"id": 2})]
    got = measured(task(*boxes, annotation(3, was_cancelled=True)))
    assert (got.box_iou, got.node_type, got.comparisons) == (1, 1, 1)
    assert got.entity_f1 is got.relation_f1 is got.cohens_kappa is got.krippendorffs_alpha is None


def test_relations_without_texts_are_compared_by_their_matched_boxes():
    def drawn(who, left, right, **way):
        boxes = region(left, (0, 0, 40, 20)), region(right, (60, 0, 100, 20))
        return annotation(who, *boxes, relation(left, right, **way))

    assert measured(task(drawn(1, "a", "b"), drawn(2, "b", "a"))).relation_f1 == 1
    assert measured(task(drawn(1, "a", "b"), drawn(2, "x", "y", direction="left"))).relation_f1 == 0
    both_ways = drawn(2, "x", "y", direction="bi")
    assert measured(task(drawn(1, "a", "b"), both_ways)).relation_f1 == pytest.approx(2 / 3)


def test_by_pair_genre_and_language():
    def drawn(who, right):
        return annotation(who, region("a", (0, 0, right, 20)))

    got = measured(
        task(drawn(1, 40), drawn(2, 40), drawn(3, 20), genre="process", language="en"),
        task(drawn(2, 10), drawn(1, 40), image="b.png", genre="composite", language="en"),
        task(drawn(1, 40), image="c.png", language="zh"),
    )
    by_pair = {pair: scores.box_iou for pair, scores in got.by_pair.items()}
    assert by_pair == pytest.approx({"1 / 2": (1 + 0.25) / 2, "1 / 3": 0.5, "2 / 3": 0.5})
    assert got.by_genre["process"].box_iou == pytest.approx(2 / 3)
    assert got.by_language["en"].box_iou == got.box_iou == pytest.approx(2.25 / 4)
    assert (list(got.by_language), got.diagrams, got.annotated_once) == (["en"], 2, 1)


def test_arrows_are_no_relations_and_an_adjudication_is_no_opinion():
    got = measured(
        own_task(annotation(1, *plant()), annotation(2, *plant(arrow=relation("tank", "pump")))),
        own_task(annotation(3, *plant()), stage="adjudication"),
    )
    assert (got.relation_f1, got.arrow_f1, got.annotators) == (1, 0, ("1", "2"))


def test_alpha_with_missing_values():
    # Unlike pairs over n - 1: 0, 4/2 and 2/1 in the units, and (64 - 26)/7 among 4 a, 3 b and 1 c.
    assert krippendorffs_alpha(["aaa", "abb", "bc", "c"]) == pytest.approx(1 - 4 / (38 / 7))


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), max_size=12))
def test_kappa_is_scikit_learns(pairs):
    from sklearn.metrics import cohen_kappa_score

    pairs = [("a", "b"), *pairs]
    assert cohens_kappa(pairs) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


def test_exports_of_two_projects_or_two_label_studios_are_joined_by_picture(tmp_path):
    files = [
        save(
            tmp_path / f"{right}.json",
            task(
                annotation(1, region("a", (0, 0, right, 20))), image=f"/data/upload/{prefix}-a.png"
            ),
        )
        for right, prefix in ((40, "1/0badcafe"), (20, "7/12345678"))
    ]
    assert measure(read_exports(files).submissions, AnnotationSettings()).box_iou == 0.5


def test_a_later_export_replaces_an_annotation_and_is_no_second_opinion(tmp_path):
    def export(day, right):
        about = {"unique_id": "u1", "updated_at": f"2026-01-0{day}T00:00:00Z"}
        drawn = annotation(1, region("a", (0, 0, right, 20)), **about)
        return save(tmp_path / f"{day}.json", task(drawn))

    (only,) = read_exports([export(2, 40), export(1, 20)]).submissions
    assert only.markup.marks[0].box.right == 40
