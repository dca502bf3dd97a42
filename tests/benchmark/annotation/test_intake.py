import json

import pytest

from figtrace.benchmark.annotation.cards import Shown
from figtrace.benchmark.annotation.simulation import simulate
from figtrace.benchmark.annotation.standing import Standing
from figtrace.benchmark.gold import gold_records, write_gold
from figtrace.benchmark.label_studio.tasks import TaskFolder
from figtrace.evaluation.gold import gold_of_home
from figtrace.settings import UsageError, bundled
from tests.benchmark.exports import annotation, own_task, plant, questions, region, task

BOTH = own_task(annotation(1, *plant()), annotation(2, *plant()))


def test_an_original_is_kept_byte_for_byte_and_once(lab, tmp_path):
    assert lab.hand_in(BOTH).is_new
    assert not lab.hand_in(BOTH).is_new
    (original,) = lab.archive.originals()
    assert original.file.read_bytes() == (tmp_path / "export.json").read_bytes()
    original.file.write_text("{")
    with pytest.raises(UsageError, match="restore it from a backup"):
        lab.standing()


def test_the_newer_version_counts_whichever_is_imported_last(lab):
    def version(day, **changes):
        about = {"unique_id": "u", "updated_at": f"2026-01-0{day}T00:00:00Z"}
        return own_task(annotation(1, *plant(**changes), **about))

    lab.hand_in(version(2))
    lab.hand_in(version(1, extra=region("x", (500, 0, 600, 50))))
    standing = lab.standing()
    assert (standing.statuses, standing.findings) == ({"waiting": 1}, [])
    assert len(lab.archive.originals()) == 2


def test_two_people_who_are_both_user_1_are_told_how_to_part(lab):
    first, second = (own_task(annotation(1, *plant(), unique_id=name)) for name in "ab")
    lab.hand_in(first)
    lab.hand_in(second)
    assert "give --annotator" in str(lab.standing().ledger.replaced[0])
    lab.hand_in(second, annotator="second")
    lab.hand_in(second)  # as the inbox would, on every run
    assert lab.standing().outcomes[0].gold.provenance.annotators == ("1", "second")


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ([task(annotation(1, *plant()))], "did not write"),
        ([own_task()], "holds no annotation"),
        ([own_task(annotation(1, *plant()), figure_id="../plant")], "does not have"),
        ([BOTH, own_task(annotation(3, *plant()), simulated=True)], "never mix"),
    ],
)
def test_a_refused_file_leaves_nothing(lab, tasks, cause):
    assert cause in lab.hand_in(*tasks).refusal
    assert not lab.archive.originals()


def test_work_on_another_picture_is_kept_but_not_used(lab):
    lab.hand_in(own_task(annotation(1, *plant()), picture_sha256="0" * 64))
    standing = lab.standing()
    assert not standing.outcomes
    assert "another picture" in str(standing.findings[0])


def test_a_corrected_document_needs_a_name_and_is_checked_by_region(lab, tmp_path):
    lab.hand_in(BOTH)
    figure = lab.standing().gold[0].diagram.model_dump(mode="json") | {"id": "plant"}
    figure["entities"][0]["mention"] = "Pumps"
    (file := tmp_path / "paper.json").write_text(json.dumps({"format": 1, "figures": [figure]}))
    assert "--annotator" in lab.take(file).refusal
    lab.take(file, annotator="third")
    (finding,) = lab.standing().findings
    assert str(finding).startswith(
        "paper.json: plant, by third, region n2: TextBlock 'Pump' at (20, 50)"
    )


def test_imported_gold_brings_its_picture_and_keeps_its_labels(lab):
    lab.take(bundled("samples", "gold", "lake-feedback.json"))
    (gold,) = lab.standing().gold
    assert (gold.labels, gold.provenance.method, len(gold.questions)) == (
        "model-labelled",
        "single",
        3,
    )


def test_gold_feeds_the_evaluation_and_an_edit_there_is_not_lost(lab):
    lab.hand_in(BOTH)
    assert not write_gold(lab.home, lab.archive, lab.standing().gold)
    (record,), gold = gold_records(lab.home), gold_of_home(lab.home)
    assert (record.figure_id, record.picture.is_file()) == ("plant", True)
    assert (gold.name, gold.labels, gold.cases[0].truth.triples) == (
        "annotations",
        "annotated",
        {("Pump", "Affect", "Tank")},
    )
    (lab.archive.gold / "plant.json").write_text("my edit")
    assert write_gold(lab.home, lab.archive, [])
    assert [file.read_text() for file in (lab.archive.path / "set-aside").iterdir()] == ["my edit"]
    assert gold_records(lab.home) == []


def test_a_corrected_sheet_replaces_its_namesake(lab, tmp_path):
    lab.hand_in(BOTH)
    for name, answer, question in (("a", "pump", "A?"), ("b", "Tank", "B?"), ("a", "Pump", "A!")):
        (sheet := tmp_path / f"{name}.csv").write_text(
            f"figure,category,question,answer\nplant,Q1,{question},{answer}"
        )
        lab.take(sheet)
    standing = lab.standing()
    assert {(q.question, q.answer) for q in standing.gold[0].questions} == {
        ("A!", "Pump"),
        ("B?", "Tank"),
    }
    assert not standing.findings


def test_the_samples_have_no_fault_as_gold_or_in_simulated_hands(lab):
    for file in bundled("samples", "gold").glob("*.json"):
        lab.take(file)
    for standing in (lab.standing(), Standing.of(lab.home, simulate(lab.home))):
        assert standing.gold
        assert [str(finding) for finding in standing.findings] == []


def test_gold_comes_back_with_its_questions_and_no_models_gold_replaces_it(lab):
    asked = questions("Q4", "Is anything filled? | yes | fills")
    lab.hand_in(own_task(annotation(1, *plant(), asked), annotation(2, *plant())))
    (first,) = lab.standing().gold
    lab.archive.gold.mkdir()
    for changes in ({}, {"labels": "model-labelled", "questions": ()}):
        file = lab.archive.gold / "plant.json"
        file.write_text(first.model_copy(update=changes).model_dump_json())
        assert lab.take(file).is_new
        (gold,) = lab.standing().gold
        assert (gold.labels, gold.provenance.method) == ("annotated", "adjudicated")
        assert [each.answer for each in gold.questions] == ["yes"]


def test_only_a_sheet_that_nobody_wrote_in_is_written_afresh(lab):
    folder = TaskFolder(lab.archive.tasks, lab.archive, lab.home.settings.semantics)
    sheet, shown = folder.path / "questions.csv", [Shown(lab.archive.card("plant"), None)]
    for figures in (shown, [], shown):
        folder.write_annotation(figures, blind=True)
        assert (b"plant" in sheet.read_bytes()) == bool(figures)
    mine = "figure_id,category,question,answer,evidence,module,by,notes\nplant,Q1,What?,Pump,,,,\n"
    sheet.write_text(mine)
    folder.write_annotation(shown, blind=True)
    assert sheet.read_text() == mine
