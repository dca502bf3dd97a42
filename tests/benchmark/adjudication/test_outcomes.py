import json
from io import BytesIO

import pytest
from PIL import Image

from figtrace.benchmark.label_studio.tasks import TaskFolder
from figtrace.report.annotation import annotation_sections
from tests.benchmark.exports import annotation, own_task, plant, questions, region, relation

TANK = (160, 50, 240, 100)


def outcome_of(lab, **changes):
    lab.hand_in(own_task(annotation(1, *plant()), annotation(2, *plant(**changes))))
    return lab.standing().outcomes[0]


def test_what_annotators_agree_on_merges(lab):
    outcome = outcome_of(
        lab,
        tank=region(
            "tank", (164, 50, 244, 100), "TextBlock", "Tank", "Tool", description=["round"]
        ),
        arrow=relation("pump", "tank"),
        root=region("all", (0, 0, 400, 200), "Branch"),
        asked=questions("Q1", "What is filled? | Tank", "What is full? | Lake"),
    )
    (tank,) = (node for node in outcome.gold.diagram.nodes if node.text == "Tank")
    assert (tank.box, tank.description) == ((162, 50, 242, 100), "round")
    assert (outcome.gold.provenance.method, outcome.annotators) == ("agreed", ("1", "2"))
    assert [each.answer for each in outcome.gold.questions] == ["Tank"]
    assert "no entity's mention" in str(next(outcome.findings()))


@pytest.mark.parametrize(
    ("changes", "kind", "views"),
    [
        ({"gauge": []}, "region", ("drawn", "(none)")),
        (
            {"tank": region("tank", (160, 50, 200, 100), "TextBlock", "Tank", "Tool")},
            "box",
            ("[160, 50, 240, 100]", "[160, 50, 200, 100]"),
        ),
        ({"tank": region("tank", TANK, "Icon", "Tank", "Tool")}, "type", ("TextBlock", "Icon")),
        ({"tank": region("tank", TANK, "TextBlock", "Tnak", "Tool")}, "text", ("Tank", "Tnak")),
        (
            {"tank": region("tank", TANK, "TextBlock", "Tank", "Material")},
            "entity",
            ("Tank: Tool", "Tank: Material"),
        ),
        (
            {"module": region("module", (10, 10, 215, 120), "Branch", "Intake")},
            "module",
            ("Branch 'Intake' at (10, 10)", "(none)"),
        ),
        ({"arrow": relation("tank", "pump")}, "arrow", ("'Pump' → 'Tank'", "'Tank' → 'Pump'")),
        (
            {"claim": relation("pump", "tank", "Produce")},
            "relation",
            ("Pump → Affect → Tank", "Pump → Produce → Tank"),
        ),
        ({"claim": []}, "relation", ("Pump → Affect → Tank", "(none)")),
    ],
)
def test_one_difference_is_one_disagreement(lab, changes, kind, views):
    outcome = outcome_of(lab, **changes)
    assert (outcome.status, outcome.gold) == ("disputed", None)
    assert [(each.kind, each.views) for each in outcome.disagreements] == [(kind, views)]


def test_the_queue_is_shown_and_exported_and_the_decision_becomes_gold(lab, tmp_path):
    outcome = outcome_of(
        lab, claim=relation("pump", "tank", "Produce"), q=questions("Q1", "What? | Pump")
    )
    plot, table = annotation_sections(lab.standing())[1].blocks
    assert Image.open(BytesIO(plot.png)).width > 2 * 760
    assert table.rows[0][-2:] == ("Pump → Affect → Tank", "Pump → Produce → Tank")

    (task,) = TaskFolder(
        tmp_path / "out", lab.archive, lab.home.settings.semantics
    ).write_adjudication([outcome])
    assert "B: Pump → Produce → Tank" in task["data"]["disagreements"]
    assert (tmp_path / "out" / task["data"]["comparison"].partition("?d=")[2]).is_file()
    decided = json.loads(json.dumps(task["predictions"][0]["result"]).replace("Affect", "Used For"))
    decision = annotation(
        {"id": 9, "email": "senior@example.org"}, decided, created_at="2026-03-01T10:00:00Z"
    )
    taken = lab.hand_in({"data": task["data"], "annotations": [decision]})

    standing = lab.standing()
    (gold,), made = standing.gold, standing.gold[0].provenance
    assert ([each.label for each in gold.diagram.relations], len(gold.questions)) == (
        ["Used For"],
        1,
    )
    assert (made.method, made.adjudicator, made.disagreements) == (
        "adjudicated",
        "senior@example.org",
        1,
    )
    assert (made.decided_at, taken.sha256 in made.originals) == ("2026-03-01T10:00:00+00:00", True)
    assert made.blind
    assert standing.agreement.annotators == ("1", "2")
    assert not annotation_sections(standing)[1].blocks


def test_faults_keep_a_diagram_from_gold(lab):
    stray = region("x", (500, 0, 600, 50))
    assert outcome_of(lab, extra=stray).status == "faulty"
    assert outcome_of(lab).status == "gold"
    lab.hand_in(own_task(annotation(3, *plant(extra=stray))), senior=True)
    assert lab.standing().statuses == {"faulty": 1}


def test_a_question_with_two_answers_is_not_gold(lab):
    asked = (
        questions("Q1", f"Which tool? | {answer}", "First? | Pump") for answer in ("Pump", "Tank")
    )
    lab.hand_in(
        own_task(*(annotation(who, *plant(), each) for who, each in enumerate(asked, start=1)))
    )
    assert [each.question for each in lab.standing().gold[0].questions] == ["First?"]


@pytest.mark.parametrize(("stage", "answers"), [("blind", ["Pump"]), ("adjudication", [])])
def test_a_senior_strikes_out_only_questions_that_were_in_the_task(lab, stage, answers):
    outcome_of(lab, asked=questions("Q1", "What? | Pump"))
    lab.hand_in(own_task(annotation(3, *plant()), stage=stage), senior=True)
    assert [each.answer for each in lab.standing().gold[0].questions] == answers
