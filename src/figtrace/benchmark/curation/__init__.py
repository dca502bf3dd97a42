"""Choosing the diagrams of a benchmark, as in SciVSG's section 3.3.1."""

from figtrace.benchmark.curation.of_home import Curation, curate, curated_figure_ids, splits_of

__all__ = ["Curation", "curate", "curated_figure_ids", "splits_of"]
