"""One verdict for each figure."""

import re

from figtrace.diagram import Diagram, FigureKind, Genre, Language, Quality, Record
from figtrace.papers.figures import ExtractedFigure, Extraction
from figtrace.papers.screening.genre import genre_from_caption, genre_from_structure
from figtrace.papers.screening.kind import judge_kind
from figtrace.papers.screening.quality import first_quality, read_quality

CHINESE_SHARE = 0.15  # of the letters: Chinese papers are full of English terms, not the reverse
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")


class Screening(Record):
    kind: FigureKind
    kind_reason: str
    language: Language
    genre: Genre | None  # of diagrams only
    quality: Quality


def screen_figures(extraction: Extraction) -> list[Screening]:
    body = " ".join(paragraph.text[:200] for paragraph in extraction.paragraphs[:60])
    return [_screen(figure, _is_chinese(body)) for figure in extraction.figures]


def refine(screening: Screening, diagram: Diagram) -> Screening:
    """The same kind, with what the diagram as read tells of its language, genre and quality."""
    if screening.genre is None:
        return screening
    chinese = _is_chinese(" ".join(node.text for node in diagram.nodes))
    return screening.model_copy(
        update={
            "language": "zh" if chinese else screening.language,
            "genre": genre_from_structure(diagram, screening.genre),
            "quality": read_quality(screening.quality, diagram),
        }
    )


def _screen(figure: ExtractedFigure, in_chinese_paper: bool) -> Screening:
    kind, reason = judge_kind(figure)
    return Screening(
        kind=kind,
        kind_reason=reason,
        language="zh" if in_chinese_paper or _is_chinese(figure.caption) else "en",
        genre=genre_from_caption(figure.caption) if kind == "diagram" else None,
        quality=first_quality(figure),
    )


def _is_chinese(text: str) -> bool:
    return len(_IDEOGRAPH.findall(text)) > CHINESE_SHARE * sum(map(str.isalpha, text))
