"""The 36 question templates of FlowchartQA, and a solver over a plain graph."""

from figtrace.questions.graph import Edge, Graph, NotTold, Vertex
from figtrace.questions.solver import TEMPLATES, solve
from figtrace.questions.template import Template

__all__ = ["TEMPLATES", "Edge", "Graph", "NotTold", "Template", "Vertex", "solve"]
