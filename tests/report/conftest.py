import os
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from figtrace.report import write_report
from tests.report.examples import document, figure, pipeline, png


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab that fails its test on any error in a script, and on any request for a non-file."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("file:", "data:")):
            faults.append(request.url)

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(viewport={"width": 1280, "height": 800}, offline=True) as context:
        context.set_default_timeout(15_000)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", on_request)
        tab.on("console", on_console)
        yield tab
    assert faults == []


@pytest.fixture
def write(tmp_path):
    """Write the report on some documents, all with one picture, and give its page."""
    picture = tmp_path / "picture.png"
    picture.write_bytes(png(pipeline()))

    def write(documents, failures=(), **more):
        folder = tmp_path / "my #1 report"
        return write_report(folder, iter(documents), lambda _: picture, failures, **more)

    return write


@pytest.fixture
def report(write):
    """The address of a report with one of everything."""
    chart = figure("chart", number="1", kind="chart", status="skipped", reason="it is a chart")
    blurred = figure("blurred", number="3", status="unreadable", reason="too blurred to read")
    changes = {"caption": "图 2 系统总体架构", "language": "zh", "genre": "structural"}
    chinese = pipeline("chinese", ("数据预\n处理", "ＢＥＲＴ编码器")).model_copy(update=changes)
    documents = [
        document("english.pdf", chart, pipeline(), blurred),
        document("中文.pdf", chinese),
        document("letter.pdf", reason="no page has a caption"),
    ]
    locked = SimpleNamespace(source="locked.pdf", cause="encrypted", message="It needs a password.")
    return write(documents, [locked]).as_uri()
