import pytest
from playwright.sync_api import expect

from figtrace.report import Plot, ReportSection, Table
from tests.report.examples import document, figure, pipeline, png


def expect_cards(page, *ids):
    expect(page.locator(".card")).to_have_count(len(ids))
    for card, name in zip(page.locator(".card").all(), ids, strict=True):
        expect(card).to_have_attribute("href", f"#/figure/{name}")


def test_the_front_page_has_the_totals_and_diagrams_first(page, report):
    page.goto(report)
    expect(page.locator(".totals dd")).to_have_text(["3", "4", "2", "6", "4"])
    expect_cards(page, "pipeline", "chinese", "chart", "blurred")
    expect(page.locator(".card").last).to_contain_text("Unreadable: too blurred to read")
    expect(page.locator(".card img").first).to_have_js_property("naturalWidth", 520)


def test_search_finds_captions_papers_and_labels_in_both_languages(page, report):
    page.goto(report)
    for query, found in {
        "NAIVE": ["pipeline"],
        "总体": ["chinese"],
        "english.pdf": ["pipeline", "chart", "blurred"],
        "预处理": ["chinese"],
        "archive pars": ["pipeline"],
        "bert": ["chinese"],
        "tokens": ["pipeline", "chinese"],
        "总体 parser": [],
    }.items():
        page.get_by_role("searchbox").fill(query)
        expect_cards(page, *found)
    page.get_by_role("button", name="Clear the search").click()
    expect(page.locator(".card")).to_have_count(4)


def test_a_card_shows_the_label_that_matched(page, report):
    page.goto(f"{report}#/?q=bert")
    expect(page.locator(".card-matches mark")).to_have_text("ＢＥＲＴ")


def test_filters_combine_and_survive_a_reload(page, report):
    page.goto(report)
    page.get_by_role("button", name="Diagram").click()
    expect_cards(page, "pipeline", "chinese", "blurred")
    page.get_by_label("Language").select_option("English")
    expect_cards(page, "pipeline", "blurred")
    page.get_by_label("Genre").select_option("Process")
    page.reload()
    expect_cards(page, "pipeline")


def test_a_large_gallery_is_paged_and_loads_only_what_it_shows(page, write):
    index = write(document(f"{n}.pdf", figure(f"f{n}")) for n in range(60))
    scripts = []
    page.on("request", lambda request: request.url.endswith(".js") and scripts.append(request))
    page.goto(index.as_uri())
    expect(page.locator(".card h2")).to_have_count(24)
    assert len(scripts) == 24
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Next").click()
    page.locator(".card").first.click()
    expect(page.locator(".trail")).to_contain_text("48.pdf")
    page.go_back()
    expect_cards(page, *(f"f{n}" for n in range(48, 60)))
    expect(page.locator(".card").first).to_be_focused()


def test_whatever_gave_nothing_says_why(page, report):
    page.goto(report)
    page.get_by_role("link", name="Problems").click()
    expect(page.locator("tbody td:last-child")).to_have_text(
        ["It needs a password.", "No page has a caption", "Too blurred to read"]
    )
    page.goto(f"{report}#/figure/chart")
    expect(page.locator(".notice")).to_have_text("Skipped. It is a chart")


def test_papers_and_the_summary_lead_to_their_figures(page, report):
    page.goto(f"{report}#/papers")
    page.get_by_role("searchbox").fill("中文")
    page.locator("tbody a").click()
    expect_cards(page, "chinese")
    page.get_by_role("link", name="Summary").click()
    page.get_by_role("link", name="Unreadable").click()
    expect_cards(page, "blurred")


def test_a_stored_section_becomes_a_page(page, write, tmp_path):
    table = Table(
        title="Splits", columns=["Split", "Charts"], rows=[["train", 1200], ["test", None]]
    )
    blocks = [table, Plot(title="Sizes", png=png(pipeline()))]
    blocks.append(Plot(title="Queue", png=png(pipeline()), wide=True))
    stored = ReportSection(
        name="charts", title="Charts", text="Hello.", blocks=blocks
    ).model_dump_json()
    docs = tmp_path / "data #docs" / "index.html"
    docs.parent.mkdir()
    docs.write_text("<h1>Checks</h1>")
    index = write([], sections=[ReportSection.model_validate_json(stored)], data_docs=docs)
    page.goto(index.as_uri())
    page.get_by_role("link", name="Charts").click()
    expect(page.locator("td")).to_have_text(["train", "1,200", "test", "–"])
    expect(page.get_by_alt_text("Sizes")).to_have_js_property("naturalWidth", 800)
    expect(page.get_by_role("button", name="Queue")).to_have_attribute("aria-pressed", "true")
    page.get_by_alt_text("Sizes").click()
    assert page.get_by_alt_text("Sizes").bounding_box()["width"] == 800
    page.get_by_role("link", name="Data Docs").click()
    expect(page.locator("h1")).to_have_text("Checks")


@pytest.mark.parametrize("route", ["figure/gone", "figure/%E4%", "constructor"])
def test_a_stale_link_says_so(page, report, route):
    page.goto(f"{report}#/{route}")
    expect(page.locator("main")).to_contain_text("This report has no such")


def test_an_open_page_outlives_a_rewrite_and_then_asks_for_a_reload(page, write):
    page.goto(write(document(f"{n}.pdf", pipeline(f"f{n}")) for n in range(30)).as_uri())
    write([document("new.pdf", pipeline())])
    page.evaluate("location.hash = '#/figure/f28'")
    expect(page.locator(".canvas img")).to_have_js_property("naturalWidth", 800)
    write([document("new.pdf", pipeline())])
    page.keyboard.press("]")
    expect(page.locator("main")).to_contain_text("has been replaced")


def test_the_theme_follows_the_system_until_it_is_switched(page, report):
    page.emulate_media(color_scheme="dark")
    page.goto(report)
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 25)")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 244, 239)")
    page.evaluate("localStorage.clear()")


def test_no_view_is_wider_than_a_phone(page, report):
    page.set_viewport_size({"width": 360, "height": 700})
    landmarks = {
        "": ".card h2",
        "summary": ".chart",
        "problems": "td",
        "figure/pipeline?pick=relation:r1": "mark",
    }
    for route, landmark in landmarks.items():
        page.goto(f"{report}#/{route}")
        page.locator(landmark).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, route
