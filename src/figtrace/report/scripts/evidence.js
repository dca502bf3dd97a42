// The evidence behind whatever is picked: each source text, whole, with its spans marked.

function evidenceFor(graph, lights, onPick) {
  if (!lights) {
    const hint =
      "Pick a relation, an entity or any part of the picture to see the words behind it.";
    return emptyState("Follow a claim to its evidence", hint);
  }
  const { kind, item, spans } = lights;
  const parts = { relation: relationEvidence, entity: entityEvidence, node: nodeEvidence };
  const { statement, sources, related } = parts[kind](graph, item, spans);
  const chips = related.map(([pick, label]) => button(label, { click: () => onPick(pick) }));
  return [
    html(
      "div.evidence-head",
      {},
      html("h2.statement", {}, statement),
      score(item.confidence),
      button("Clear", { click: () => onPick(null), title: "Escape" }),
    ),
    html(
      "div.sources",
      {},
      sources.map((source) => quotation(graph, source, spans)),
    ),
    chips.length && html("div.related", {}, html("h3.label", {}, "Claims here"), chips),
  ];
}

function relationEvidence(graph, relation, spans) {
  // In the figure, what supports the relation stands between its two ends, as in the statement.
  const [first, last, ...support] = spans;
  const sources = [first, ...support.filter((span) => !isSameSource(graph, span, last)), last];
  const isFromPaper = (source) => source.source === "snippet";
  const paperFirst = distinctSources(graph, sources).sort(
    (a, b) => isFromPaper(b) - isFromPaper(a),
  );
  return { statement: triple(graph, relation), sources: paperFirst, related: [] };
}

function entityEvidence(graph, entity, spans) {
  const relations = graph.figure.relations.filter(({ head, tail }) =>
    [head, tail].includes(entity.id),
  );
  return {
    statement: [mention(entity, "head"), tag(entity.type)],
    sources: spans,
    related: relations.map((relation) => relationChip(graph, relation)),
  };
}

function nodeEvidence(graph, node) {
  const sources = [
    { source: "ocr" },
    { source: "description" },
    ...node.snippets.map((_, snippet) => ({ source: "snippet", snippet })),
  ].map((source) => ({ ...source, node_id: node.id }));
  return {
    statement: [
      html("span.mention", { "data-role": "head" }, graph.name(node)),
      tag(nodeKind(node)),
    ],
    sources: sources.filter((source) => graph.textOf(source)),
    related: [
      ...graph
        .entitiesOn(node)
        .map((entity) => [`entity:${entity.id}`, [entity.mention, tag(entity.type)]]),
      ...graph.relationsOn(node).map((relation) => relationChip(graph, relation)),
    ],
  };
}

const mention = (entity, role) => html("span.mention", { "data-role": role }, entity.mention);

function triple(graph, relation) {
  const [head, tail] = graph.ends(relation);
  return [
    mention(head, "head"),
    " ",
    html("span.predicate", {}, relation.label),
    " ",
    mention(tail, "tail"),
  ];
}

function relationChip(graph, relation) {
  const [head, tail] = graph.ends(relation);
  return [`relation:${relation.id}`, [head.mention, tag(relation.label), tail.mention]];
}

// Several nodes may hold the same sentence of the paper; it is quoted once.
function isSameSource(graph, a, b) {
  const key = (span) => JSON.stringify(graph.snippetOf(span) ?? [span.node_id, span.source]);
  return key(a) === key(b);
}

function distinctSources(graph, spans) {
  return spans.filter(
    (span, at) => spans.findIndex((other) => isSameSource(graph, span, other)) === at,
  );
}

function quotation(graph, source, spans) {
  const ranges = spans
    .filter((span) => isSameSource(graph, span, source))
    .map((span) => spanRange(span));
  const [what, where] = provenance(graph, source);
  return html(
    "figure.source",
    { "data-role": source.role, "data-source": source.source },
    html("figcaption", {}, html("span.label", {}, what), html("span.note", {}, where)),
    html("blockquote", { lang: graph.figure.language }, marked(graph.textOf(source), ranges)),
  );
}

function provenance(graph, source) {
  const snippet = graph.snippetOf(source);
  if (snippet)
    return [snippet.origin === "caption" ? "Caption" : "Body text", `page ${snippet.page}`];
  const page = `page ${graph.figure.page}`;
  if (source.source === "description") return ["As drawn", page];
  const node = graph.nodes.get(source.node_id);
  const what = { Branch: "Title", Connector: "Link label" }[node.type] ?? "Label";
  return [what, node.text_origin === "ocr" ? `${page}, by OCR` : page];
}
