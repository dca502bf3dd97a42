// How values are put into words.

const NAMES = new Map([
  ["en", "English"],
  ["zh", "Chinese"],
]);

const number = (value) => value.toLocaleString("en");
const plural = (count, one, many = `${one}s`) => (count === 1 ? one : many);
const counted = (count, one, many) => `${number(count)} ${plural(count, one, many)}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const nameOf = (value) => NAMES.get(value) ?? capitalised(value);
const figureName = (figure) => (figure.number ? `Figure ${figure.number}` : "Figure");
const reasonOf = (item) => capitalised(item.reason || "no reason was recorded");

// The prefix is shown as a heading already.
const CAPTION_PREFIX = /^\s*(fig(ure)?\.?|图)\s*S?[\d０-９]+([-.][\d０-９]+)*(\s*[.:：|]\s*|\s+)/i;
const captionBody = (figure) => figure.caption.replace(CAPTION_PREFIX, "");

const NODE_KINDS = {
  Branch: "Module",
  TextBlock: "Text",
  Icon: "Icon",
  Image: "Image",
  Connector: "Connector",
};

function nodeKind(node) {
  if (node.parent === null) return "Whole figure";
  return node.type === "TextBlock" && node.shape ? capitalised(node.shape) : NODE_KINDS[node.type];
}
