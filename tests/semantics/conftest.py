import pytest

from figtrace.diagram import Box, Diagram, FigureContext, Link, Node, Snippet
from figtrace.semantics import attach_evidence, build_scene_graph
from figtrace.settings.semantics import SemanticsSettings

FRAME = Box(0, 0, 900, 900)


def sketch(units, links=(), modules=None):
    """A diagram from texts. A unit is a text or Node fields; `modules` gives each title's members.

    A link is (source, target) or (source, target, Link fields), by the units' ids, which default
    to their texts.
    """
    modules = modules or {}
    parents = {member: title for title, members in modules.items() for member in members}
    nodes = [Node(id="root", type="Branch", parent=None, box=FRAME)]
    for title in modules:
        text = "" if title.startswith("untitled") else title
        parent = parents.get(title, "root")
        nodes.append(Node(id=title, type="Branch", parent=parent, box=FRAME, text=text))
    for number, unit in enumerate(units):
        fields = {"text": unit} if isinstance(unit, str) else unit
        name = fields.get("id") or fields["text"]
        box = Box(10, 10, 60, 40).moved(70 * (number % 12), 0)
        plain = {"id": name, "type": "TextBlock", "shape": "rectangle", "box": box}
        nodes.append(Node(**plain | fields, parent=parents.get(name, "root")))
    for number, (source, target, *more) in enumerate(links):
        link = Link(source=source, target=target, **(more[0] if more else {}))
        drawn = {"box": FRAME, "text": link.label, "links": (link,)}
        nodes.append(Node(id=f"c{number}", type="Connector", parent="root", **drawn))
    return Diagram(width=900, height=900, nodes=nodes)


class Reading:
    """A sketch read beside a one-page paper, whose paragraphs with "Figure 1" or "图1" cite it."""

    def __init__(self, units, links=(), modules=None, *, caption="", body=(), **settings):
        self.page = "\n".join([caption, *body])
        paragraphs = [
            Snippet(text=text, origin="body", page=1, offset=self.page.index(text)) for text in body
        ]
        context = FigureContext(
            caption=[Snippet(text=caption, origin="caption", page=1, offset=0)] if caption else [],
            citations=[p for p in paragraphs if "Figure 1" in p.text or "图1" in p.text],
            paragraphs=paragraphs,
        )
        chosen = SemanticsSettings(**settings)
        evidenced = attach_evidence(sketch(units, links, modules), context, chosen)
        self.diagram = build_scene_graph(evidenced, chosen)
        self.nodes = {node.id: node for node in self.diagram.nodes}
        self.types = {entity.mention: entity.type for entity in self.diagram.entities}
        said = {entity.id: entity.mention for entity in self.diagram.entities}
        self.relations = {(said[r.head], r.label, said[r.tail]): r for r in self.diagram.relations}
        self.triples = set(self.relations)

    def snippets(self, node_id):
        return [snippet.text for snippet in self.nodes[node_id].snippets]


@pytest.fixture(scope="session")
def read():
    return Reading
