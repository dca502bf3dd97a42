"""Opening a stored picture, with an error that says which one is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image


@contextmanager
def stored_picture(file: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(file) as picture:
            yield picture
    except (OSError, SyntaxError) as error:  # Pillow's word for a wrong checksum
        remedy = "`figtrace run` cuts a paper's figure out again"
        raise OSError(f"{file}: this picture is missing or damaged; {remedy}") from error
