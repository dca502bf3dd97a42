// One figure's nodes and claims, and what each of them lights up when it is picked.

class Graph {
  constructor(figure) {
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    this.figure = figure;
    this.nodes = byId(figure.nodes);
    this.entities = byId(figure.entities);
    this.relations = byId(figure.relations);
    this.links = figure.nodes.flatMap((node) =>
      node.links.map((link) => ({ ...link, connector: node.id })),
    );
  }

  children(id) {
    return this.figure.nodes.filter((node) => node.parent === id);
  }

  layer(node) {
    if (node.type === "Branch") return "modules";
    if (node.type === "Connector") return "links";
    return node.shape || this.linksAt(node.id).length ? "units" : "text";
  }

  linksAt(id) {
    return this.links.filter((link) => [link.connector, link.source, link.target].includes(id));
  }

  name(node) {
    const [link] = node.links;
    if (!link)
      return (
        node.text ||
        (node.parent === null
          ? nodeKind(node)
          : `Unlabelled ${NODE_KINDS[node.type].toLowerCase()}`)
      );
    const names = (end) =>
      [...new Set(node.links.map((each) => this.name(this.nodes.get(each[end]))))].join(", ");
    const isTwoHeaded =
      node.links.length === 2 &&
      node.links[1].source === link.target &&
      node.links[1].target === link.source;
    if (isTwoHeaded)
      return [link.source, link.target].map((id) => this.name(this.nodes.get(id))).join(" ↔ ");
    return `${names("source")} ${link.directed ? "→" : "—"} ${names("target")}`;
  }

  // The drawn route where it is known, else a straight line between the two boxes' borders.
  route(link) {
    if (link.path.length > 1) return link.path;
    const [from, to] = [link.source, link.target].map((id) => this.nodes.get(id).box);
    return [borderTowards(from, to), borderTowards(to, from)];
  }

  ends(relation) {
    return [this.entities.get(relation.head), this.entities.get(relation.tail)];
  }

  // A pick is "relation:ID", "entity:ID" or "node:ID". It resolves to the regions and links to
  // light and the spans to mark, each with its role: head, tail or support.
  resolve(pick) {
    const [, kind, id] = pick?.match(/^(\w+):(.*)$/s) ?? [];
    const items = new Map([
      ["relation", this.relations],
      ["entity", this.entities],
      ["node", this.nodes],
    ]);
    const item = items.get(kind)?.get(id);
    if (!item) return null;
    const lights = {
      relation: this.relationLights,
      entity: this.entityLights,
      node: this.nodeLights,
    };
    return { pick, kind, item, ...lights[kind].call(this, item) };
  }

  relationLights(relation) {
    const [head, tail] = this.ends(relation);
    const spans = [
      { ...head.evidence, role: "head" },
      { ...tail.evidence, role: "tail" },
      ...relation.evidence.map((evidence) => ({ ...evidence, role: "support" })),
    ];
    const joins = ({ source, target }) =>
      (source === head.node && target === tail.node) ||
      (source === tail.node && target === head.node);
    const direct = this.links.filter(joins);
    // Of a fork that is cited, only the branch between the two entities lights up.
    const isCited = ({ connector }) =>
      spans.some((span) => span.node_id === connector) &&
      !direct.some((link) => link.connector === connector);
    const regions = new Map([
      ...relation.evidence.map((evidence) => [evidence.node_id, { role: "support" }]),
      [tail.node, { role: "tail", label: tail.type }],
      [head.node, { role: "head", label: head.type }],
    ]);
    return { regions, links: [...direct, ...this.links.filter(isCited)], spans };
  }

  entityLights(entity) {
    const regions = new Map([[entity.node, { role: "head", label: entity.type }]]);
    return { regions, links: [], spans: [{ ...entity.evidence, role: "head" }] };
  }

  nodeLights(node) {
    const regions = new Map([[node.id, { role: "head" }]]);
    for (const end of node.links.flatMap((link) => [link.source, link.target])) {
      regions.set(end, { role: "support" });
    }
    const spans = this.entitiesOn(node).map((entity) => ({ ...entity.evidence, role: "head" }));
    return { regions, links: this.linksAt(node.id), spans };
  }

  entitiesOn(node) {
    return this.figure.entities.filter((entity) => entity.node === node.id);
  }

  relationsOn(node) {
    return this.figure.relations.filter(
      (relation) =>
        this.ends(relation).some((entity) => entity.node === node.id) ||
        relation.evidence.some((evidence) => evidence.node_id === node.id),
    );
  }

  // The snippet that a span is part of, or undefined where it is in the figure itself.
  snippetOf(span) {
    return span.source === "snippet"
      ? this.nodes.get(span.node_id).snippets[span.snippet]
      : undefined;
  }

  textOf(span) {
    const node = this.nodes.get(span.node_id);
    return this.snippetOf(span)?.text ?? (span.source === "ocr" ? node.text : node.description);
  }
}

function borderTowards([left, top, right, bottom], other) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [dx, dy] = [(other[0] + other[2]) / 2 - x, (other[1] + other[3]) / 2 - y];
  const reach = Math.max(
    (2 * Math.abs(dx)) / (right - left || 1),
    (2 * Math.abs(dy)) / (bottom - top || 1),
    1,
  );
  return [x + dx / reach, y + dy / reach];
}

// A span as a range for `marked`, in a text where its own source starts at `shift`.
function spanRange(span, shift = 0) {
  const start = span.char_offset + shift;
  return [start, start + codePoints(span.span), span.role];
}
