import pytest

from figtrace.models.examples import Example
from figtrace.models.scores import score


def answered(charts):
    for number, hits in enumerate(charts):
        for hit in hits:
            example = Example({"chart_id": number}, "?", "abcd", "a", "semantic", "template")
            yield example, "a" if hit else "b", 1.0


def test_independent_questions_get_wilsons_interval():
    overall = score(answered([[True]] * 80 + [[False]] * 20))["overall"]
    assert (overall.questions, overall.accuracy, overall.chance) == (100, 0.8, 0.25)
    assert (overall.low, overall.high) == pytest.approx((0.711, 0.867), abs=0.002)


def test_questions_that_share_their_charts_fate_count_as_one():
    alone = score(answered([[True]] * 80 + [[False]] * 20))["semantic"]
    together = score(answered([[True] * 6] * 80 + [[False] * 6] * 20))["semantic"]
    assert (together.low, together.high) == pytest.approx((alone.low, alone.high))


def test_a_perfect_score_on_few_charts_is_still_in_doubt():
    overall = score(answered([[True] * 6] * 4))["template"]
    assert overall.accuracy == overall.high == 1 and overall.low < 0.6
