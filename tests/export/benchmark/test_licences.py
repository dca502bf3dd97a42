import hashlib
from unicodedata import normalize

import pytest

from figtrace.diagram import Entity, Evidence
from figtrace.export.benchmark.licences import code_of, is_allowed
from figtrace.settings import UsageError
from figtrace.settings.release import ReleaseSettings
from figtrace.sources.catalogue import Catalogue, PaperRecord
from figtrace.store.keys import file_sha256
from tests.benchmark.curation.homes import diagram, hold, paper
from tests.export.benchmark.releases import cut, everything_in, give_gold, rows_in
from tests.report.examples import PARAGRAPH, SENTENCE, entity, unit

ARXIV = "http://arxiv.org/licenses/nonexclusive-distrib/1.0/"
CC_BY = "http://creativecommons.org/licenses/by/4.0/"
ELSEWHERE = "Our winches were greased with whale oil throughout the long winter."


@pytest.mark.parametrize(
    ("address", "code", "allowed"),
    [
        (CC_BY, "cc-by-4.0", True),
        ("https://creativecommons.org/licenses/by-sa/", "cc-by-sa", True),
        ("http://creativecommons.org/publicdomain/zero/1.0/", "cc0", True),
        ("http://creativecommons.org/licenses/publicdomain/", "public-domain", True),
        ("https://openalex.org/licenses/mit", "mit", True),
        ("http://creativecommons.org/licenses/by-nc-sa/4.0/", "cc-by-nc-sa-4.0", False),
        ("https://creativecommons.org/licenses/by-nd/4.0/", "cc-by-nd-4.0", False),
        ("https://openalex.org/licenses/own", "closed", False),
        ("https://example.org/creativecommons.org/licenses/by/4.0/", "closed", False),
        (ARXIV, "closed", False),
        (None, "unknown", False),
    ],
)
def test_only_licences_known_to_be_open_are_allowed(address, code, allowed):
    assert (code_of(address), is_allowed(code, ReleaseSettings().allowed)) == (code, allowed)


def telling_diagram():
    """The paper's words stand in every field that could carry them."""
    plain = diagram("telling")
    at = SENTENCE.index("For each")
    span = Evidence(source="snippet", snippet=0, node_id="n2", span="For each", char_offset=at)
    caption = unit("caption", (0, 380, 500, 400), plain.caption.upper())
    pasted = unit("pasted", (500, 0, 800, 20), "Winch", description=ELSEWHERE)
    entities = [
        Entity(id="e4", node="n2", mention="For each", type="Value", evidence=span),
        entity("e5", caption),
        entity("e6", pasted).model_copy(update={"canonical": "whale oil"}),
    ]
    more = {"nodes": (*plain.nodes, caption, pasted), "entities": (*plain.entities, *entities)}
    return plain.model_copy(update=more)


def test_a_closed_paper_leaves_its_graph_a_reference_and_checksums(home):
    figure = telling_diagram()
    hold(home, [closed := paper("closed.pdf", figure)], text=f"{PARAGRAPH} {ELSEWHERE}")
    harmless = [("Q1", "Which tool is first?", "Page reader"), ("Q2", "And then?", "Precede")]
    telling = [
        ("Q2", "How is 'For each' related to the Parser?", "Affect"),
        ("Q4", "What else is kept?", "Nothing else"),
        ("Q4", f"Is it true that {ELSEWHERE}", "yes"),
    ]
    picture = give_gold(home, figure, closed.sha256, questions=harmless + telling)
    words = ["feeds", "For each", "Nothing else", "from pages to", "FROM PAGES", "whale oil", "PNG"]
    opened = everything_in(cut(home, "[release.papers]\n'closed.pdf' = 'cc0'").folder)
    assert [each for each in words if each not in opened] == []

    folder = cut(home).folder
    assert [each for each in words if each in everything_in(folder)] == []
    assert not list(folder.rglob("*.png"))
    assert [q["question"] for q in rows_in(folder, "questions")] == [q[1] for q in harmless]
    assert "such text: 3." in (folder / "README.md").read_text("utf-8")
    (row,) = rows_in(folder)
    assert (row["paper_id"], row["page"], row["number"]) == (closed.sha256, 3, "2")
    assert (row["image"], row["image_sha256"]) == (None, file_sha256(picture))
    assert [e["mention"] for e in row["entities"]][2:] == ["Archive", None, None, "Winch"]
    # Whoever has the paper can put the words back.
    (snippet,), (evidence,) = row["nodes"][2]["snippets"], row["relations"][0]["evidence"]
    text = (" " * 100 + PARAGRAPH)[snippet["offset"] :][: snippet["length"]]
    assert hashlib.sha256(text.encode()).hexdigest() == snippet["sha256"]
    assert text[evidence["char_offset"] :][: evidence["length"]] == "feeds"


def test_licences_come_from_the_harvest_and_from_the_user(home):
    names = ["arxiv", "ours-on-arxiv", "open", "draft [1]", normalize("NFD", "thèse"), "theirs"]
    hold(home, papers := [paper(f"{name}.pdf") for name in names])
    for each, licence in zip(papers, (ARXIV, ARXIV, CC_BY), strict=False):
        found = {"paper_id": each.sha256, "licence": licence, "doi": "10.1/x", "title": "A title"}
        Catalogue(home).add(PaperRecord(source="arxiv", source_id=each.source, **found))
    settings = f"""
        [release.papers]
        "*" = "own"
        "/private/th??rs*" = "closed"
        "draft [1]*" = "cc-by-nc-4.0"
        "thèse.pdf" = {{licence = "CC BY-SA 4.0", authors = ["The lab"]}}
        {papers[1].sha256[:12]} = "own"
        "misspelt.pdf" = "cc0"
    """
    release = cut(home, settings)
    rows = {row["figure_id"]: row for row in rows_in(release.folder)}
    assert [(rows[name]["licence"], rows[name]["withheld"]) for name in names] == [
        ("closed", True),  # no pattern frees a harvested paper
        ("own", False),
        ("cc-by-4.0", False),
        ("cc-by-nc-4.0", True),
        ("cc-by-sa-4.0", False),
        ("closed", True),
    ]
    assert rows["arxiv"]["paper_url"] == "https://doi.org/10.1/x"
    assert "| The lab |" in (release.folder / "PAPERS.md").read_text("utf-8")
    assert release.contents.notes == ["release.papers: 'misspelt.pdf' fits no paper of this home."]
    assert set(cut(home, f"[release]\nallowed = ['cc-by-nc']{settings}").contents.pictures) == {
        "draft [1]"
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("papers = {'same.pdf' = 'own'}", "names several papers; give their ids"),
        ("papers = {'a.pdf' = 'open access'}", "should be a licence such as"),
        ("allowed = ['closed']", "a closed paper is never released"),
        ("allowed = ['unknown']", "should be a licence such as"),
    ],
)
def test_a_doubtful_statement_is_refused(home, settings, message):
    if "same" in settings:
        hold(home, [paper("same.pdf", diagram("one")), paper("same.pdf", diagram("two"))])
    with pytest.raises(UsageError, match=message):
        cut(home, f"[release]\n{settings}")
    assert not (home.path / "releases").exists()
