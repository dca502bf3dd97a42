"""Finding one font that has every character of a vocabulary."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from figtrace.flowcharts.errors import FlowchartError

# STIX is a Times, like Graphviz's default. DejaVu has more alphabets.
BUNDLED = ("STIXGeneral.ttf", "DejaVuSans.ttf")
# Fonts that answer for every character with a box.
PLACEHOLDER_FONT = "lastresort"


def choose_font(words: Iterable[str], named: Path | None) -> Path:
    """The named font, or else a bundled or an installed one. It never lacks a character."""
    wanted = set("0123456789").union(*words)
    if named:
        if missing := wanted - _characters(named):
            raise FlowchartError(f"{named}: the font lacks {_examples(missing)}")
        return named.resolve()
    fewest = wanted
    for font in _candidates():
        try:
            missing = wanted - _characters(font)
        except FlowchartError:
            continue
        if not missing:
            return font
        fewest = min(fewest, missing, key=len)
    raise FlowchartError(
        f"no installed font has the whole vocabulary; the closest lacks {_examples(fewest)}. "
        "Name a font file with --font or the setting flowcharts.font, or install one: "
        "for Chinese, Noto Sans CJK (on Debian and Ubuntu, the package fonts-noto-cjk)"
    )


def bundled_fonts() -> Path:
    """The folder of fonts that matplotlib carries, found without importing it."""
    spec = find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


def _candidates() -> Iterator[Path]:
    yield from (bundled_fonts() / name for name in BUNDLED)
    from matplotlib.font_manager import findSystemFonts

    installed = [Path(path) for path in findSystemFonts()]
    usable = [path for path in installed if PLACEHOLDER_FONT not in path.name.lower()]
    yield from sorted(usable, key=lambda path: (not _is_upright(path.name.lower()), path))


def _is_upright(name: str) -> bool:
    return not any(style in name for style in ("bold", "italic", "oblique", "light", "black"))


def _characters(path: Path) -> set[str]:
    from fontTools.ttLib import TTFont, TTLibError
    from PIL import ImageFont

    try:
        with path.open("rb") as file:
            characters = set(map(chr, TTFont(file, fontNumber=0, lazy=True).getBestCmap() or ()))
        ImageFont.truetype(path)
    except (OSError, TTLibError, KeyError) as error:
        raise FlowchartError(f"{path}: cannot be read as a font: {error}") from error
    return characters


def _examples(characters: set[str]) -> str:
    shown = ", ".join(f"{c} (U+{ord(c):04X})" for c in sorted(characters)[:3])
    return shown if len(characters) <= 3 else f"{shown} and {len(characters) - 3} more characters"
