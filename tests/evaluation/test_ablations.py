"""What each setting withholds, as seen in the requests that reach the model."""

from dataclasses import replace

import pytest

from figtrace.diagram import FigureContext
from figtrace.evaluation.ablations import SETTINGS
from figtrace.evaluation.answer_table import score_answers
from figtrace.evaluation.answerers import ModelAnswerer, OfflineAnswerer
from figtrace.evaluation.gold import load_gold
from figtrace.evaluation.readings import read_gold
from figtrace.settings import Settings, load_settings
from figtrace.vision.errors import ModelUnavailable
from figtrace.vision.wording import Triple
from tests.vision.server import REFUSAL, fails

# Image, caption and context, VLH, SG and SSG, row by row as the paper prints them.
TABLE_2 = """x---- x-x-- x--x- x-xx- x-x-x -x--- -xx-- -x-x- -xxx- -xx-x
xx--- xxx-- xx-x- xxxx- xxx-x""".split()  # noqa: SIM905
PAPERS_WORDS = ("Architecture of the pipeline", "feeds")


@pytest.fixture
def gold(labels):
    return load_gold(labels, Settings())


@pytest.fixture
def settings(server, tmp_path):
    model = {"vision.endpoint": server.endpoint, "vision.model": "toy", "vision.cache": tmp_path}
    return load_settings(None, model | {"workers.jobs": 1})


def ticks(given):
    return "".join("x" if each else "-" for each in given)


def ablate(gold, settings, folder, reader="local", answerer=None):
    own = settings.model_copy(update={"reader": reader})
    (readings,) = read_gold(gold, {reader: own}, folder, print)
    answerer = answerer or ModelAnswerer("vlm:toy", settings.vision)
    return score_answers(gold, readings, answerer, settings, print)


def test_the_settings_are_the_papers():
    assert [ticks(setting[1:]) for setting in SETTINGS] == TABLE_2
    assert [setting.name for setting in SETTINGS] == [f"S{n}" for n in range(1, 16)]


@pytest.mark.parametrize("reader", ["local", "vlm"])
def test_each_setting_sends_its_inputs_and_no_others(server, gold, settings, tmp_path, reader):
    ablation = ablate(gold, settings, tmp_path, reader)
    asked = [r for r in server.requests if r.stage == "ShortAnswer" and "after Tok" in r.prompt]
    sent = [
        (
            request.picture,
            any(words in request.prompt for words in PAPERS_WORDS),
            '"parent":' in request.prompt,
            '["Tokenizer",' in request.prompt,
            '"mention":' in request.prompt,
        )
        for request in asked
    ]
    assert list(map(ticks, sent)) == TABLE_2
    assert "Classifier" not in asked[0].prompt + asked[5].prompt  # neither truth nor other question
    assert ablation.usage.requests == 30
    for result in ablation.settings:
        exact = result.scores["exact_match"]
        assert [score.value for score in exact.values()] == [1, None, None, 0, 0.5]


def test_a_models_graphs_without_context_are_read_without_it(server, gold, settings, tmp_path):
    vlm = settings.model_copy(update={"reader": "vlm"})
    read_gold(gold, {"vlm": vlm}, tmp_path, print)
    saw = [any(words in r.prompt for words in PAPERS_WORDS) for r in server.requests]
    assert saw == [False, True, True, False, False]


def test_without_a_model_the_raw_settings_are_not_run(gold, tmp_path):
    ablation = ablate(gold, Settings(), tmp_path, answerer=OfflineAnswerer())
    results = {result.setting.name: result for result in ablation.settings}
    assert [name for name, result in results.items() if not result.ran] == ["S1", "S6", "S11"]
    assert (results["S1"].answers, results["S1"].scores["bleu"]["AVG"].value) == ((), None)
    assert results["S15"].scores["exact_match"]["AVG"].value == 1


def test_offline_a_label_comes_from_the_triples_and_the_rest_from_the_layout(gold, tmp_path):
    (readings,) = read_gold(gold, {"local": Settings()}, tmp_path, print)
    layout = SETTINGS[1].material(None, FigureContext(), readings.by_case["chain"])
    both = replace(layout, triples=(Triple("Tokenizer", "Measure", "Encoder"),))
    related = "How is Tokenizer related to Encoder?"
    assert OfflineAnswerer()(both, related)[0] == "Measure" != OfflineAnswerer()(layout, related)[0]
    assert OfflineAnswerer()(both, "What comes after Encoder?")[0] == "Classifier"


def test_a_refusal_is_a_wrong_answer_and_an_outage_is_no_result(server, gold, settings, tmp_path):
    server.by_stage["ShortAnswer"] = REFUSAL
    ablation = ablate(gold, settings, tmp_path)
    assert ablation.usage.failures == 30
    assert ablation.settings[0].scores["rouge_l"]["AVG"].value == 0
    server.by_stage = dict.fromkeys(server.by_stage, fails(404, "No such model"))
    for reader, answerer in (("local", None), ("vlm", OfflineAnswerer())):
        with pytest.raises(ModelUnavailable, match="No such model"):
            ablate(gold, settings, tmp_path, reader, answerer)
