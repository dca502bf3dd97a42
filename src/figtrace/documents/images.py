"""Image files, however they were saved, as opaque RGB pictures."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from figtrace.documents.errors import BadInput, file_ends, over_limit
from figtrace.documents.pixels import Picture
from figtrace.settings.limits import Limits

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".gif"})
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF")

LIGHT_INK = 200  # grey level from which a stroke is lost on white
DARK_INK = 90  # and up to which it is lost on the dark background
DARK_BACKGROUND = (24, 24, 24)
# White boxes with no outline also border on transparency, so light ink must clearly prevail.
LIGHT_MAJORITY = 3


def load_image(path: Path, limits: Limits) -> Picture:
    """The first frame, upright, on a background against which its ink shows."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    file_ends(Path(path), limits)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own size warning, and odd metadata
            with Image.open(path, formats=_FORMATS) as image:
                if image.width * image.height > limits.max_pixels:
                    size = f"the image has {image.width:,} x {image.height:,} pixels"
                    raise over_limit(size, "max_pixels", limits.max_pixels)
                image.load()
                return _opaque(_eight_bit(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError as error:
        size = "the image has more pixels than Pillow will open"
        raise over_limit(size, "max_pixels", limits.max_pixels) from error
    except UnidentifiedImageError as error:
        message = "the file is not a PNG, JPEG, TIFF, WebP, BMP or GIF image, or is damaged"
        raise BadInput("not_image", message) from error
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        if "truncated" in str(error).lower():
            raise BadInput("truncated", "the image is cut short") from error
        raise BadInput("damaged", f"the image is damaged: {error}") from error


def _eight_bit(image: "Image") -> "Image":
    """Pillow clips deep greys to white where it should scale them."""
    from PIL import Image

    if image.mode != "F" and not image.mode.startswith("I"):
        return image
    levels = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(min=0)
    brightest = float(levels.max())
    white = next((full for full in (1, 255, 4095, 65535) if brightest <= full), brightest)
    return Image.fromarray((levels * (255 / white)).round().astype(np.uint8))


def _opaque(image: "Image") -> Picture:
    from PIL import Image

    if not image.has_transparency_data:
        return np.array(image.convert("RGB"))
    image = image.convert("RGBA")
    colour = DARK_BACKGROUND if _has_light_ink(image) else (255, 255, 255)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, colour), image)
    return np.array(flat.convert("RGB"))


def _has_light_ink(image: "Image") -> bool:
    """Judged by thin marks with transparency on both sides: lines and free text, not fills."""
    import cv2

    grey = np.asarray(image.convert("L"))
    solid = (np.asarray(image.getchannel("A")) > 96).astype(np.uint8)
    stroke = max(7, min(image.size) // 100)
    marks = cv2.morphologyEx(solid, cv2.MORPH_TOPHAT, np.ones((stroke, stroke), np.uint8))
    ink = grey[marks > 0]
    light, dark = np.count_nonzero(ink >= LIGHT_INK), np.count_nonzero(ink <= DARK_INK)
    return bool(light > LIGHT_MAJORITY * dark and light > ink.size / 3)
