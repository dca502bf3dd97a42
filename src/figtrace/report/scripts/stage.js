// The picture, with the boxes and arrows drawn over it.

const LAYERS = ["modules", "units", "text", "links"];
const ZOOMS = [1, 2, 4];
const hiddenLayers = new Set(); // kept from one figure to the next

function createStage(graph, onPick) {
  const { figure } = graph;
  const drawn = figure.nodes.filter(
    (node) => !node.links.length && (node.parent !== null || node.type !== "Branch"),
  );
  const pickOn = (id) => (event) => {
    event.stopPropagation();
    onPick(`node:${id}`);
  };
  const tooltip = (id) => svg("title", {}, graph.name(graph.nodes.get(id)));

  // Small boxes go on top, so that each can be clicked.
  const regions = drawn
    .toSorted((a, b) => area(b.box) - area(a.box))
    .map((node) => {
      const attributes = {
        "data-node": node.id,
        "data-layer": graph.layer(node),
        click: pickOn(node.id),
      };
      return svg("rect.region", { ...rectangle(node.box), ...attributes }, tooltip(node.id));
    });
  const links = new Map(
    graph.links.map((link) => {
      const points = graph.route(link).join(" ");
      const line = svg("polyline.line", {
        points,
        "marker-end": link.directed ? "url(#arrowhead)" : null,
      });
      const attributes = {
        "data-node": link.connector,
        "data-layer": "links",
        click: pickOn(link.connector),
      };
      return [
        link,
        svg("g.link", attributes, tooltip(link.connector), svg("polyline.reach", { points }), line),
      ];
    }),
  );

  const frame = rectangle([0, 0, figure.width, figure.height]);
  const spotlights = svg("g", {});
  const overlay = svg(
    "svg.overlay",
    {
      viewBox: `0 0 ${figure.width} ${figure.height}`,
      "aria-hidden": true,
      click: () => onPick(null),
    },
    svg(
      "defs",
      {},
      arrowhead(),
      svg("mask", { id: "spotlights" }, svg("rect", { ...frame, fill: "white" }), spotlights),
    ),
    svg("rect.veil", { ...frame, mask: "url(#spotlights)" }),
    regions,
    [...links.values()],
  );
  const flags = html("div.flags", { "aria-hidden": true });
  const picture =
    figure.picture &&
    html("img", { src: figure.picture[0], alt: figure.caption || figureName(figure) });
  const canvas = html(
    "div.canvas",
    { style: `--width: ${figure.width}; --height: ${figure.height}` },
    picture,
    overlay,
    flags,
  );
  const viewport = html("div.viewport", {}, canvas);
  // Strokes keep their width on the screen, whatever the picture's size.
  new ResizeObserver(() =>
    canvas.style.setProperty("--pixel", `${figure.width / (canvas.clientWidth || 1)}px`),
  ).observe(canvas);

  const layers = LAYERS.filter((layer) => overlay.querySelector(`[data-layer=${layer}]`));
  const tools = html(
    "div.tools",
    {},
    html(
      "div.layers",
      { role: "group", "aria-label": "Layers" },
      layers.map((layer) => layerToggle(layer, canvas)),
    ),
    !picture && html("span.note", {}, "The picture is missing"),
    zoomButtons(canvas, () => centreOnLit(viewport)),
  );

  function show(lights) {
    const lit = drawn.filter((node) => lights?.regions.has(node.id));
    canvas.classList.toggle("picked", Boolean(lit.length || lights?.links.length));
    for (const region of regions) light(region, lights?.regions.get(region.dataset.node)?.role);
    for (const [link, element] of links) light(element, lights?.links.includes(link) && "support");
    fill(
      spotlights,
      lit.map((node) => svg("rect", rectangle(node.box))),
    );
    fill(
      flags,
      lit.map((node) => flag(node.box, lights.regions.get(node.id), figure)),
    );
    centreOnLit(viewport);
  }
  return {
    element: html("section.stage.panel", { "aria-label": "Picture" }, tools, viewport),
    show,
  };
}

const area = ([left, top, right, bottom]) => (right - left) * (bottom - top);
const rectangle = ([x, y, right, bottom]) => ({ x, y, width: right - x, height: bottom - y });

function light(element, role) {
  element.classList.toggle("lit", Boolean(role));
  element.dataset.role = role || "";
}

function arrowhead() {
  const size = { markerWidth: 4.5, markerHeight: 4.5, viewBox: "0 0 10 10", refX: 8, refY: 5 };
  return svg(
    "marker",
    { id: "arrowhead", orient: "auto", ...size },
    svg("path", { d: "M0 .5 10 5 0 9.5z" }),
  );
}

function flag([, top, right], { role, label }, { width, height }) {
  const style = `right: ${100 - (100 * right) / width}%; top: ${(100 * top) / height}%`;
  return label && html("span.flag", { "data-role": role, style }, label);
}

function layerToggle(layer, canvas) {
  const apply = () => {
    toggle.ariaPressed = !hiddenLayers.has(layer);
    canvas.dataset.hidden = [...hiddenLayers].join(" ");
  };
  const click = () => {
    if (!hiddenLayers.delete(layer)) hiddenLayers.add(layer);
    apply();
  };
  const toggle = button([html("span.swatch", {}), nameOf(layer)], { "data-layer": layer, click });
  apply();
  return toggle;
}

function zoomButtons(canvas, onZoom) {
  const buttons = ZOOMS.map((zoom) => {
    const click = ({ currentTarget }) => {
      canvas.style.setProperty("--zoom", zoom);
      for (const each of buttons) each.ariaPressed = each === currentTarget;
      onZoom();
    };
    return button(zoom === 1 ? "Fit" : `${zoom}×`, { "aria-pressed": zoom === 1, click });
  });
  return html("div.segments", { role: "group", "aria-label": "Zoom" }, buttons);
}

function centreOnLit(viewport) {
  const boxes = [...viewport.querySelectorAll(".lit")].map((element) =>
    element.getBoundingClientRect(),
  );
  if (!boxes.length) return;
  const view = viewport.getBoundingClientRect();
  const offset = (low, high) =>
    (Math.min(...boxes.map((box) => box[low])) +
      Math.max(...boxes.map((box) => box[high])) -
      view[low] -
      view[high]) /
    2;
  viewport.scrollBy(offset("left", "right"), offset("top", "bottom"));
}
