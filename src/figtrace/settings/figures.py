"""Settings for finding figures and cutting them out."""

from pydantic import Field

from figtrace.settings.section import Section


class FigureSettings(Section):
    vector_dpi: int = Field(300, gt=0, description="The resolution of a vector figure's picture.")
    min_bitmap_dpi: int = Field(200, gt=0, description="Coarser bitmaps are enlarged to this.")
    max_bitmap_dpi: int = Field(600, gt=0, description="Finer bitmaps are reduced to this.")
    max_side: int = Field(3000, gt=0, description="The longest side of a picture, in pixels.")
    ocr_body_lines: int = Field(
        40, ge=0, description="Lines of body text read by OCR round each figure of a scan."
    )
