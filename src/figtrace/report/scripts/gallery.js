// The front page: totals, search, filters and a page of cards.

const GALLERY_PAGE = 24;
const FILTERS = { genre: "Any genre", language: "Any language", status: "Any status" };

// A figure's page steps through these results, and leads back to them.
const lastGallery = { address: "#/", results: diagramsFirst };

async function galleryView({ options }) {
  const paper = papers.find(({ id }) => id === options.paper);
  const kinds = html("div.segments", { role: "group", "aria-label": "Kind" });
  const count = html("p.note", { role: "status" });
  const results = html("div", {});

  const kindButtons = [["", 0], ...tally(diagramsFirst, "kind")].map(([kind]) => {
    const label = [kind ? nameOf(kind) : "All", html("span.count", {})];
    return button(label, { value: kind, click: () => change({ kind }) });
  });
  fill(kinds, kindButtons);

  function record(changes) {
    options = { ...options, ...changes };
    lastGallery.address = address({ options });
    remember(options);
  }

  function change(changes) {
    record({ ...changes, page: null });
    refresh().catch((error) => fill(results, errorState(error)));
  }

  async function refresh() {
    const asked = options;
    const { terms, found } = await search(asked.q ?? "");
    if (asked !== options) return;
    const chosen = Object.keys(FILTERS).filter((name) => options[name]);
    const ofAnyKind = found.filter(
      (figure) =>
        (!paper || figure.paper === paper) &&
        chosen.every((name) => figure[name] === options[name]),
    );
    const counts = new Map([["", ofAnyKind.length], ...tally(ofAnyKind, "kind")]);
    for (const kindButton of kindButtons) {
      kindButton.ariaPressed = kindButton.value === (options.kind ?? "");
      fill(kindButton.lastChild, number(counts.get(kindButton.value) ?? 0));
    }
    lastGallery.results = ofAnyKind.filter(({ kind }) => !options.kind || kind === options.kind);
    fill(count, counted(lastGallery.results.length, "figure"));
    showPaged(results, lastGallery.results, {
      size: GALLERY_PAGE,
      page: options.page,
      onTurn: (page) => record({ page }),
      render: (shown) =>
        shown.length
          ? html(
              "ul.cards",
              {},
              shown.map((figure) => figureCard(figure, terms)),
            )
          : noMatches(),
    });
  }

  lastGallery.address = address({ options });
  if (!figures.length) return [galleryHeading(paper), noFigures()];
  await refresh();
  const box = searchBox("Search captions, labels and papers", options.q, (q) => change({ q }));
  box.addEventListener("focusin", () =>
    openSearchIndex().catch((error) => fill(results, errorState(error))),
  );
  const menus = Object.keys(FILTERS).map((name) => filterMenu(name, options[name], change));
  return [galleryHeading(paper), html("div.filters", {}, box, kinds, menus), count, results];
}

function filterMenu(name, chosen, onChange) {
  const values = tally(figures, name).map(([value]) => [value, nameOf(value)]);
  const choices = [["", FILTERS[name]], ...values].map(([value, label]) =>
    html("option", { value, selected: value === chosen ? "" : null }, label),
  );
  const change = ({ target }) => onChange({ [name]: target.value });
  return (
    values.length > 1 && html("select.button", { "aria-label": nameOf(name), change }, choices)
  );
}

function galleryHeading(chosenPaper) {
  if (chosenPaper) {
    return heading(chosenPaper.source, html("a", { href: "#/" }, "Show the figures of all papers"));
  }
  const title = papers.length === 1 ? papers[0].source : "Diagrams, read and traced";
  const lead =
    "Open a figure to follow each claim back to its box in the picture and its words in the paper.";
  return html("div.hero", {}, heading(title, lead), totals());
}

function noMatches() {
  const clear = () => {
    remember({});
    showRoute();
  };
  const action = button("Clear the search and filters", { click: clear });
  return emptyState("No figure matches", "Try fewer words, or a part of a word.", action);
}

function noFigures() {
  if (papers.length === 1) return emptyState("No figures", reasonOf(papers[0]));
  if (!papers.length && !catalogue.failures.length) {
    return emptyState("No papers yet", "Add some with: figtrace run FOLDER");
  }
  return emptyState(
    "No figures",
    "None of the inputs gave a figure.",
    html("a.button", { href: "#/problems" }, "See why"),
  );
}
