"""Boxes, nodes, evidence, entities and relations, their invariants, and Algorithm 1."""

from figtrace.diagram.box import Box, Point
from figtrace.diagram.claims import Entity, Evidence, Relation
from figtrace.diagram.context import FigureContext
from figtrace.diagram.diagram import Diagram
from figtrace.diagram.document import Document, Figure, FigureKind, Genre, Language, Quality
from figtrace.diagram.hierarchy import HierarchyRules, build_hierarchy
from figtrace.diagram.invariants import CONTAINMENT_SLACK, Violation, find_violations
from figtrace.diagram.nodes import Link, Node, NodeType, Record, Region, Snippet, TextOrigin
from figtrace.diagram.reading_order import in_reading_order, in_rows
from figtrace.diagram.tree import Tree

__all__ = [
    "CONTAINMENT_SLACK",
    "Box",
    "Diagram",
    "Document",
    "Entity",
    "Evidence",
    "Figure",
    "FigureContext",
    "FigureKind",
    "Genre",
    "HierarchyRules",
    "Language",
    "Link",
    "Node",
    "NodeType",
    "Point",
    "Quality",
    "Record",
    "Region",
    "Relation",
    "Snippet",
    "TextOrigin",
    "Tree",
    "Violation",
    "build_hierarchy",
    "find_violations",
    "in_reading_order",
    "in_rows",
]
