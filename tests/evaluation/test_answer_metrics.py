from math import exp

import pytest

from figtrace.evaluation.answer_metrics import bleu, bleu_signatures, rouge_l, score_answer


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("red box", "red box", 1),
        ("Yes", "yes", 0),
        ("the red box", "the blue box", 0.34668),  # (2/3 * 1/4 * 1/4) ** (1/3), smoothed
        ("数据输入模块", "数据输出模块", 0.37992),  # (5/6 * 3/5 * 1/4 * 1/6) ** (1/4)
        ("red", "red box", exp(-1)),  # the brevity penalty alone
        ("是", "是", 1),
        ("BERT 编码器", "BERT编码器", 1),
    ],
)
def test_bleu_as_worked_by_hand(answer, reference, expected):
    assert bleu(reference, answer) == pytest.approx(expected, abs=5e-6)


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("数据输入模块", "数据输入模块", 1),
        ("数据输入模块", "数据输出模块", 5 / 6),
        ("the red box", "The blue box.", 2 / 3),
        ("box red", "red box", 1 / 2),
        ("pump", "the big pump", 1 / 2),  # precision 1, recall 1/3
        ("Café", "caf", 0),
        ("BERT层", "MLP层", 1 / 2),  # a Latin word stays whole
        ("+", "+", 1),
        ("+", "−", 0),
    ],
)
def test_rouge_l_as_worked_by_hand(answer, reference, expected):
    assert rouge_l(reference, answer) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        (" used  for.", "Used For", 1),
        ("（a）编码。", "(a) 编码", 1),
        ("The pump", "Pump", 0),
        ("1.5", "15", 0),
        ("-3", "3", 0),
        ("C", "C++", 0),
    ],
)
def test_exact_match_forgives_case_spacing_and_a_full_stop_alone(answer, reference, expected):
    assert score_answer(reference, answer)["exact_match"] == expected


def test_no_answer_scores_nothing():
    assert score_answer("None", None) == {"bleu": 0, "rouge_l": 0, "exact_match": 0}


def test_the_signatures_say_how_bleu_was_taken():
    plain, chinese = bleu_signatures()
    assert "eff:yes|tok:13a" in plain and "eff:yes|tok:zh" in chinese
