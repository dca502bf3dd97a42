import pytest

from figtrace.evaluation.intervals import Estimate, estimate
from figtrace.settings.evaluation import EvaluationSettings

SETTINGS = EvaluationSettings(resamples=4000)


def test_a_proportions_interval_is_the_binomial_one():
    found = estimate([[[0], [1]] * 200], SETTINGS)
    margin = 1.96 * 0.5 / 20
    assert found == pytest.approx((0.5, 0.5 - margin, 0.5 + margin, 400), abs=0.005)
    assert estimate([[[0], [1]] * 200], SETTINGS) == found


def test_one_diagrams_questions_are_drawn_together():
    assert estimate([[[0] * 200, [1] * 200]], SETTINGS) == (0.5, 0, 1, 400)


def test_the_average_weighs_categories_alike_and_passes_over_empty_ones():
    assert estimate([[[1, 1], [1]], [[], [0]], [[], []]], SETTINGS) == (0.5, 0.5, 0.5, 4)


def test_too_little_gives_no_interval_or_no_value():
    assert estimate([[[0.25], []]], SETTINGS) == Estimate(0.25, items=1)
    assert estimate([[]], SETTINGS) == estimate([[[], []]], SETTINGS) == Estimate()
