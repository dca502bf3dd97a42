// The tabs beside the picture: relations, entities and the layout tree.

const LISTS = [
  { kind: "relation", title: "Relations", items: "relations", rows: relationRows },
  { kind: "entity", title: "Entities", items: "entities", rows: entityRows },
  { kind: "node", title: "Tree", items: "nodes", rows: (graph) => treeRows(graph, null) },
];

function createClaimLists(graph, onPick) {
  const list = html("div.rows", { role: "tabpanel", keydown: moveAlongRows });
  list.addEventListener("click", ({ target }) => {
    const row = target.closest(".row");
    if (row) onPick(row.value);
  });
  const tabs = LISTS.map((choice) => {
    const count = html("span.count", {}, number(graph.figure[choice.items].length));
    return html(
      "button",
      { type: "button", role: "tab", click: () => open(choice) },
      choice.title,
      count,
    );
  });
  let opened = null;
  let picked = null;

  function open(choice) {
    if (choice !== opened) {
      opened = choice;
      tabs.forEach((tab, at) => (tab.ariaSelected = LISTS[at] === choice));
      const rows = choice.rows(graph);
      list.ariaLabel = choice.title;
      fill(
        list,
        rows.length ? html("ul", {}, rows) : html("p.hint", {}, `No ${choice.items} were found.`),
      );
      list.scrollTop = 0;
    }
    const rows = [...list.querySelectorAll(".row")];
    const current = rows.find((row) => row.value === picked);
    for (const row of rows) {
      row.ariaPressed = row === current;
      row.tabIndex = row === (current ?? rows[0]) ? 0 : -1; // one Tab stop; arrows do the rest
    }
    if (current) keepInView(current, list);
  }

  function show(lights) {
    picked = lights?.pick;
    const firstFilled = LISTS.find(({ items }) => graph.figure[items].length);
    open(LISTS.find(({ kind }) => kind === lights?.kind) ?? opened ?? firstFilled);
  }
  const keys = [
    keyHint("Step", "↑", "↓"),
    keyHint("Clear", "Esc"),
    keyHint("Other figures", "[", "]"),
  ];
  const parts = [html("div.tabs", { role: "tablist" }, tabs), list, html("p.keys.note", {}, keys)];
  return { element: html("aside.claims.panel", { "aria-label": "Claims" }, parts), show };
}

const keyHint = (action, ...keys) =>
  html(
    "span",
    {},
    keys.map((key) => html("kbd", {}, key)),
    ` ${action}`,
  );
const row = (pick, ...parts) => html("button.row", { type: "button", value: pick }, parts);

function relationRows(graph) {
  return graph.figure.relations.map((relation) => {
    return html(
      "li",
      {},
      row(
        `relation:${relation.id}`,
        html("span.triple", {}, triple(graph, relation)),
        score(relation.confidence),
      ),
    );
  });
}

function entityRows(graph) {
  return graph.figure.entities.map((entity) => {
    const snippet = graph.snippetOf(entity.evidence);
    const origin = snippet && html("span.note", {}, ` from the ${snippet.origin}`);
    const words = html("span.words", {}, mention(entity, "head"), origin);
    return html(
      "li",
      {},
      row(`entity:${entity.id}`, words, tag(entity.type), score(entity.confidence)),
    );
  });
}

function treeRows(graph, parent) {
  return graph.children(parent).map((node) => {
    const swatch = html("span.swatch", { "data-layer": graph.layer(node) });
    const label = node.links.length && node.text && html("span.note", {}, ` ${node.text}`);
    const words = html("span.words", {}, graph.name(node), label);
    const kind = node.text && !node.links.length && html("span.note", {}, nodeKind(node));
    const inside = treeRows(graph, node.id);
    return html(
      "li.node",
      {},
      row(`node:${node.id}`, swatch, words, kind),
      inside.length && html("ul", {}, inside),
    );
  });
}

function moveAlongRows(event) {
  const rows = [...event.currentTarget.querySelectorAll(".row")];
  const at = rows.indexOf(event.target);
  const next =
    rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  next.click();
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function keepInView(element, scroller) {
  const [inner, outer] = [element, scroller].map((each) => each.getBoundingClientRect());
  scroller.scrollTop +=
    Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}
