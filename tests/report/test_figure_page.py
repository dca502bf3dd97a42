from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from figtrace.report import ReportSection, Table, document_page
from tests.report.examples import AWKWARD_LABELS, document, labelled_everywhere, pipeline, png


@pytest.fixture
def opened(page, report):
    page.goto(f"{report}#/figure/pipeline")
    page.locator(".row").first.wait_for()
    return page


def lit(page):
    script = "all => Object.fromEntries(all.map(({dataset}) => [dataset.node, dataset.role]))"
    return page.locator(".lit").evaluate_all(script)


def test_a_claim_lights_its_regions_and_its_spans(opened):
    opened.locator(".row", has_text="Precede").click()
    assert lit(opened) == {"n2": "head", "n4": "tail", "n8": "support"}
    expect(opened.locator(".evidence mark")).to_have_text(["feeds", "Page reader", "Parser"])
    expect(opened.locator(".source").first).to_contain_text("Body textpage 4")
    expect(opened.locator(".evidence .score")).to_have_text("0.85")
    expect(opened.locator(".citations mark")).to_have_text("feeds")


def test_a_link_to_a_claim_survives_a_reload(opened):
    opened.locator(".row", has_text="Produce").click()
    opened.reload()
    expect(opened.locator(".row[aria-pressed=true]")).to_contain_text("Produce")
    assert lit(opened) == {"n4": "head", "n5": "tail"}


def test_clicking_the_picture_shows_the_evidence_of_what_is_there(opened):
    picture = opened.locator(".canvas img").bounding_box()
    scale = picture["width"] / 800

    def click(x, y):
        opened.mouse.click(picture["x"] + x * scale, picture["y"] + y * scale)

    click(610, 90)
    expect(opened.locator(".evidence blockquote")).to_have_text(["Archive", "cylinder, top right"])
    expect(opened.locator(".row[aria-pressed=true]")).to_contain_text("Archive")
    click(110, 240)  # the elbow, which is far from the straight line between its ends
    expect(opened.locator(".statement")).to_contain_text("Page reader → Parser")
    click(520, 380)
    assert lit(opened) == {}


def test_a_region_leads_to_its_claims(opened):
    opened.locator(".region[data-node=n2]").click()
    opened.locator(".related button", has_text="Precede").click()
    expect(opened.get_by_role("tab", selected=True)).to_contain_text("Relations")
    assert lit(opened)["n4"] == "tail"


def test_the_tree_is_nested_and_screening_is_shown(opened):
    opened.get_by_role("tab", name="Tree").click()
    expect(opened.locator(".node .node .node .node .words")).to_have_text(["Parser"])
    expect(opened.locator(".screening")).to_contain_text("boxes joined by arrows")
    expect(opened.locator(".screening .score")).to_have_text(["0.90", "0.80", "0.70", "0.60"])


def test_layers_toggle_and_the_picture_zooms(opened):
    opened.get_by_role("button", name="Units").click()
    expect(opened.locator(".region:visible")).to_have_count(3)
    fitted = opened.locator(".overlay").bounding_box()["width"]
    opened.get_by_role("button", name="2×").click()
    assert opened.locator(".overlay").bounding_box()["width"] == pytest.approx(2 * fitted, abs=1)


def test_the_keyboard_alone_reaches_a_claim(page, report):
    page.goto(report)
    page.locator(".card h2").first.wait_for()
    page.keyboard.press("/")
    page.keyboard.type("archive")
    expect(page.locator(".card")).to_have_count(2)
    tab_to(page, ".card")
    page.keyboard.press("Enter")
    page.locator(".row").first.wait_for()
    tab_to(page, ".row")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".statement")).to_contain_text("Produce")
    page.keyboard.press("Escape")
    assert lit(page) == {}
    page.keyboard.press("]")
    expect(page.locator(".trail")).to_contain_text("中文.pdf")


def tab_to(page, selector):
    for _ in range(25):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the Tab key never reaches {selector}")


def test_users_text_stays_text(page, write):
    text = " ".join(AWKWARD_LABELS)
    failure = SimpleNamespace(source=text, cause=text, message=text)
    table = Table(title=text, columns=[text], rows=[[text]], note=text)
    section = ReportSection(name="odd", title=text, text=text, blocks=[table])
    index = write([document(text, labelled_everywhere(text))], [failure], sections=[section])
    for route, place in {
        "": ".card-caption",
        "figure/labelled?pick=node:n2": ".evidence mark",
        "problems": "td .tag",
        "section/odd": ".blocks th",
    }.items():
        page.goto(f"{index.as_uri()}#/{route}")
        expect(page.locator(place)).to_have_text(text)
        expect(page.locator("b, img[onerror]")).to_have_count(0)


def test_a_document_page_is_one_file_and_opens_on_its_only_figure(page, tmp_path):
    text = " ".join(AWKWARD_LABELS)
    diagram, path = labelled_everywhere(text), tmp_path / "one.html"
    path.write_text(document_page(document(text, diagram), {diagram.id: png(diagram)}), "utf-8")
    files = []
    page.on("request", lambda request: request.url.startswith("file") and files.append(request))
    page.goto(path.as_uri())
    page.locator(".row").click()
    expect(page.locator(".evidence mark")).to_have_text(text)
    expect(page.locator(".canvas img")).to_have_js_property("naturalWidth", 800)
    assert len(files) == 1


def test_a_document_page_explains_what_it_lacks(page, tmp_path):
    path = tmp_path / "one.html"
    for paper, words in [
        (document("a.pdf", pipeline()), "The picture is missing"),
        (document("b.pdf", reason="no page has a caption"), "No page has a caption"),
    ]:
        path.write_text(document_page(paper, {}), "utf-8")
        page.goto(path.as_uri())
        expect(page.locator("main")).to_contain_text(words)
