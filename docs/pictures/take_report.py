"""Retake report.png from a home that holds the sample papers."""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

PAPER = "sample-river-survey"
PICTURE = Path(__file__).with_name("report.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, nargs="?", default=Path("figtrace-home"))
    index = parser.parse_args().home.resolve() / "report" / "index.html"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1360, "height": 860}, device_scale_factor=1.5)
        page.goto(f"{index.as_uri()}#/?q={PAPER}")
        page.locator(".card").first.click()
        page.locator(".row").first.wait_for()
        # The first claim that rests on both an arrow and a sentence of the paper.
        for row in page.locator(".row").all():
            row.click()
            if page.locator(".link.lit").count() and page.locator("[data-source=snippet]").count():
                break
        else:
            parser.error(f"no relation of {PAPER} cites both a link and the paper's text")
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE, animations="disabled")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
