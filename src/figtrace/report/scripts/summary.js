// The collection in numbers.

function totals() {
  const sum = (counts) => counts.reduce((total, [, count]) => total + count, 0);
  const all = [
    papers.length === 1 ? [papers[0].pages, "page"] : [papers.length, "paper"],
    [figures.length, "figure"],
    [diagrams.length, "diagram"],
    [sum(catalogue.entityTypes), "entity", "entities"],
    [sum(catalogue.relationLabels), "relation"],
  ];
  const total = ([count, ...noun]) =>
    html("div", {}, html("dt.label", {}, plural(count, ...noun)), html("dd", {}, number(count)));
  return html("dl.totals", {}, all.map(total));
}

function summaryView() {
  const pages = papers.reduce((total, paper) => total + paper.pages, 0);
  const lead = `${counted(pages, "page")} read, and ${counted(catalogue.links, "link")} traced between the parts of their diagrams.`;
  const byFacet = (name) =>
    tally(figures, name).map(([value, count]) => [
      html("a", { href: address({ options: { [name]: value } }) }, nameOf(value)),
      count,
    ]);
  const charts = [
    ["Figures by kind", byFacet("kind")],
    ["Figures by status", byFacet("status")],
    ["Figures by language", byFacet("language")],
    ["Diagrams by genre", byFacet("genre")],
    ["Entities by type", catalogue.entityTypes],
    ["Relations by label", catalogue.relationLabels],
  ];
  return [
    html("div.hero", {}, heading("Summary", lead), totals()),
    html("div.charts", {}, charts.map(barChart)),
  ];
}

function barChart([title, counts]) {
  const line = ([label, count]) =>
    html(
      "div",
      {},
      html("dt", {}, label),
      html("dd", {}, bar(count / counts[0][1]), html("span", {}, number(count))),
    );
  return (
    counts.length &&
    html("section.chart.panel", {}, html("h2", {}, title), html("dl", {}, counts.map(line)))
  );
}
