import json
import shutil

import pytest

from figtrace.evaluation.contenders import contenders
from figtrace.evaluation.gold import gold_of_home, load_gold
from figtrace.evaluation.reader_table import score_readers
from figtrace.evaluation.readings import read_gold
from figtrace.settings import Settings, UsageError, bundled, load_settings
from figtrace.store.home import Home

MODEL = {"vision.endpoint": "http://localhost:1/v1", "vision.model": "toy"}  # never contacted


@pytest.fixture
def own(tmp_path):
    (folder := tmp_path / "gold").mkdir()
    for file in bundled("samples", "gold").glob("lake-feedback.*"):
        shutil.copy(file, folder)
    return folder


def change(file, **fields):
    file.write_text(json.dumps(json.loads(file.read_bytes()) | fields))


def test_the_samples_are_marked_and_are_their_own_perfect_reading(tmp_path):
    gold = gold_of_home(Home.open(tmp_path))
    assert (gold.name, gold.labels, len(gold.cases)) == ("samples", "model-labelled", 6)
    readings = read_gold(gold, {"gold": Settings()}, tmp_path, print)
    (result,) = score_readers(gold, readings, Settings().evaluation)
    assert set(result.scores.values()) == {(1, 1, 1, 6)}


def test_the_homes_own_gold_comes_first_and_its_fingerprint_follows_it(own, tmp_path):
    before = gold_of_home(Home.open(tmp_path))
    change(own / "lake-feedback.json", labels="annotated")
    after = gold_of_home(Home.open(tmp_path))
    assert (len(after.cases), after.labels) == (1, "annotated")
    assert before.fingerprint != after.fingerprint


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"format": 2}, "has format 2"),
        ({"labels": "experts"}, "labels: Input should be"),
        ({"question": []}, "question: Extra inputs"),
        ({"questions": [{"category": "Q1", "question": "Why?", "answer": " "}]}, "0.answer"),
        ({"picture": "lake-feedback.jpg"}, "cannot be read"),
        ({"picture": str(bundled("samples", "gold", "crack-grading.png"))}, "and its picture"),
        ({"diagram": {"width": 9, "height": 9}}, "has no nodes"),
    ],
)
def test_gold_at_fault_is_refused_by_name(own, fields, words):
    change(own / "lake-feedback.json", **fields)
    with pytest.raises(UsageError, match=f"lake-feedback.*{words}"):
        load_gold(own, Settings())


@pytest.mark.parametrize(("text", "words"), [("{", "is not JSON"), ("[]", "is no gold")])
def test_other_json_is_refused(own, text, words):
    (own / "notes.json").write_text(text)
    with pytest.raises(UsageError, match=f"notes.json: {words}"):
        load_gold(own, Settings())


def test_a_label_file_needs_its_paper_and_scores_zero_without_its_figure(labels, tmp_path):
    with pytest.raises(UsageError, match=r"chain\.pdf is not in .* give --papers"):
        load_gold(labels, load_settings(None, {"evaluation.papers": tmp_path}))
    change(labels / "chain.json", number="7")
    gold = load_gold(labels, Settings())
    readings = read_gold(gold, {"local": Settings()}, tmp_path, print)
    (result,) = score_readers(gold, readings, Settings().evaluation)
    assert result.unread == {"chain": "figure 7 was not found on page 1 of its paper"}
    assert (result.scores["sg_f1"].value, result.scores["node_f1"].value) == (0, None)


def test_the_reference_corpus_label_files_are_gold(corpus):
    from figtrace.evaluation.label_files import LabelFile

    files = list((corpus / "paper-diagrams").glob("*.json"))
    read = [LabelFile.model_validate_json(file.read_bytes()) for file in files]
    assert sum(len(each.questions) for each in read) == 109
    assert sum(bool(each.facts().triples) for each in read) > len(files) // 2


def test_contenders_follow_from_whether_a_model_is_set():
    assert contenders(Settings())[1:] == ("offline", None)
    assert list(contenders(Settings()).readers) == ["local"]
    with_model = contenders(load_settings(None, MODEL))
    assert (list(with_model.readers), with_model.answerer) == (
        ["local", "hybrid", "vlm"],
        "vlm:toy",
    )


def test_a_reader_may_name_another_model_or_another_server():
    far = {"endpoint": "http://localhost:2/v1", "key_variable": "FAR_KEY"}
    named = {
        "evaluation.readers": ["vlm:llava:7b", "hybrid:far"],
        "evaluation.models": {"far": far},
    }
    near, other = (own.vision for own in contenders(load_settings(None, MODEL | named))[0].values())
    assert (near.endpoint, near.model) == (MODEL["vision.endpoint"], "llava:7b")
    assert (other.endpoint, other.model, other.key_variable) == (far["endpoint"], "far", "FAR_KEY")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"evaluation.readers": ["magic"]}, "magic is no reader"),
        ({"evaluation.readers": ["vlm:toy"]}, "the reader vlm:toy needs a model"),
        ({"evaluation.answerer": "vlm"}, "the answerer vlm needs a model"),
        ({"evaluation.answerer": "local"}, "local is no answerer"),
        ({"evaluation.answerer": "vlm:far", "evaluation.models": {"far": {}}}, "key_variable of"),
    ],
)
def test_a_contender_that_cannot_run_is_a_wrong_call(settings, words):
    with pytest.raises(UsageError, match=words):
        contenders(load_settings(None, settings))
