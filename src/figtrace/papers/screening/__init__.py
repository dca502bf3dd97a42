"""What each figure is, and whether it is worth keeping: kind, language, genre and quality."""

from figtrace.papers.screening.verdicts import Screening, refine, screen_figures

__all__ = ["Screening", "refine", "screen_figures"]
