// Small parts that several views share.

const button = (label, attributes) =>
  html("button.button", { type: "button", ...attributes }, label);
const tag = (text, tone) => html("span.tag", { "data-tone": tone }, text);

function heading(title, lead) {
  return html("div.heading", {}, html("h1", {}, title), lead && html("p.lead", {}, lead));
}

function emptyState(title, text, action) {
  return html("div.empty", {}, html("h2", {}, title), html("p", {}, text), action);
}

function errorState(error) {
  const reload = button("Reload", { click: () => location.reload() });
  return emptyState("This cannot be shown", error.message, reload);
}

function bar(share) {
  return html("span.bar", { style: `--share: ${share}` });
}

function score(value, name = "Confidence") {
  return html("span.score", { title: name }, bar(value), value.toFixed(2));
}

function searchBox(placeholder, value, onChange) {
  const input = ({ target }) => onChange(target.value);
  const field = html("input", {
    type: "search",
    placeholder,
    "aria-label": placeholder,
    value,
    input,
  });
  const lens = svg("path", { d: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2zm3.6 8.6L14 14" });
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, lens);
  return html("label.search", {}, icon, field, html("kbd", { "aria-hidden": true }, "/"));
}

// Show one page of the items in `holder`, with buttons to turn to the others.
function showPaged(holder, items, { size, page = 1, render, onTurn }) {
  const last = Math.max(1, Math.ceil(items.length / size));
  const shown = Math.min(Math.max(parseInt(page) || 1, 1), last);
  const step = (label, to) => {
    const click = () => {
      showPaged(holder, items, { size, page: to, render, onTurn });
      onTurn?.(to);
      holder.tabIndex = -1;
      holder.focus({ preventScroll: true });
      holder.scrollIntoView();
    };
    return button(label, { click, disabled: to < 1 || to > last ? "" : null });
  };
  const place = html("span", {}, `Page ${number(shown)} of ${number(last)}`);
  const steps = [step("Previous", shown - 1), place, step("Next", shown + 1)];
  holder.classList.add("paged");
  return fill(
    holder,
    render(items.slice((shown - 1) * size, shown * size)),
    last > 1 && html("nav.pager", { "aria-label": "Pages of results" }, steps),
  );
}

const TABLE_PAGE = 50;

// A cell is text, a number, an element or null. Columns of numbers are set to the right.
function table(columns, items, cellsOf = (row) => row) {
  const shown = (cell) =>
    typeof cell === "number"
      ? cell.toLocaleString("en", { maximumFractionDigits: 4 })
      : (cell ?? "–");
  const render = (page) => {
    const rows = page.map(cellsOf);
    const classes = columns.map((_, at) =>
      rows.some((row) => typeof row[at] === "number") ? "numeric" : null,
    );
    const line = (name, cells) =>
      html(
        "tr",
        {},
        cells.map((cell, at) => html(name, { class: classes[at] }, shown(cell))),
      );
    const body = html(
      "tbody",
      {},
      rows.map((row) => line("td", row)),
    );
    return html(
      "div.table.panel",
      {},
      html("table", {}, html("thead", {}, line("th", columns)), body),
    );
  };
  return showPaged(html("div", {}), items, { size: TABLE_PAGE, render });
}
