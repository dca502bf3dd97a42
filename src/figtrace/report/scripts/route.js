// The address after "#" holds all that is shown, so every view can be linked to and reloaded.

function currentRoute() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page, name = ""] = path.split("/");
  const options = Object.fromEntries(new URLSearchParams(query.join("?")));
  // Unlike decodeURIComponent, this does not throw on a link that was cut short.
  return { page, name: new URLSearchParams(`name=${name}`).get("name"), options };
}

function address({ page = "", name = "", options = {} }) {
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  const path = name ? `${page}/${encodeURIComponent(name)}` : page;
  return `#/${path}${query.size ? `?${query}` : ""}`;
}

const figureAddress = (figure) => address({ page: "figure", name: figure.id });
const paperAddress = (paper) => address({ options: { paper: paper.id } });

// Record a change within the view, with no new step for the Back button.
function remember(options) {
  history.replaceState(null, "", address({ ...currentRoute(), options }));
}
