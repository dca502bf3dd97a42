from hypothesis import given
from hypothesis import strategies as st

from figtrace.flowcharts.quotas import common_answers, quotas


def balanced(found, questions):
    return quotas(found, common_answers([found], 0.05), questions)


def test_answers_are_cut_to_the_rarest_and_templates_to_the_scarcest():
    found = {"a": {"yes": 900, "no": 60}, "b": {"1": 70, "2": 70, "3": 50}, "label": {"": 500}}
    assert balanced(found, 10_000) == {
        "a": {"yes": 60, "no": 60},
        "b": {"1": 40, "2": 40, "3": 40},
        "label": {"": 120},
    }


def test_one_rare_answer_or_template_shrinks_nothing():
    found = {
        "a": {"2": 500, "3": 400, "9": 1},
        "b": {"yes": 500, "no": 500},
        "scarce": {"yes": 3, "no": 3},
        "one-sided": {"yes": 999, "no": 1},
    }
    assert balanced(found, 600) == {"a": {"2": 100, "3": 100}, "b": {"no": 100, "yes": 100}}


def test_an_answer_that_cannot_fill_its_part_gives_way():
    assert balanced({"a": {"2": 500, "3": 400, "4": 60}}, 600) == {"a": {"2": 300, "3": 300}}


def test_many_equally_likely_answers_are_not_rare():
    assert len(balanced({"a": {str(n): 100 for n in range(40)}}, 400)["a"]) == 40


def test_rarity_is_judged_on_all_splits_together():
    splits = [{"a": {"1": 500, "2": 500, "3": 9}}, {"a": {"1": 5, "2": 5, "3": 5}}]
    assert common_answers(splits, 0.05) == {"a": {"1", "2"}}


COUNTS = st.dictionaries(st.sampled_from("123456"), st.integers(1, 300), min_size=1)


@given(st.dictionaries(st.sampled_from("abcde"), COUNTS), st.integers(1, 3000))
def test_quotas_are_level_and_can_be_met(found, questions):
    kept = balanced(found, questions)
    assert len({sum(answers.values()) for answers in kept.values()}) <= 1
    for template, answers in kept.items():
        assert len(answers) >= 2
        assert max(answers.values()) - min(answers.values()) <= 1
        assert all(0 < quota <= found[template][answer] for answer, quota in answers.items())
