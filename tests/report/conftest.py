import os
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from figtrace.report import write_report
from tests.report.examples import document, figure, pipeline, png

PATIENCE = 90_000  # milliseconds: a busy machine is no fault of the page


@pytest.fixture(scope="module")
def window():
    """A new window costs Chromium far more than a new tab, so a module's tests share one."""
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        context.new_page()  # keeps the window open between tests
        yield context


@pytest.fixture
def page(window):
    """A tab that fails its test on any error in a script, and on any request for a non-file."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("file:", "data:")):
            faults.append(request.url)

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with window.new_page() as tab:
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
