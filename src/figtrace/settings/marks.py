"""Settings for training the reader's marks network."""

from pathlib import Path

from pydantic import Field, PositiveInt

from figtrace.settings.section import Section

STEPS = {"demo": 20, "small": 3_000, "paper": 19_000}


class MarksSettings(Section):
    steps: PositiveInt | None = Field(
        None, description="Optimiser steps. Unset: 20, 3,000 or 19,000, by profile."
    )
    seed: int = Field(0, ge=0, description="Decides the first weights and the diagrams.")
    chinese_font: Path | None = Field(
        None, description="A TrueType font with Chinese characters. Unset, all text is English."
    )

    def steps_for(self, profile: str) -> int:
        return self.steps or STEPS[profile]
