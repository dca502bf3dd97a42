"""Table B.2 of SciVSG: the four categories of question, and how each is verified."""

from typing import NamedTuple

from figtrace.diagram.gold import Category


class QaRule(NamedTuple):
    category: Category
    name: str
    per_diagram: float  # the paper's average
    answer_form: str
    verification: str


QA_RULES = (
    QaRule("Q1", "Entity", 2.0, "entity mention string", "exact match to entity and evidence span"),
    QaRule("Q2", "Relation", 2.0, "relation label", "exact match to relation and evidence span"),
    QaRule(
        "Q3",
        "Hierarchical trace",
        1.0,
        "module identifier plus path",
        "exact substrings match in allowed sources, full path completeness",
    ),
    QaRule(
        "Q4",
        "Hierarchy helpful",
        1.0,
        "short answer or matchable span",
        "exact substrings match in allowed sources, module-consistent evidence",
    ),
)
