"""One styled diagram from a seed: its PDF, its bitmap and its ground truth."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pypdfium2 as pdfium
from shapely import LineString, box

from figtrace.diagram import Box, Diagram, Link, NodeType, Region, build_hierarchy
from figtrace.documents.pixels import Picture, resized
from figtrace.flowcharts.styled import wording
from figtrace.flowcharts.styled.engine_layout import lay_out_with_graphviz
from figtrace.flowcharts.styled.grid_layout import lay_out_on_grid
from figtrace.flowcharts.styled.layer_layout import lay_out_in_layers
from figtrace.flowcharts.styled.painting import paint
from figtrace.flowcharts.styled.scene import Pen, Scene, Text
from figtrace.flowcharts.styled.theme import Theme


@dataclass(frozen=True)
class StyledDiagram:
    scene: Scene
    pdf: bytes
    seed: int

    def bitmap(self, scale: float, worn: bool = True) -> Picture:
        """`scale` pixels a point. Worn, it may have been saved small, as a JPEG, or scanned."""
        rng = Random(f"wear {self.seed}")
        saved_at = scale * (rng.choice([1, 1, 1, 1.7, 1.7, 0.8, 0.65]) if worn else 1)
        with pdfium.PdfDocument(self.pdf) as document:
            jagged = worn and rng.random() < 0.06
            bitmap = document[0].render(saved_at, rev_byteorder=True, no_smoothpath=jagged)
            picture = np.array(bitmap.to_numpy()[..., :3])
        if worn and rng.random() < 0.25:
            _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(25, 90)])
            picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        picture = resized(picture, scale / saved_at)
        return _scanned(picture, rng) if worn and rng.random() < 0.05 else picture

    def truth(self, width: int, height: int) -> Diagram:
        """The diagram in the pixels of a picture of this size."""
        frame = self.scene.frame
        regions = [
            region.model_copy(
                update={
                    "box": region.box.moved(-frame.left, -frame.top).scaled(width / frame.width)
                }
            )
            for region in _regions(self.scene)
        ]
        return Diagram(width=width, height=height, nodes=build_hierarchy(regions, width, height))


def styled_diagram(seed: int, chinese_font: Path | None = None) -> StyledDiagram:
    """With a TrueType font that has Chinese characters, a fifth of the diagrams are Chinese."""
    rng = Random(seed)
    wording.latin_fonts()
    theme = Theme(rng, wording.register_font(chinese_font) if chinese_font else None)
    scene = rng.choices([lay_out_on_grid, lay_out_with_graphviz, lay_out_in_layers], [7, 3, 2.5])[
        0
    ](theme)
    scene.gradient, scene.margin = theme.chance(0.12), rng.choice([0.5, 2, 8, 20])
    if theme.chance(0.15):
        scene.shadow = rng.choice([0, 2, 4, -3]), rng.choice([2, 3, 5])
    _add_distractions(scene, theme)
    return StyledDiagram(scene, paint(scene, rng), seed)


def _add_distractions(scene: Scene, theme: Theme) -> None:
    """Remarks, ellipses and dividers, which a reader must not take for units or connectors."""
    rng, room = theme.rng, Box.around(unit.box for unit in scene.units).grown(12)
    drawn = [LineString(connector.route) for connector in scene.connectors]
    drawn += [unit.body for unit in scene.units] + [m.body.exterior for m in scene.modules]
    for _ in range(rng.choice([0, 3, 10])):
        remark = [theme.phrase(3) for _ in range(rng.randint(1, 3))]
        lines = rng.choice([remark, remark, ["..."], ["(a)"], [wording.symbol(rng)]])
        note = theme.text(lines, scene.paper, rng.choice([0.8, 1, 1, 1.3, 1.8]))
        note.centre = rng.uniform(room.left, room.right), rng.uniform(room.top, room.bottom)
        note.turned = theme.chance(0.15)
        taken = [*drawn, *(box(*text.box) for text in scene.texts)]
        if not any(other.dwithin(box(*note.box), 12) for other in taken):
            scene.notes.append(note)
    y = rng.uniform(room.top, room.bottom)
    rule = LineString([(room.left, y), (room.right, y)])
    if theme.chance(0.1) and not any(unit.body.dwithin(rule, 8) for unit in scene.units):
        scene.rules.append((np.array(rule.coords), Pen(theme.ink, 1, theme.dash(1))))


def _scanned(picture: Picture, rng: Random) -> Picture:
    noise = np.random.default_rng(rng.getrandbits(32))
    blurred = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.9))
    shade = cv2.resize(noise.uniform(0.78, 1, (3, 3)), picture.shape[1::-1])[..., None]
    grain = noise.normal(0, rng.uniform(1, 7), (*picture.shape[:2], 1))
    return np.asarray((blurred * shade + grain).clip(0, 255), dtype=np.uint8)


def _regions(scene: Scene) -> list[Region]:
    def plain(text: Text | None) -> str:
        return text.plain if text else ""

    ids = {part: f"r{index}" for index, part in enumerate([*scene.units, *scene.modules])}
    types: dict[str, NodeType] = {"icon": "Icon", "photo": "Image"}
    regions = [
        Region(
            id=ids[unit],
            type=types.get(unit.shape, "TextBlock" if unit.text else "Icon"),
            box=Box(*unit.body.bounds),
            text=plain(unit.text),
            shape=None if unit.shape == "text" else unit.shape,
        )
        for unit in scene.units
    ]
    regions += [
        Region(id=ids[m], type="Branch", box=m.box, text=plain(m.title)) for m in scene.modules
    ]
    for index, connector in enumerate(scene.connectors):
        ends, label = (ids[connector.source], ids[connector.target]), plain(connector.label)
        links = tuple(
            Link(source=source, target=target, directed=connector.heads > 0, label=label)
            for source, target in [ends, ends[::-1]][: max(1, connector.heads)]
        )
        route = Box.of_points(connector.route)
        regions.append(Region(id=f"c{index}", type="Connector", box=route, text=label, links=links))
    return regions
