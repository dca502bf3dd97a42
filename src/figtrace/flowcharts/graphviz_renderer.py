"""The same layout painted by Graphviz's own renderer, with the chosen font."""

import atexit
import os
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

from pygraphviz import graphviz as gv

from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.fonts import bundled_fonts
from figtrace.flowcharts.layout import graphviz_graph, render
from figtrace.flowcharts.lettering import Lettering
from figtrace.flowcharts.sketch import Sketch

# Of a text's width. Hinting moves it by less; another font, or boxes for its glyphs, by more.
SAME_FONT = 0.06
PAD = 4  # Graphviz's margin round a picture, in points
TEXT_WIDTH = re.compile(rb"T \S+ \S+ \S+ (\S+) ")


def render_with_graphviz(sketch: Sketch, lettering: Lettering) -> bytes:
    """A PNG file. The labels' boxes are laid out first, then given their text."""
    with graphviz_graph(sketch, lettering) as (graph, nodes, edges):
        render(graph, b"dot", b"dot")  # leaves the positions on the graph
        for handle, edge in zip(edges, sketch.edges, strict=True):
            _set_text(handle, edge.label, lettering)
        # A node keeps its empty box, and so its exact outline; the text is laid over it.
        for index, (handle, node) in enumerate(zip(nodes, sketch.nodes, strict=True)):
            for size in (b"width", b"height"):  # taken as a minimum, it would grow a parallelogram
                gv.agsafeset(handle, size, b"", b"")
            text = gv.agnode(graph, b"text%d" % index, 1)
            gv.agsafeset(text, b"shape", b"plain", b"")
            gv.agsafeset(text, b"pos", gv.agget(handle, b"pos"), b"")
            _set_text(text, node.label, lettering)
        # Left alone, the second pass would move the drawing and measure the page afresh.
        _, _, width, height = map(float, gv.agget(graph, b"bb").split(b","))
        view = (width + 2 * PAD, height + 2 * PAD, width / 2, height / 2)
        gv.agsafeset(graph, b"viewport", b"%f,%f,1,%f,%f" % view, b"")
        gv.agsafeset(graph, b"notranslate", b"true", b"")
        return render(graph, b"nop2", b"png")


def lend_font(lettering: Lettering, sample: str) -> None:
    """Makes the font known to Graphviz, and checks on `sample` that Graphviz uses it."""
    before = os.environ.get("FONTCONFIG_FILE")
    os.environ["FONTCONFIG_FILE"] = str(_font_configuration(lettering.font))
    graph = gv.agraphnew(b"sample", False, False)
    try:
        # Graphviz reads the variable once in a process, on measuring its first text.
        _set_text(gv.agnode(graph, b"n", 1), sample, lettering)
        measured = TEXT_WIDTH.search(render(graph, b"dot", b"xdot"))
    finally:
        gv.agclose(graph)
        if before is None:
            del os.environ["FONTCONFIG_FILE"]
        else:
            os.environ["FONTCONFIG_FILE"] = before
    if not measured or abs(float(measured[1]) / lettering.points(sample) - 1) > SAME_FONT:
        raise FlowchartError(
            f"{lettering.font}: Graphviz's own renderer does not find the font "
            f"{lettering.family!r}. Install it on the system, use the renderer 'fast', or start a "
            "new process if this one has used Graphviz with other fonts"
        )


def _set_text(handle: object, label: str, lettering: Lettering) -> None:
    # Graphviz expands backslash escapes and HTML entities even in plain labels.
    literal = label.replace("\\", "\\\\").replace("&", "&amp;")
    gv.agsafeset(handle, b"label", literal.encode(), b"")
    gv.agsafeset(handle, b"fontname", lettering.family.encode(), b"")


@cache
def _font_configuration(font: Path) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="figtrace-fonts-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    shutil.copy(font, folder)
    places = "".join(f"<dir>{escape(str(place))}</dir>" for place in (folder, bundled_fonts()))
    cache_folder = f"<cachedir>{escape(str(folder / 'cache'))}</cachedir>"
    path = folder / "fonts.conf"
    path.write_text(f"<fontconfig>{places}{cache_folder}</fontconfig>", encoding="utf-8")
    return path
