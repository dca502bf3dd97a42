// A page that another asset group has added: text, tables and plots.

async function sectionView({ name }) {
  const section = catalogue.sections.find((each) => each.name === name);
  if (!section) return notFound("This report has no such section.");
  const { text, blocks } = await load(section.details);
  const [lead, ...paragraphs] = text.split(/\n\s*\n/);
  return [
    heading(section.title, lead),
    paragraphs.map((paragraph) => html("p.paragraph", {}, paragraph)),
    html("div.blocks", {}, blocks.map(sectionBlock)),
  ];
}

// A click gives the plot the page's whole width.
function plot(src, alt, wide) {
  const click = ({ currentTarget }) => {
    currentTarget.ariaPressed = currentTarget.ariaPressed !== "true";
    currentTarget.scrollIntoView({ block: "nearest" });
  };
  return html(
    "button.plot.panel",
    { type: "button", "aria-pressed": wide, click },
    html("img", { src, alt }),
  );
}

function sectionBlock({ title, note, picture, wide, columns, rows }) {
  const body = picture ? plot(picture, title, wide) : table(columns, rows);
  return html("section.block", {}, html("h2", {}, title), body, note && html("p.note", {}, note));
}
