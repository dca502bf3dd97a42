// Navigation, keys and the theme.

const VIEWS = new Map([
  ["", galleryView],
  ["figure", figureView],
  ["summary", summaryView],
  ["papers", papersView],
  ["problems", problemsView],
  ["section", sectionView],
]);

const main = document.getElementById("main");
const reportTitle = document.title;
let latestRoute = null;

function notFound(text) {
  return emptyState("Not found", text, html("a.button", { href: "#/" }, "Show all figures"));
}

async function showRoute() {
  const previous = latestRoute;
  const route = (latestRoute = currentRoute());
  const view = VIEWS.get(route.page) ?? (() => notFound("This report has no such page."));
  const contents = await Promise.resolve(route).then(view).catch(errorState);
  if (route !== latestRoute) return;
  fill(main, contents);
  showNavigation(route);
  document.title = route.page
    ? `${main.querySelector("h1, h2").textContent} · ${reportTitle}`
    : reportTitle;
  scrollTo(0, 0);
  if (previous) moveFocus(previous);
}

// Coming back from a figure, the reader is put at its card.
function moveFocus({ page, name }) {
  const left = address({ page, name });
  const card = [...main.querySelectorAll(".card")].find(({ hash }) => hash === left);
  if (card) card.focus();
  else main.focus({ preventScroll: true });
}

function showNavigation({ page, name }) {
  const here = page === "figure" ? "#/" : address({ page, name });
  const link = (href, ...label) =>
    html("a", { href, "aria-current": href === here ? "page" : null }, label);
  fill(
    document.getElementById("pages"),
    link("#/", "Figures"),
    link("#/summary", "Summary"),
    papers.length > 1 && link("#/papers", "Papers"),
    problemCount && link("#/problems", "Problems", html("span.count", {}, number(problemCount))),
    catalogue.sections.map((section) =>
      link(address({ page: "section", name: section.name }), section.title),
    ),
    catalogue.dataDocs && link(catalogue.dataDocs, "Data Docs"),
  );
}

const KEYS = new Map([
  ["/", () => main.querySelector("input[type=search]")?.focus()],
  ["[", () => main.querySelector("a[rel=prev]")?.click()],
  ["]", () => main.querySelector("a[rel=next]")?.click()],
  ["Escape", () => main.querySelector(".workspace")?.dispatchEvent(new Event("clear"))],
]);

function onKey(event) {
  if (!KEYS.has(event.key) || isTyping(event)) return;
  event.preventDefault();
  KEYS.get(event.key)();
}

// Browsers may deny storage to a local file; the choice then lasts until the page is closed.
function storage() {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const current =
    dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  storage().figtraceTheme = dataset.theme = current === "dark" ? "light" : "dark";
}

document.documentElement.dataset.theme = storage().figtraceTheme ?? "";
document.getElementById("theme").addEventListener("click", switchTheme);
addEventListener("keydown", onKey);
addEventListener("hashchange", showRoute);
if (!location.hash && figures.length === 1 && !problemCount && !catalogue.sections.length) {
  history.replaceState(null, "", figureAddress(figures[0]));
}
showRoute();
