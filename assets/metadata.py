"""Tables and pictures as Dagster shows them."""

import base64
from collections.abc import Sequence
from io import BytesIO

import dagster as dg
from PIL.Image import Image

from figtrace.store.tables import Row, declared_tables

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 120
PREVIEW_PIXELS = 900  # every materialisation keeps its picture in the event log


def column_schema(table: str, only: Sequence[str] = ()) -> dg.TableSchema:
    return dg.TableSchema(
        [
            dg.TableColumn(
                column.name,
                column.type,
                column.description,
                dg.TableColumnConstraints(nullable=not column.required),
            )
            for column in declared_tables()[table].columns
            if not only or column.name in only
        ]
    )


def rows_preview(rows: Sequence[Row], columns: Sequence[str]) -> dg.MetadataValue:
    """A table, where a paper's text stays text; Markdown would act on it."""
    records = [
        dg.TableRecord({name: _cell(row.get(name)) for name in columns})
        for row in rows[:PREVIEW_ROWS]
    ]
    return dg.MetadataValue.table(records, dg.TableSchema([dg.TableColumn(c) for c in columns]))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    text = "" if value is None else f"{value:.5g}" if isinstance(value, float) else str(value)
    return text if len(text) <= PREVIEW_CHARACTERS else f"{text[:PREVIEW_CHARACTERS]}…"


def picture_preview(image: Image) -> dg.MetadataValue:
    small, jpeg = image.convert("RGB"), BytesIO()
    small.thumbnail((PREVIEW_PIXELS, PREVIEW_PIXELS))
    small.save(jpeg, "JPEG", quality=80)
    return _inline(jpeg.getvalue(), "jpeg")


def png_preview(png: bytes) -> dg.MetadataValue:
    return _inline(png, "png")


def _inline(picture: bytes, kind: str) -> dg.MetadataValue:
    address = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    return dg.MetadataValue.md(f"![preview]({address})")
