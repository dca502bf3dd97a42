"""How large an input may be. Every default is well above what a real paper needs."""

from pydantic import Field

from figtrace.settings.section import Section


class Limits(Section):
    max_bytes: int = Field(1_000_000_000, gt=0, description="The largest input file, in bytes.")
    max_pages: int = Field(3_000, gt=0, description="The most pages in one PDF.")
    max_pixels: int = Field(
        160_000_000, gt=0, description="The most pixels in an image, alone or inside a PDF."
    )
    max_page_objects: int = Field(
        2_000_000, gt=0, description="The most paths, texts and images on one page."
    )
    max_nesting: int = Field(32, gt=0, description="How deep a page's forms may be nested.")
