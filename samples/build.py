"""Rebuild the sample papers: `python samples/build.py`."""

from pathlib import Path

import diagrams
import plots
from fonts import register_fonts
from reportlab import rl_config
from typesetting import as_bitmap, as_flowable, typeset

HERE = Path(__file__).parent


def main() -> None:
    rl_config.invariant = 1  # no timestamps, so that a rebuild gives the same bytes
    rl_config.useA85 = 0
    register_fonts()
    figures = {
        "survey": diagrams.river_survey(),
        "species": plots.species_curve(),
        "membrane": as_flowable(plots.membrane(), width=228, image_format="JPEG"),
        "search": diagrams.manual_search(),
        "triage": as_flowable(as_bitmap(diagrams.answer_triage()), width=380),
        "inspection": diagrams.bridge_inspection(),
        "grading": as_flowable(as_bitmap(diagrams.crack_grading()), width=228),
        "cracks": plots.crack_counts(),
    }
    papers = HERE / "papers"
    for name, columns, chinese in [
        ("river-survey", 2, False),
        ("manual-search", 1, False),
        ("bridge-cracks", 2, True),
    ]:
        source = (HERE / "text" / f"{name}.md").read_text(encoding="utf-8")
        typeset(source, figures, papers / f"sample-{name}.pdf", columns=columns, chinese=chinese)
    as_bitmap(diagrams.lake_feedback()).save(papers / "sample-lake-feedback.png", optimize=True)


if __name__ == "__main__":
    main()
