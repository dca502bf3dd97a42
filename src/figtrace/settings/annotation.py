"""The table `[annotation]`."""

from pydantic import Field

from figtrace.settings.section import Section

# What section 3.3.3 of SciVSG reports.
PAPERS_AGREEMENT = {"box_iou": 0.86, "node_type": 0.95, "entity_f1": 0.84, "relation_f1": 0.79}


class Thresholds(Section):
    """The least agreement that passes its check."""

    box_iou: float = Field(PAPERS_AGREEMENT["box_iou"], ge=0, le=1)
    node_type: float = Field(PAPERS_AGREEMENT["node_type"], ge=0, le=1)
    entity_f1: float = Field(PAPERS_AGREEMENT["entity_f1"], ge=0, le=1)
    relation_f1: float = Field(PAPERS_AGREEMENT["relation_f1"], ge=0, le=1)


class AnnotationSettings(Section):
    annotators: int = Field(2, ge=1, description="How many must annotate a diagram for gold.")
    blind: bool = Field(False, description="Whether tasks come without the reader's suggestions.")
    min_overlap: float = Field(
        0.0, ge=0, lt=1, description="Agreement matches two boxes only above this IoU."
    )
    same_box: float = Field(
        0.7, gt=0, le=1, description="The IoU from which two boxes merge without adjudication."
    )
    thresholds: Thresholds = Thresholds()
