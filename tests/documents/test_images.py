import numpy as np
import pytest
from PIL import Image, ImageDraw

from figtrace.documents.errors import BadInput
from figtrace.documents.images import load_image
from figtrace.settings.limits import Limits


def sketch(mode="RGB", paper="white", ink="black", fill=None):
    image = Image.new(mode, (160, 90), paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle((10, 10, 60, 50), fill, ink, 2)
    pen.line((60, 30, 150, 30), ink, 2)
    pen.text((70, 60), "Sensor", ink)
    return image


def assert_is_the_sketch(path):
    picture = load_image(path, Limits())
    assert (picture.shape, picture.dtype) == ((90, 160, 3), np.uint8)
    assert np.abs(picture - np.asarray(sketch(), int)).mean() < 3


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.png", "P"),
        ("a.png", "LA"),
        ("a.JPG", "RGB"),
        ("a.jpeg", "CMYK"),
        ("a.tif", "CMYK"),
        ("a.tiff", "L"),
        ("a.webp", "RGB"),
        ("a.bmp", "P"),
        ("a.gif", "P"),
    ],
)
def test_formats_and_modes(tmp_path, name, mode):
    sketch().convert(mode).save(tmp_path / name)
    assert_is_the_sketch(tmp_path / name)


@pytest.mark.parametrize("name", ["deep.png", "deep.tif"])
def test_sixteen_bit_greys_are_scaled(tmp_path, name):
    levels = np.asarray(sketch("L"), np.uint16).clip(min=10) * 257
    Image.fromarray(levels).save(tmp_path / name)
    assert_is_the_sketch(tmp_path / name)


def test_exif_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    sketch().rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif, quality=95)
    assert_is_the_sketch(tmp_path / "a.jpg")


@pytest.mark.parametrize(
    ("ink", "fill"), [("black", None), ("black", "white"), ("white", None), ("white", "black")]
)
def test_ink_on_transparency_stays_visible(tmp_path, ink, fill):
    sketch("RGBA", (0, 0, 0, 0), ink, fill).save(tmp_path / "a.png")
    grey = load_image(tmp_path / "a.png", Limits())[..., 0].astype(int)
    assert abs(grey[30, 100] - grey[5, 100]) > 200


def test_a_tiff_whose_offsets_are_no_numbers_is_damaged(tmp_path):
    sketch().save(path := tmp_path / "a.tif")
    strip_offsets, as_long, as_float = b"\x11\x01", b"\x04\x00", b"\x0b\x00"
    path.write_bytes(path.read_bytes().replace(strip_offsets + as_long, strip_offsets + as_float))
    with pytest.raises(BadInput, match="the image is damaged"):
        load_image(path, Limits())


@pytest.mark.parametrize(
    ("damage", "limits", "cause"),
    [
        (lambda data: b"", {}, "empty"),
        (lambda data: data[: len(data) // 2], {}, "truncated"),
        (lambda data: b"plain words", {}, "not_image"),
        (lambda data: data, {"max_pixels": 1000}, "too_large"),
    ],
)
def test_bad_images_say_why(tmp_path, damage, limits, cause):
    path = tmp_path / "a.png"
    sketch().save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(BadInput) as caught:
        load_image(path, Limits(**limits))
    assert caught.value.cause == cause
