"""Node evidence and the scene graph: what a diagram's regions say, and where the paper says it."""

from figtrace.semantics.node_evidence import attach_evidence
from figtrace.semantics.scene_graph import build_scene_graph

__all__ = ["attach_evidence", "build_scene_graph"]
