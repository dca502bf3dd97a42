// A figure in the gallery. It appears at once, and fills when its paper's details arrive.

const MATCHES_SHOWN = 3;

function figureCard(figure, terms) {
  const card = html("a.card.panel", { href: figureAddress(figure), "aria-busy": true });
  loadFigure(figure)
    .then((details) => fill(card, thumbnail(details), cardBody(details, figure.paper, terms)))
    .catch((error) => fill(card, html("p.card-body.note", {}, `${error.message} Reload it.`)))
    .finally(() => card.removeAttribute("aria-busy"));
  return html("li", {}, card);
}

function thumbnail({ picture }) {
  if (!picture) return html("div.thumbnail", {}, html("span.note", {}, "No picture"));
  const [full, small] = picture;
  return html("div.thumbnail", {}, html("img", { loading: "lazy", alt: "", src: small ?? full }));
}

function cardBody(figure, paper, terms) {
  const caption = captionBody(figure) || figure.entities.map(({ mention }) => mention).join(" · ");
  const kind = isReadDiagram(figure)
    ? tag(nameOf(figure.genre ?? "diagram"), "accent")
    : tag(nameOf(figure.kind));
  return html(
    "div.card-body",
    {},
    html("div.card-title", {}, html("h2", {}, figureName(figure)), kind),
    html(
      "p.card-source",
      { title: paper.source },
      withTerms(paper.source, terms),
      ` · page ${figure.page}`,
    ),
    caption && html("p.card-caption", { lang: figure.language }, withTerms(caption, terms)),
    matchingLabels(figure, terms),
    html("p.card-foot", {}, outcome(figure)),
  );
}

// What the search found inside the picture, which the caption would not explain.
function matchingLabels(figure, terms) {
  const texts = new Set([
    ...figure.nodes.map((node) => node.text),
    ...figure.entities.map((e) => e.mention),
  ]);
  const found = [...texts].filter((text) => termRanges(text, terms).length).slice(0, MATCHES_SHOWN);
  return (
    found.length &&
    html(
      "p.card-matches",
      {},
      found.map((text) => tag(withTerms(text, terms))),
    )
  );
}

function outcome(figure) {
  if (figure.status !== "read") {
    return html(
      "span",
      { "data-status": figure.status },
      `${nameOf(figure.status)}: ${figure.reason ?? "no reason was recorded"}`,
    );
  }
  const links = figure.nodes.flatMap((node) => node.links);
  return [
    counted(links.length, "link"),
    counted(figure.entities.length, "entity", "entities"),
    counted(figure.relations.length, "relation"),
  ].join(" · ");
}
