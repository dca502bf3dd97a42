import json
import string

from figtrace.diagram import Box
from figtrace.papers.screening import screen_figures
from tests.papers.typeset import PAGE, assert_figures, extract, one_figure


def snippets_of(extraction):
    own = [s for figure in extraction.figures for s in (*figure.caption_parts, *figure.citations)]
    return [*extraction.paragraphs, *own]


def assert_exact(extraction):
    texts = {page.page: page.text for page in extraction.page_texts}
    for snippet in snippets_of(extraction):
        assert texts[snippet.page].startswith(snippet.text, snippet.offset)
        assert "\ufffd" not in snippet.text


def test_snippets_point_into_their_pages_and_leave_out_labels_and_references(path):
    paper, _ = one_figure(path)
    paper.next_page()
    paper.text(60, 70, "References", 12)
    paper.body(PAGE, 90, 200, ["Bibliographic entry"])
    extraction = paper.extract()
    assert_exact(extraction)
    assert [citation.text[:29] for citation in extraction.figures[0].citations] == [
        "The stages appear in Figure 1"
    ]
    body = " ".join(paragraph.text for paragraph in extraction.paragraphs)
    assert "Bibliographic" not in body
    assert "Clean" not in body


def test_a_paper_without_figures_says_why(paper):
    paper.body(PAGE, 60, 730)
    extraction = paper.extract()
    assert not extraction.figures
    assert "no caption" in extraction.reason


def test_a_garbled_paper_is_read_by_ocr_and_never_quoted(path):
    paper, box = one_figure(path, pageCompression=0)
    data = paper.save().read_bytes()
    # The body font's letters are declared to be private-use characters.
    pairs = "".join(f"<{ord(c):02x}> <e0{ord(c):02x}>\n" for c in string.ascii_letters)
    table = f"begincmap 52 beginbfchar\n{pairs}endbfchar endcmap"
    stream = f"99 0 obj <</Length {len(table)}>> stream\n{table}\nendstream endobj\nxref"
    data = data.replace(b"/BaseFont /Times-Roman", b"/ToUnicode 99 0 R /BaseFont /Times-Roman")
    path.write_bytes(data.replace(b"\nxref", b"\n" + stream.encode(), 1))
    extraction = extract(path, ocr_body_lines=0)
    assert_figures(extraction, {(1, "1"): box})
    assert extraction.figures[0].caption.replace(" ", "") == "Figure1:Stagesofthesurvey."
    assert extraction.page_texts[0].origin == "ocr"
    assert all(snippet.text.isascii() for snippet in snippets_of(extraction))


def test_real_papers(corpus):
    wanted = found = boxed = diagrams = said = right = 0
    for labels in sorted((corpus / "papers").glob("*.json")):
        extraction = extract(labels.with_suffix(".pdf"))
        assert_exact(extraction)
        screened = zip(extraction.figures, screen_figures(extraction), strict=True)
        ours = {(f.page, f.number): (f.box, verdict.kind) for f, verdict in screened}
        found += len(ours)
        said += sum(kind == "diagram" for _, kind in ours.values())
        for figure in json.loads(labels.read_text(encoding="utf-8"))["figures"]:
            box, kind = ours.get((figure["page"], figure["number"]), (Box(0, 0, 0, 0), None))
            wanted += 1
            boxed += box.iou(Box(*figure["box"])) >= 0.8
            diagrams += figure["kind"] == "diagram"
            right += figure["kind"] == kind == "diagram"
    assert boxed >= 0.96 * max(wanted, found) > 0
    assert right >= 0.96 * diagrams
    assert right >= 0.8 * said
