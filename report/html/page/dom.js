// The page's data, and how elements and figures are made. Text only ever becomes a text node, never markup.
const drawn = document.getElementById("drawn");
const data = {};
for (const [name, table] of Object.entries(JSON.parse(document.getElementById("data").textContent))) {
  data[name] = unpacked(table);
}

// packed_table.hpp says how a column is written.
function unpacked({ size, columns }) {
  const blank = Object.fromEntries(Object.keys(columns).map((name) => [name, null]));
  const rows = Array.from({ length: size }, () => ({ ...blank }));
  for (const [name, column] of Object.entries(columns)) {
    const isList = Array.isArray(column);
    rows.forEach((row, i) => (row[name] = isList ? column[i] : column.values[column.at?.[i] ?? 0]));
  }
  return rows;
}

// An attribute that starts with "on" is a listener. Children may be nested lists, and null or false for none.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (typeof child === "string" && tag !== "option") node.append(...breakable(child));
    else if (child != null && child !== false) node.append(child);
  }
  return node;
}

function card(title, controls, ...content) {
  const top = element("div", { class: "top" }, element("h2", {}, title), controls);
  return element("section", { class: "card" }, top, content);
}

// A word beside the colour of the class `kind`.
const key = (kind, text = kind) => element("span", { class: `key ${kind}` }, text);
const legend = (keys) => element("div", { class: "legend small muted" }, keys);
const link = (text, onclick) => element("button", { class: "link", onclick }, text);
const note = (text) => element("p", { class: "muted small" }, text);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const name = keyOf(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

const sumOf = (items, value) => items.reduce((sum, item) => sum + (value(item) ?? 0), 0);
const mostOf = (values, least = -Infinity) => values.reduce((a, b) => Math.max(a, b), least);
const leastOf = (values, most = Infinity) => values.reduce((a, b) => Math.min(a, b), most);

const numbers = new Intl.NumberFormat("en-US");
const shortNumbers = new Intl.NumberFormat("en-US", { notation: "compact" });
const grouped = (number) => (number == null ? "" : numbers.format(number));
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("h") ? "es" : "s"}`;
const rangeText = (least, most) =>
  most == null ? `≥${grouped(least)}` : least === most ? grouped(least) : `${grouped(least)}–${grouped(most)}`;
const percentText = (percent) => (percent == null ? "" : `${Math.round(percent)}%`);
const elided = (text, most) => (text.length <= most ? text : `${text.slice(0, most - 1)}…`);

// These two spell a figure as kstat's tables do.
function duration(nanoseconds) {
  if (nanoseconds == null) return "";
  if (nanoseconds < 1000) return `${nanoseconds} ns`;
  let value = nanoseconds;
  for (const unit of ["µs", "ms", "s"]) {
    value /= 1000;
    if (value < 999.5) return `${value.toPrecision(3)} ${unit}`;
  }
  return `${grouped(Math.round(value))} s`;
}

function share(part, whole) {
  const percent = Math.round((100 * part) / whole);
  if (percent === 0 && part !== 0) return "<1%";
  return percent === 100 && part !== whole ? ">99%" : `${percent}%`;
}
