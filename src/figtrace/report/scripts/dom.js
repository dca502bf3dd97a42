// Building elements. Text only ever becomes a text node, so a paper's words cannot become markup.

function html(tag, attributes, ...children) {
  return build((name) => document.createElement(name), tag, attributes, children);
}

function svg(tag, attributes, ...children) {
  const create = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
  return build(create, tag, attributes, children);
}

// `tag` may carry classes, as in "p.note". Attributes that are functions become listeners.
function build(create, tag, attributes, children) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value !== null && value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, children);
}

// Empty children are left out, so that `condition && element` reads naturally.
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

// The text with each [start, end, role] marked. Offsets count code points, as Python's do.
function marked(text, ranges) {
  const letters = Array.from(text);
  const cuts = new Set([0, letters.length, ...ranges.flatMap(([start, end]) => [start, end])]);
  const ordered = [...cuts].sort((a, b) => a - b);
  return ordered.slice(1).map((end, index) => {
    const start = ordered[index];
    const part = letters.slice(start, end).join("");
    const range = ranges.find(([from, to]) => from <= start && end <= to);
    return range ? html("mark", { "data-role": range[2] }, part) : part;
  });
}

const codePoints = (text) => Array.from(text).length;

function isTyping(event) {
  return event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey;
}
