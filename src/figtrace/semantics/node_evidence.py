"""Give every node its description and its snippets."""

from itertools import islice

from figtrace.diagram import Box, Diagram, FigureContext, Tree
from figtrace.semantics.alignment import Alignment
from figtrace.semantics.descriptions import describe
from figtrace.settings.semantics import SemanticsSettings


def attach_evidence(
    diagram: Diagram, context: FigureContext, settings: SemanticsSettings
) -> Diagram:
    """The same nodes with their evidence. Earlier claims go, as they cite the earlier evidence."""
    tree, frame = Tree(diagram.nodes), Box(0, 0, diagram.width, diagram.height)
    alignment = Alignment(diagram, context, tree)
    nodes = [
        node.model_copy(
            update={
                "description": describe(node, tree, frame),
                "snippets": tuple(islice(alignment.snippets(node), settings.snippets_per_node)),
            }
        )
        for node in diagram.nodes
    ]
    return Diagram(width=diagram.width, height=diagram.height, nodes=tuple(nodes))
