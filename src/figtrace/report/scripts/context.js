// What stands around a figure: its caption, the paragraphs that cite it, and its screening.

const CRITERIA = {
  resolution: "Resolution",
  boundaries: "Clear boundaries",
  order: "Reading order",
  context: "Context in the paper",
};

function createPassages(graph) {
  const { caption, citations, language } = graph.figure;
  const element = html("section.passages", {});

  function show(lights) {
    const quoted = (lights?.spans ?? [])
      .map((span) => [span, graph.snippetOf(span)])
      .filter(([, snippet]) => snippet);
    const inCaption = quoted
      .filter(([, { origin, text }]) => origin === "caption" && caption.includes(text))
      .map(([span, { text }]) =>
        spanRange(span, codePoints(caption.slice(0, caption.indexOf(text)))),
      );
    const citation = ({ text, page, offset }) => {
      const ranges = quoted
        .filter(([, snippet]) => snippet.page === page)
        .map(([span, snippet]) => spanRange(span, snippet.offset - offset))
        .filter(([start, end]) => start >= 0 && end <= codePoints(text));
      return html(
        "li",
        {},
        html("span.note", {}, `page ${page}`),
        html("p.prose", { lang: language }, marked(text, ranges)),
      );
    };
    fill(
      element,
      html("h2.label", {}, "Caption"),
      caption
        ? html("p.prose", { lang: language }, marked(caption, inCaption))
        : html("p.hint", {}, "It has no caption."),
      html("h2.label", {}, "Cited in the text"),
      citations.length
        ? html("ul.citations", {}, citations.map(citation))
        : html("p.hint", {}, "No paragraph cites it."),
    );
  }
  return { element, show };
}

function screeningPanel(figure) {
  const fact = (name, value) =>
    value && html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const quality = Object.entries(figure.quality ? CRITERIA : {});
  return html(
    "section.screening",
    {},
    html("h2.label", {}, "Screening"),
    html(
      "p",
      {},
      html("strong", {}, nameOf(figure.kind)),
      figure.kind_reason && `: ${figure.kind_reason}`,
    ),
    html(
      "dl.facts",
      {},
      quality.map(([criterion, name]) => fact(name, score(figure.quality[criterion], name))),
      fact("Picture", `${number(figure.width)} × ${number(figure.height)} px`),
      fact("Figure id", html("code", {}, figure.id)),
    ),
  );
}
