"""Which of a document's figures a question is about."""

import re
from collections.abc import Sequence

from figtrace.diagram import Document, Figure
from figtrace.questions.asking.answering import LONGEST_QUESTION, answer
from figtrace.questions.asking.inquiry import Inquiry
from figtrace.questions.asking.records import Answer
from figtrace.questions.asking.scene import Scene
from figtrace.questions.graph import NotTold
from figtrace.settings import UsageError

CAPTION_WORD = 0.25  # what a word shared with the caption is worth, beside a label that is named
CLOSE = 0.8  # figures that fit this well, beside the best, may be meant too
_PREFIX = r"(?:\bfig(?:ure|\.)?|图)\s*"
_REFERENCE = re.compile(
    r"(?:\b(?:in|of|on|from|according to) |在|根据)?(?<![\"“'‘「])"
    rf"{_PREFIX}(S?\d+(?:[-.]\d+)*)(?:\(?([a-z])\b\)?)?(?:[中里]的?)?[,，]?",
    re.IGNORECASE,
)


def answer_in(
    document: Document,
    question: str,
    figure: str | int | None = None,
    choices: Sequence[str] | None = None,
) -> Answer:
    """`figure` is a number as printed, or an id. Without it, the question's words decide."""
    figures = document.figures if figure is None else _numbered(document, str(figure))
    if not figures and figure is not None:
        numbers = ", ".join(found.number or found.id for found in document.figures) or "none"
        raise UsageError(f"{document.source}: has no figure {figure}; its figures are {numbers}")
    wording = question
    try:
        if reference := _REFERENCE.search(question):
            figures, wording = _referred_to(reference, document, figures, figure is not None)
        answers = [answer(meant, wording, choices) for meant in _meant(document, figures, wording)]
        return _agreed(answers, figures, bool(choices)).model_copy(update={"question": question})
    except NotTold as error:
        return Answer(question=question, answer=None, reason=str(error))


def _numbered(document: Document, number: str) -> Sequence[Figure]:
    number = re.sub(f"^{_PREFIX}", "", number.strip(), flags=re.IGNORECASE).casefold()
    if [figure.number for figure in document.figures] == [None] and number == "1":
        return document.figures  # an image
    return [f for f in document.figures if number in ((f.number or f.id).casefold(), f.id)]


def _referred_to(
    reference: re.Match[str], document: Document, figures: Sequence[Figure], is_settled: bool
) -> tuple[Sequence[Figure], str]:
    """The figures that "in Figure 2" leaves, and the question without those words."""
    question, named = reference.string, _numbered(document, reference[1])
    panel = f" in panel ({reference[2]}), " if reference[2] else " "
    rest = (question[: reference.start()] + panel + question[reference.end() :]).strip()
    if is_settled or all(figure.number is None for figure in figures):
        # Another figure's number can only be a label of this one.
        return figures, rest if list(named) == list(figures) else question
    if not named:
        raise NotTold(f"the document has no figure {reference[1]}")
    return named, rest


def _meant(document: Document, figures: Sequence[Figure], question: str) -> list[Figure]:
    read = [figure for figure in figures if figure.nodes]
    if len(figures) == 1 and not read:
        raise NotTold(f"the figure was not read: {figures[0].reason or 'it has no nodes'}")
    if not read:
        raise NotTold(document.reason or "the document has no diagram that was read")
    fits = [_fit(figure, question[:LONGEST_QUESTION]) for figure in read] if read[1:] else [1.0]
    return [figure for figure, fit in zip(read, fits, strict=True) if fit >= CLOSE * max(fits)]


def _fit(figure: Figure, question: str) -> float:
    inquiry = Inquiry(Scene(figure), question)
    named = {echo.terms: inquiry.strength(echo) ** 2 for echo in inquiry.anchors}
    shared = inquiry.weight(inquiry.repeated(figure.caption).values())
    fit = sum(named.values()) + CAPTION_WORD * shared
    return fit if fit >= 2 * CAPTION_WORD else 0.0


def _agreed(answers: Sequence[Answer], figures: Sequence[Figure], must_choose: bool) -> Answer:
    settled = [found for found in answers if found.reason is None]
    if len({found.answer for found in settled}) > 1 and not must_choose:
        ids = {found.figure for found in settled}
        numbers = ", ".join(f.number or f.id for f in figures if f.id in ids)
        raise NotTold(f"figures {numbers} give different answers: say which is meant")
    return max(settled or answers, key=lambda found: found.confidence)
