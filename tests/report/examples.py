"""Small documents, built by hand, for the tests of the report and the exports."""

from io import BytesIO

from PIL import Image, ImageDraw

from figtrace.diagram import (
    Document,
    Entity,
    Evidence,
    Figure,
    Link,
    Node,
    Quality,
    Relation,
    Snippet,
)

# The two letters before "reader" take two UTF-16 units each, and one code point.
SENTENCE = "For each 𝑥 and 𝑦, the reader feeds the parser."
PARAGRAPH = f"Figure 2 shows the stages. {SENTENCE} Nothing else is kept."

AWKWARD_LABELS = [
    'say "hi"',
    "it's",
    "back\\slash\\",
    "\\N \\G \\l",
    "a < b > c & d &amp; &#65;",
    "<b>bold</b>",
    "<img src=x onerror=\"document.title='run'\">",
    "</script><!--<script>",
    "]]> {x} [y] (z) | --> ; %% #35;",
    "end",
    "direction TB",
    "`**stars**` _x_ $$y$$ fa:fa-car",
    "1. first",
    "{{ 7 * 7 }}",
    "x'); DROP TABLE nodes; --",
    "=SUM(A1:A9)",
    'a" -> "b"; } digraph {',
    "../../up.png",
    "two\nlines",
    "数据预处理（一）",
]


def node(name, kind, box, text="", parent="n0", **more):
    return Node(id=name, type=kind, box=box, text=text, parent=parent, **more)


def unit(name, box, text, shape="rectangle", **more):
    return node(name, "TextBlock", box, text, shape=shape, text_origin="pdf", **more)


def connector(name, *links, **more):
    return node(name, "Connector", (0, 0, 800, 400), links=links, **more)


def entity(name, host, kind="Method"):
    evidence = Evidence(source="ocr", node_id=host.id, span=host.text, char_offset=0)
    return Entity(id=name, node=host.id, mention=host.text, type=kind, evidence=evidence)


def figure(name, **fields):
    plain = {"status": "read", "page": 3, "number": "2", "kind": "diagram", "box": (0, 0, 200, 100)}
    return Figure(id=name, width=800, height=400, **plain | fields)


def document(source, *figures, **fields):
    sha256 = source.encode().hex().ljust(64, "0")[:64]
    plain = {"sha256": sha256, "reader": "local 1", "pages": 4}
    return Document(source=source, figures=figures, **plain | fields)


def pipeline(name="pipeline", labels=("Page reader", "Parser")):
    """Two nested modules, and one of each kind of link."""
    offset = 100 + PARAGRAPH.index(SENTENCE)
    snippet = Snippet(text=SENTENCE, origin="body", page=4, offset=offset)
    first = unit("n2", (40, 80, 180, 140), labels[0], parent="n1", snippets=[snippet])
    second = unit("n4", (280, 220, 420, 280), labels[1], "diamond", parent="n3", colour="#102040")
    store = unit(
        "n5", (600, 80, 760, 140), "Archive", "cylinder", description="cylinder, top right"
    )
    route = [(110, 140), (110, 250), (280, 250)]
    nodes = [
        node("n0", "Branch", (0, 0, 800, 400), parent=None),
        node("n1", "Branch", (20, 20, 480, 340), "Front end", style="dashed"),
        first,
        node("n3", "Branch", (240, 170, 460, 320), "Core", parent="n1"),
        second,
        store,
        unit("n6", (600, 260, 760, 320), "Viewer", "ellipse"),
        unit("n7", (600, 360, 760, 390), "Not to scale", None),
        connector("n8", Link(source="n2", target="n4", label="tokens", path=route)),
        connector("n9", Link(source="n5", target="n6"), Link(source="n6", target="n5")),
        connector("n10", Link(source="n4", target="n6", directed=False), style="dashed"),
        connector("n11", Link(source="n5", target="n1")),
    ]
    feeds = Evidence(
        source="snippet", snippet=0, node_id="n2", span="feeds", char_offset=SENTENCE.index("feeds")
    )
    drawn = Evidence(source="description", node_id="n5", span="cylinder", char_offset=0)
    return figure(
        name,
        caption="Figure 2: The naïve pipeline, from pages to an archive.",
        genre="process",
        kind_reason="boxes joined by arrows",
        quality=Quality(resolution=0.9, boundaries=0.8, order=0.7, context=0.6),
        citations=[Snippet(text=PARAGRAPH, origin="body", page=4, offset=100)],
        nodes=nodes,
        entities=[entity("e1", first, "Tool"), entity("e2", second), entity("e3", store, "Data")],
        relations=[
            Relation(
                id="r1",
                head="e1",
                label="Precede",
                tail="e2",
                node="n1",
                confidence=0.85,
                evidence=[feeds],
            ),
            Relation(id="r2", head="e2", label="Produce", tail="e3", node="n0", evidence=[drawn]),
        ],
    )


def labelled_everywhere(text):
    """A figure with the text as its caption, a module's title, a unit, a link and a mention."""
    inner = unit("n2", (40, 80, 180, 140), text, parent="n1")
    nodes = [
        node("n0", "Branch", (0, 0, 800, 400), parent=None),
        node("n1", "Branch", (20, 20, 480, 340), text),
        inner,
        unit("n3", (600, 80, 760, 140), "plain"),
        connector("n4", Link(source="n2", target="n3", label=text)),
    ]
    entities = [entity("e1", inner)] if text.strip() else []
    return figure("labelled", caption=text, kind_reason=text, nodes=nodes, entities=entities)


def png(diagram):
    image = Image.new("RGB", (diagram.width, diagram.height), "white")
    for each in diagram.units:
        ImageDraw.Draw(image).rectangle(each.box, fill="#dde6f5", outline="black")
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()
