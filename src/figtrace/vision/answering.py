"""The protocol's last stage: one question, answered from whatever is handed in and no more."""

from dataclasses import dataclass

from figtrace.diagram import Diagram, FigureContext
from figtrace.documents.pixels import Picture
from figtrace.vision import wording
from figtrace.vision.client import Reply, VisionModel, compact
from figtrace.vision.wording import Triple

PROMPT = f"""\
Answer a question about a scientific diagram from the material given. Answer as briefly as you \
can, with no sentence round it: a name exactly as the diagram prints it, a module's title or tag, \
or a number. Give null where the material does not tell. Where the question asks how two things \
are related, answer with one of these labels:
{wording.RELATION_LABELS}"""


@dataclass(frozen=True, eq=False)
class Material:
    """All that an answerer gets beside the question. What is withheld is None."""

    picture: Picture | None = None
    context: FigureContext | None = None
    hierarchy: Diagram | None = None
    triples: tuple[Triple, ...] | None = None
    claims: Diagram | None = None  # the same hierarchy, with its entities and relations


class ShortAnswer(Reply):
    answer: str | None


def answer_question(model: VisionModel, material: Material, question: str) -> str | None:
    # The question comes last, so that servers can reuse the long beginning.
    prompt = wording.paragraphs(
        PROMPT,
        wording.context_text(material.context) if material.context else "",
        wording.hierarchy_text(material.hierarchy) if material.hierarchy else "",
        wording.triples_text(material.triples) if material.triples else "",
        wording.claims_text(material.claims) if material.claims else "",
        f"Question: {compact(question)}",
    )
    return (model.ask(prompt, ShortAnswer, material.picture).answer or "").strip() or None
