"""Who answers Table 2's questions: the offline solver, or a model."""

from collections.abc import Sequence
from typing import Protocol

from figtrace.diagram import Box, Diagram, Entity, Evidence, Node, Relation
from figtrace.settings.vision import VisionSettings
from figtrace.vision.answering import Material, answer_question
from figtrace.vision.client import VisionModel
from figtrace.vision.errors import UnusableReply
from figtrace.vision.usage import Usage
from figtrace.vision.wording import Triple


class Answerer(Protocol):
    name: str
    reads_raw_inputs: bool  # without it, the settings that give no graph are not run

    def __call__(self, material: Material, question: str) -> tuple[str | None, Usage]: ...


class ModelAnswerer:
    reads_raw_inputs = True

    def __init__(self, name: str, settings: VisionSettings) -> None:
        self.name, self.settings = name, settings

    def __call__(self, material: Material, question: str) -> tuple[str | None, Usage]:
        model = VisionModel(self.settings)
        try:
            return answer_question(model, material, question), model.usage
        except UnusableReply:
            return None, model.usage


class OfflineAnswerer:
    """`figtrace ask`, on the graphs alone."""

    name = "offline"
    reads_raw_inputs = False

    def __call__(self, material: Material, question: str) -> tuple[str | None, Usage]:
        from figtrace.questions.asking import answer

        diagram, triples = material.claims or material.hierarchy, material.triples or ()
        seen = answer(diagram, question).answer if diagram else None
        stated = answer(_without_layout(triples), question).answer if triples else None
        # The triples know a relation's label, which the layout only hints at. It knows all else.
        is_label = any(stated == triple.label for triple in triples)
        return stated if is_label or seen is None else seen, Usage()


def _without_layout(triples: Sequence[Triple]) -> Diagram:
    """Triples in the one form that the solver takes: no types, places, modules or arrows."""
    frame = Box(0, 0, 1, 1)
    named = [t for t in triples if t.head.strip() and t.tail.strip()]
    mentions = dict.fromkeys(mention for t in named for mention in (t.head, t.tail))
    nodes, entities = [Node(id="n0", type="Branch", parent=None, box=frame)], {}
    for number, mention in enumerate(mentions, start=1):
        node = f"n{number}"
        nodes.append(Node(id=node, type="TextBlock", parent="n0", box=frame, text=mention))
        span = Evidence(source="ocr", node_id=node, span=mention, char_offset=0)
        entities[mention] = Entity(id=node, node=node, mention=mention, type="", evidence=span)
    relations = tuple(
        Relation(
            id=f"r{number}",
            head=entities[head].id,
            label=label,
            tail=entities[tail].id,
            node=entities[head].node if head == tail else "n0",
            evidence=(entities[head].evidence,),
        )
        for number, (head, label, tail) in enumerate(named, start=1)
    )
    claims = {"entities": tuple(entities.values()), "relations": relations}
    return Diagram.model_validate({"width": 1, "height": 1, "nodes": nodes} | claims)
