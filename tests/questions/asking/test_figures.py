import pytest

from figtrace.diagram import Document, Figure
from figtrace.questions.asking import answer_in
from figtrace.settings import UsageError


@pytest.fixture(scope="module")
def paper(draw):
    def figure(number, *labels):
        links = list(zip(labels, labels[1:], strict=False))  # noqa: RUF007
        diagram = draw({label: (0, row) for row, label in enumerate(labels)}, links)
        place = {"id": f"f{number}", "page": 1, "number": number, "box": (0, 0, 9, 9)}
        return Figure(**dict(diagram), **place, status="read", kind="diagram")

    chart = figure("S1").model_copy(update={"nodes": (), "reason": "not a diagram"})
    figures = figure("1", "Sow", "Water", "Reap"), figure("2", "Thresh", "Mill"), chart
    return Document(source="farm.pdf", sha256="0", reader="none", pages=1, figures=figures)


@pytest.mark.parametrize(
    ("question", "figure", "wanted"),
    [
        ("What comes after Thresh?", None, ("Mill", "f2")),
        ("How many nodes are in Figure 1?", None, ("3", "f1")),
        ("In Fig. 2, how many arrows are there?", None, ("1", "f2")),
        ("图2中有几个节点？", None, ("2", "f2")),
        ("How many nodes are there?", 2, ("2", "f2")),
        ("How many nodes are there?", "Figure 1", ("3", "f1")),
        ("What comes after Thresh?", "1", (None, "f1")),
    ],
)
def test_the_figure_is_given_or_named_or_found_by_its_labels(paper, question, figure, wanted):
    found = answer_in(paper, question, figure)
    assert (found.answer, found.figure, found.question) == (*wanted, question)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("How many nodes are there?", "figures 1, 2 give different answers"),
        ("How many nodes are in Figure 9?", "no figure 9"),
        ("How many nodes are in Figure S1?", "not a diagram"),
    ],
)
def test_no_figure_is_guessed(paper, question, reason):
    found = answer_in(paper, question)
    assert found.answer is None
    assert reason in found.reason


def test_giving_a_figure_that_is_not_there_is_a_wrong_call(paper):
    with pytest.raises(UsageError, match="has no figure 9; its figures are 1, 2, S1"):
        answer_in(paper, "What comes first?", 9)
