"""The five invariants as Great Expectations suites on stored rows.

Nothing here uses the diagram types' own validation. `sql/checks/<name>.sql` derives one row of
facts for each stored row, and the rules below say which values those facts may take.
"""

from collections.abc import Sequence
from typing import NamedTuple

from figtrace.diagram import CONTAINMENT_SLACK
from figtrace.settings import Settings

_ENDS = ("Branch", "TextBlock", "Icon", "Image")


class Rule(NamedTuple):
    """With neither `allowed` nor `at_most`, the column's values must be unique."""

    description: str
    column: str
    allowed: Sequence[object] | None = None
    at_most: float | None = None


class Invariant(NamedTuple):
    name: str
    description: str
    rules: tuple[Rule, ...]


def _holds(description: str, column: str) -> Rule:
    return Rule(description, column, allowed=[True])


def invariants(settings: Settings) -> tuple[Invariant, ...]:
    tree = (
        Rule("A node's id is unique in its diagram.", "row_id"),
        Rule("A diagram has exactly one root.", "roots", allowed=[1]),
        _holds("A node leads up to the root.", "reaches_root"),
        _holds("A node belongs to a stored figure.", "has_figure"),
    )
    containment = (
        _holds("A box has four finite edges, in order.", "is_box"),
        Rule("A node lies inside its parent.", "overhang", at_most=CONTAINMENT_SLACK),
    )
    types = (
        Rule("A node has one of the five types.", "node_type", [*_ENDS, "Connector"]),
        Rule("Only a Branch has children.", "parent_type", ["Branch"]),
        Rule("Only a diagram has nodes.", "figure_kind", ["diagram"]),
        Rule(
            "An entity's type is in the inventory.", "entity_type", settings.semantics.entity_types
        ),
        Rule(
            "A relation's label is in the inventory.", "label", settings.semantics.relation_labels
        ),
    )
    connectors = (
        Rule("A link belongs to a Connector.", "owner_type", ["Connector"]),
        Rule("A link starts at a unit or a module.", "source_type", _ENDS),
        Rule("A link ends at a unit or a module.", "target_type", _ENDS),
    )
    evidence = (
        Rule("A claim's id is unique in its diagram.", "row_id"),
        _holds("A claim has evidence.", "has_evidence"),
        _holds("A span stands in its source text at its offset.", "span_is_verbatim"),
        _holds("Evidence lies on a node that its claim may cite.", "fits_its_claim"),
        _holds("A relation is at its entities' lowest common ancestor.", "is_at_lowest_ancestor"),
        _holds("A snippet stands in the paper's text at its offset.", "is_in_the_paper"),
    )
    return (
        Invariant("tree_validity", "The nodes of a diagram form one tree.", tree),
        Invariant("containment", "Every node's box lies inside its parent's.", containment),
        Invariant("type_constraints", "Types are known, and terminal nodes are leaves.", types),
        Invariant("connector_integrity", "Every link joins units or modules.", connectors),
        Invariant("evidence_integrity", "Every claim rests on a verbatim span.", evidence),
    )
