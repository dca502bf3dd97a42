// The papers and figures of the report, and their details, which load on demand.

const catalogue = {
  failures: [],
  sections: [],
  ...JSON.parse(document.getElementById("catalogue").textContent),
};

const papers = catalogue.papers.map((paper) => ({ ...paper, figures: [] }));

const figures = catalogue.figures.map(([id, paperRank, facetRank], rank) => {
  const [kind, language, genre, status] = catalogue.facets[facetRank];
  const figure = { id, rank, paper: papers[paperRank], kind, language, genre, status };
  figure.paper.figures.push(figure);
  return figure;
});

const isReadDiagram = (figure) => figure.kind === "diagram" && figure.status === "read";
const diagrams = figures.filter(isReadDiagram);
const diagramsFirst = [...diagrams, ...figures.filter((figure) => !isReadDiagram(figure))];
const barrenPapers = papers.filter((paper) => !paper.figures.length);
const unreadDiagrams = figures.filter(
  (figure) =>
    figure.status === "unreadable" || (figure.kind === "diagram" && !isReadDiagram(figure)),
);

// How many items have each value, commonest first.
function tally(items, property) {
  const counts = new Map();
  for (const { [property]: value } of items) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

const KEPT_LOADS = 200; // several gallery pages; a long visit must not gather the whole collection
const loads = new Map();

function load(address) {
  if (!loads.has(address)) {
    if (loads.size >= KEPT_LOADS) loads.delete(loads.keys().next().value);
    loads.set(address, read(address));
  }
  return loads.get(address);
}

// Details are a block of this page, or a script beside it that sets its element's `contents`.
async function read(address) {
  const block = document.getElementById(address);
  if (block) return JSON.parse(block.textContent);
  const script = html("script", { src: address });
  await new Promise((settle) => {
    script.onload = script.onerror = settle;
    document.head.append(script);
  });
  script.remove();
  if (script.contents) return script.contents;
  loads.delete(address);
  throw new Error("This part of the report has been replaced or moved since the page was opened.");
}

async function loadFigure(figure) {
  return (await load(figure.paper.details)).find((details) => details.id === figure.id);
}
