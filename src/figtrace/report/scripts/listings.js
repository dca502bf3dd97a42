// The table of papers, and the tables of what went wrong.

function papersView({ options }) {
  const holder = html("div", {});
  const cells = (paper) => [
    paper.figures.length
      ? html("a", { href: paperAddress(paper) }, paper.source)
      : [paper.source, html("p.note", {}, reasonOf(paper))],
    paper.pages,
    paper.figures.length,
    paper.figures.filter(isReadDiagram).length,
  ];
  function show(query) {
    const wanted = fold(query.trim());
    const found = papers.filter((paper) => fold(paper.source).includes(wanted));
    const nothing = emptyState("No paper matches", "Papers are found by their file name.");
    fill(
      holder,
      found.length ? table(["Paper", "Pages", "Figures", "Diagrams"], found, cells) : nothing,
    );
  }
  const box = searchBox("Find a paper", options.q, (q) => {
    remember({ q });
    show(q);
  });
  show(options.q ?? "");
  return [
    heading("Papers", `${counted(papers.length, "paper")}, and what each gave.`),
    html("div.filters", {}, box),
    holder,
  ];
}

const problemCount = catalogue.failures.length + barrenPapers.length + unreadDiagrams.length;

function problemsView() {
  const group = (title, items, columns, cells) =>
    items.length &&
    html(
      "section.block",
      {},
      html("h2", {}, title, html("span.count", {}, number(items.length))),
      table(columns, items, cells),
    );
  return [
    heading("Problems", "Every input and diagram that gave no graph, and why."),
    !problemCount && emptyState("None", "Every input gave figures, and every diagram was read."),
    group(
      "Files that could not be parsed",
      catalogue.failures,
      ["File", "Cause", "Details"],
      ({ source, cause, message }) => [source, tag(cause, "warning"), message],
    ),
    group("Papers with no figures", barrenPapers, ["Paper", "Why"], (paper) => [
      paper.source,
      reasonOf(paper),
    ]),
    group("Diagrams that were not read", unreadDiagrams, ["Figure", "Status", "Why"], unreadCells),
  ];
}

function unreadCells(figure) {
  const link = html("a", { href: figureAddress(figure) }, figure.paper.source);
  const why = html("span", {});
  loadFigure(figure)
    .then((details) => {
      link.append(`, ${figureName(details)}`);
      fill(why, reasonOf(details));
    })
    .catch((error) => fill(why, error.message));
  return [link, tag(figure.status, "warning"), why];
}
