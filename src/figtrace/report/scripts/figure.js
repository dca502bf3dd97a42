// The page of one figure.

async function figureView({ name, options }) {
  const listed = figures.find(({ id }) => id === name);
  if (!listed) return notFound("This report has no such figure.");
  const figure = await loadFigure(listed);
  const graph = new Graph(figure);
  const stage = createStage(graph, pick);
  const passages = createPassages(graph);
  const lists = figure.nodes.length && createClaimLists(graph, pick);
  const evidence = html("section.evidence.panel", {
    "aria-label": "Evidence",
    "aria-live": "polite",
  });

  function show(lights) {
    for (const part of [stage, passages, lists]) if (part) part.show(lights);
    fill(evidence, evidenceFor(graph, lights, pick));
  }

  function pick(choice) {
    const hadFocus = evidence.contains(document.activeElement);
    remember({ pick: choice });
    show(graph.resolve(choice));
    if (hadFocus) lists.element.querySelector(".row[tabindex='0']")?.focus({ preventScroll: true });
    if (choice) stage.element.scrollIntoView({ block: "nearest" });
  }

  // Scrolling to the picked row needs the view to be on the page.
  show(graph.resolve(options.pick));
  requestAnimationFrame(() => lists && lists.show(graph.resolve(currentRoute().options.pick)));
  const outcome =
    figure.status !== "read" &&
    html(
      "p.notice",
      { "data-status": figure.status },
      html("strong", {}, `${nameOf(figure.status)}. `),
      reasonOf(figure),
    );
  const workspace = html(
    "div.workspace",
    { clear: () => pick(null) },
    stage.element,
    lists && [evidence, lists.element],
  );
  return [
    figureHeading(figure, listed),
    outcome,
    workspace,
    html("div.context", {}, passages.element, screeningPanel(figure)),
  ];
}

function figureHeading(figure, listed) {
  const sequence = lastGallery.results.includes(listed) ? lastGallery.results : diagramsFirst;
  const at = sequence.indexOf(listed);
  const step = (label, rel, to) =>
    html(
      "a.button",
      { rel, href: to && figureAddress(to), "aria-disabled": !to, "aria-label": label },
      rel === "prev" ? "←" : "→",
    );
  const trail = [
    html("a", { href: lastGallery.address }, "Figures"),
    html("a", { href: paperAddress(listed.paper) }, listed.paper.source),
    html("span", {}, `page ${figure.page}`),
  ];
  const tags = [figure.kind, figure.genre, figure.language]
    .filter(Boolean)
    .map((value) => tag(nameOf(value)));
  return html(
    "div.figure-head",
    {},
    html("nav.trail", { "aria-label": "Breadcrumb" }, trail),
    html(
      "div.figure-title",
      {},
      html("h1", {}, figureName(figure)),
      html("p", { lang: figure.language }, captionBody(figure)),
    ),
    html("div.figure-tags", {}, tags),
    html(
      "nav.steps",
      { "aria-label": "Other figures" },
      html("span.note", {}, `${number(at + 1)} of ${number(sequence.length)}`),
      step("Previous figure", "prev", sequence[at - 1]),
      step("Next figure", "next", sequence[at + 1]),
    ),
  );
}
