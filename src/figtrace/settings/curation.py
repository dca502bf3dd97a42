"""The table `[curation]`: which diagrams go into the benchmark."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from figtrace.settings.section import Section

Count = Annotated[int, Field(ge=0, strict=True)]
Share = Annotated[float, Field(ge=0, le=1)]


class GenreQuota(Section):
    """A genre that is left out gets no places."""

    process: Count = 0
    structural: Count = 0
    interaction: Count = 0
    composite: Count = 0


TABLE_B1 = GenreQuota(process=170, structural=155, interaction=135, composite=140)


class Quota(Section):
    en: GenreQuota = TABLE_B1
    zh: GenreQuota = TABLE_B1

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if not any(count for _, genres in self for _, count in genres):
            raise ValueError("the quota has no place for any diagram")
        return self


class LeastQuality(Section):
    resolution: Share = 0.3
    boundaries: Share = 0.5
    order: Share = 0.4
    context: Share = 0.2


class SplitShares(Section):
    train: Share = 0.7
    validation: Share = 0.1
    test: Share = 0.2

    @model_validator(mode="after")
    def _are_a_whole(self) -> Self:
        if abs((total := sum(share for _, share in self)) - 1) > 0.011:  # thirds may be 0.33
            raise ValueError(f"train, validation and test add up to {total:g}, not to 1")
        return self


class CurationSettings(Section):
    size: int | None = Field(
        None,
        ge=1,
        strict=True,
        description="Diagrams to keep. Unset, as last time, or the quota's total.",
    )
    fill: bool | None = Field(
        None,
        description="Whether places that one genre and language cannot fill go to the others. "
        "Unset, as last time, or no.",
    )
    quota: Quota = Field(Quota(), description="Places by language and genre, scaled to the size.")
    least: LeastQuality = Field(LeastQuality(), description="The lowest score on each criterion.")
    duplicate_distance: Share = Field(
        0.2, description="The share of their hashes' bits in which near-duplicates may differ."
    )
    splits: SplitShares = Field(SplitShares(), description="Each split's share of the diagrams.")
