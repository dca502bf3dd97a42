import json

import pytest

import figtrace as library

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def parsed(write_paper, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsed")
    document = library.parse(write_paper(folder / "paper.pdf"))
    (folder / "paper.json").write_text(document.model_dump_json(), encoding="utf-8")
    return folder / "paper.json"


def test_json_has_a_line_for_each_question_and_the_page_shows_the_picture(
    figtrace, write_paper, tmp_path
):
    questions = ["What comes after the tokenizer?", f"Who wrote {MARKUP}?"]
    paper = write_paper(tmp_path / "paper.pdf")
    done = figtrace("ask", paper, *questions, "--figure", "1", "--json", "--html", "page.html")
    told, untold = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert list(told) == list(untold) == ["question", "answer", "evidence"]
    assert (told["question"], told["answer"], untold["answer"]) == (questions[0], "Encoder", None)
    assert [node["text"] for node in told["evidence"]["nodes"]] == ["Tokenizer", "Encoder"]
    assert len(told["evidence"]["links"]) == 1
    assert untold["evidence"]["reason"]
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.count("data:image/png") == page.count('<rect class="answering"') == 1
    assert MARKUP not in page
    assert "&lt;img" in page


def test_a_parsed_document_is_asked_with_choices_and_redrawn(figtrace, parsed, tmp_path):
    choices = ["--choice", "2", "--choice", "7"]
    done = figtrace("ask", parsed, "How many arrows are there?", *choices, "--html", "page.html")
    assert "A: 2\n" in done.stdout
    assert "Encoder -> Classifier" in done.stdout
    assert ">Classifier</text>" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_bad_file_fails_and_a_wrong_call_is_refused(figtrace, parsed, tmp_path):
    (tmp_path / "other.json").write_text("[]")
    failed = figtrace("ask", "other.json", "Why?")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.startswith("failed: other.json: it is no document")
    for arguments in (["gone.pdf", "Why?"], [parsed, "--html", "Why?", "How?"]):
        assert figtrace("ask", *arguments).returncode == 2


def test_the_library_asks_a_path_a_document_or_a_figure(parsed, tmp_path):
    document = library.Document.model_validate_json(parsed.read_bytes())
    for source in (parsed, document, document.figures[0]):
        assert library.ask(source, "What precedes Classifier?").answer == "Encoder"
    with pytest.raises(library.BadInput, match=r"gone\.json"):
        library.ask(tmp_path / "gone.json", "Why?")
