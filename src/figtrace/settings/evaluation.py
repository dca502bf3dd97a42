"""Settings of the evaluation."""

from pathlib import Path

from pydantic import Field

from figtrace.settings.section import Section
from figtrace.settings.vision import VisionSettings


class EvaluationSettings(Section):
    gold: Path | None = Field(
        None,
        description="A folder of gold. Unset, the home's gold/, the gold of its annotations, or "
        "else the bundled samples.",
    )
    papers: Path | None = Field(
        None, description="Where the PDFs of label files are. Unset, with them or in ../papers."
    )
    readers: tuple[str, ...] = Field(
        (),
        description="Table 1's readers: local, hybrid, vlm, hybrid:MODEL, vlm:MODEL or gold. The "
        "first one's graphs go into Table 2. Unset, local, and with a model hybrid and vlm too.",
    )
    answerer: str | None = Field(
        None,
        description="Table 2's answerer: offline, vlm or vlm:MODEL. Unset, any model that is set.",
    )
    models: dict[str, VisionSettings] = Field(
        {}, description="Models on other servers, each a table like [vision], by their MODEL."
    )
    min_overlap: float = Field(
        0.5, gt=0, le=1, description="The IoU from which a predicted node may stand for a gold one."
    )
    resamples: int = Field(1000, ge=100, le=100_000, description="Of the bootstrap.")
    seed: int = Field(0, ge=0, description="Of the bootstrap.")
