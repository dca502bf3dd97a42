"""The openly licensed fonts that the samples embed, where Debian installs them."""

from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

SERIF, SANS, BOLD, CHINESE = "Charis", "Lato", "Lato-Bold", "MicroHei"
FOLDER = Path("/usr/share/fonts/truetype")
FILES = {
    SERIF: "charis/CharisSIL-Regular.ttf",
    SANS: "lato/Lato-Regular.ttf",
    BOLD: "lato/Lato-Bold.ttf",
    CHINESE: "wqy/wqy-microhei.ttc",
}


def register_fonts() -> None:
    for name, file in FILES.items():
        if not (FOLDER / file).exists():
            raise SystemExit(f"{FOLDER / file} is missing: samples/README.md says how to get it")
        pdfmetrics.registerFont(TTFont(name, FOLDER / file))
