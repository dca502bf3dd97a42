"""Kinds of diagram whose arrows are no flow, as the caption announces them."""

from typing import Literal, get_args

from figtrace.diagram import Diagram
from figtrace.semantics.lexicon import vocabulary
from figtrace.semantics.words import Wording, key_of

Theme = Literal["hierarchy", "constructs", "regulation"]


def theme_of(diagram: Diagram) -> Theme | None:
    """From the caption's first sentence, which is the root's first snippet."""
    titles = [node.snippets[0].text for node in diagram.nodes if not node.parent and node.snippets]
    title = Wording("".join(titles))
    if _announces(title, "flow"):  # "Workflow for building the taxonomy"
        return None
    return next((theme for theme in get_args(Theme) if _announces(title, theme)), None)


def _announces(title: Wording, kind: str) -> bool:
    cues = [*vocabulary("english")["themes"][kind], *vocabulary("chinese")["themes"][kind]]
    return any(any(title.find(key_of(cue))) for cue in cues)
