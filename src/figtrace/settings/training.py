"""How the FlowchartQA baselines are trained: a recipe for each profile, and changes to it."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from figtrace.settings.section import Section

Kind = Literal["text", "image", "graph"]
UNTRAINED = "untrained"  # in place of a pretrained encoder's name: a tiny one with random weights


class Recipe(Section):
    """All that decides a model's weights, beside the data. The defaults are the paper's."""

    text_encoder: str = "google-bert/bert-base-uncased"
    image_encoder: str = "google/vit-base-patch16-224-in21k"
    image_layers: PositiveInt | None = None  # only the first so many are kept
    learning_rate: PositiveFloat = 1e-5
    batch: PositiveInt = 256
    epochs: PositiveInt = 3
    epoch_questions: PositiveInt | None = None  # unset, the whole train split
    checks_per_epoch: PositiveInt = 5
    validation_share: float = Field(0.1, gt=0, le=1)
    patience: PositiveInt = 3
    short_run: bool = False  # see `docs/models.md` for what this changes
    seed: NonNegativeInt = 0


_SMALL: dict[str, Any] = {
    "text_encoder": "google/bert_uncased_L-2_H-128_A-2",
    "image_encoder": "facebook/dinov2-small",
    "image_layers": 2,
    "learning_rate": 7e-4,
    "batch": 64,
    "epochs": 1,
    "short_run": True,
}
_DEMO = _SMALL | {
    "text_encoder": UNTRAINED,
    "image_encoder": UNTRAINED,
    "image_layers": None,
    "validation_share": 1.0,
}
_PROFILES: dict[str, dict[str, Any]] = {"demo": _DEMO, "small": _SMALL, "paper": {}}
SMALL_IMAGE_QUESTIONS = 64_000  # a picture costs several times what a graph does
_READER_CHARTS = {"demo": 4, "small": 200, "paper": 2000}


class TrainingSettings(Section):
    """A setting that is left unset is taken from the profile."""

    text_encoder: str | None = Field(None, description="A BERT's name on the hub, or its folder.")
    image_encoder: str | None = Field(None, description="A ViT's name on the hub, or its folder.")
    learning_rate: PositiveFloat | None = Field(None, description="Adam's.")
    batch: PositiveInt | None = Field(None, description="Questions in one optimiser step.")
    epochs: PositiveInt | None = Field(None, description="The most passes over the train split.")
    epoch_questions: PositiveInt | None = Field(None, description="Cuts each epoch short.")
    seed: NonNegativeInt | None = Field(None, description="Decides first weights and data order.")
    micro_batch: PositiveInt = Field(
        64, description="Questions on a device at once. A larger batch is accumulated."
    )
    processes: PositiveInt | None = Field(None, description="Unset, one for each GPU.")
    reader_charts: PositiveInt | None = Field(
        None, description="The charts of each split that figtrace-reader is scored on."
    )

    def recipe(self, profile: str, kind: Kind) -> Recipe:
        changed = self.model_dump(include=set(Recipe.model_fields), exclude_none=True)
        if (profile, kind) == ("small", "image"):
            changed.setdefault("epoch_questions", SMALL_IMAGE_QUESTIONS)
        return Recipe(**_PROFILES[profile] | changed)

    def reader_charts_for(self, profile: str) -> int:
        return self.reader_charts or _READER_CHARTS[profile]
