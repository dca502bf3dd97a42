import pytest

from figtrace.diagram import Document, Entity, Evidence, Figure, Link, Node, Relation, Snippet
from figtrace.store.home import Home
from figtrace.store.manifest import editing_manifest
from figtrace.store.rows import rows_of
from figtrace.store.table_shards import write_table_shard

PAGE = "𝒳 前言。The Cutter feeds the 压机."


@pytest.fixture
def document():
    """A module with two units and an arrow. The astral letter tests offsets in code points."""
    said = Snippet(text=PAGE[5:], origin="body", page=1, offset=5)
    arrow = Link(source="n2", target="n3", label="it's", path=((40, 30), (60, 30)))
    nodes = (
        Node(id="n0", type="Branch", parent=None, box=(0, 0, 200, 100)),
        Node(id="n1", type="Branch", parent="n0", box=(5, 5, 100, 60), text="Line"),
        Node(id="n2", type="TextBlock", parent="n1", box=(10, 20, 40, 40), text="𝒳 Cutter"),
        Node(id="n3", type="Icon", parent="n1", box=(60, 20, 90, 40), text="压机", snippets=[said]),
        Node(id="n4", type="Connector", parent="n1", box=(40, 28, 60, 32), links=[arrow]),
        Node(id="n5", type="TextBlock", parent="n0", box=(120, 20, 180, 40), text="feeds"),
    )
    spans = {
        "e1": Evidence(source="ocr", node_id="n2", span="Cutter", char_offset=2),
        "e2": Evidence(source="ocr", node_id="n3", span="压机", char_offset=0),
    }
    entities = [
        Entity(id=name, node=span.node_id, mention=span.span, type="Tool", evidence=span)
        for name, span in spans.items()
    ]
    feeds = Evidence(source="snippet", snippet=0, node_id="n3", span="feeds", char_offset=11)
    relation = Relation(id="r1", head="e1", label="Precede", tail="e2", node="n1", evidence=[feeds])
    figure = Figure(
        id="f",
        status="read",
        page=1,
        number="1",
        kind="diagram",
        box=(100, 300, 200, 350),
        width=200,
        height=100,
        citations=[said],
        nodes=nodes,
        entities=entities,
        relations=[relation],
    )
    return Document(source="a.pdf", sha256="a" * 64, reader="local 1", pages=1, figures=[figure])


@pytest.fixture
def rows(document):
    rows = rows_of(document)
    rows["figures"][0] |= {"picture": "f.png", "turn": 0}
    rows["pages"] = [{"paper_id": document.sha256, "page": 1, "origin": "pdf", "text": PAGE}]
    return rows


@pytest.fixture
def home(tmp_path):
    """Its name would be a pattern, a partition and the end of a string to careless SQL."""
    return Home.create(tmp_path / "it's [a] page=7 家")


@pytest.fixture
def store(home):
    def make_current(rows, name="first"):
        write_table_shard(home.store / name, rows)
        with editing_manifest(home) as manifest:
            manifest.tables["tables"] = [name]

    return make_current
