// Tables. A column is { title, kind, value(row), show(row) }: `kind` is its class, it sorts by `value`, and `show`
// gives its cell where that is more than the value. A column with no value in any row is left out.
const collator = new Intl.Collator("en", { numeric: true });

// `ofGroup` gives the cell of a row that stands for several: here the least and the most of them.
function numberColumn(title, value, format = grouped) {
  const ofGroup = (rows) => {
    const known = rows.map(value).filter((each) => each != null);
    if (known.length === 0) return "";
    const [least, most] = [leastOf(known), mostOf(known)];
    return least === most ? format(least) : `${format(least)}${least < 0 ? " to " : "–"}${format(most)}`;
  };
  return { title, kind: "number", value, show: (row) => format(value(row)), ofGroup };
}

function sumColumn(title, value, format = grouped) {
  const total = (rows) => (rows.some((row) => value(row) != null) ? sumOf(rows, value) : null);
  return { ...numberColumn(title, value, format), total, ofGroup: (rows) => format(total(rows)) };
}

function cell(column, content) {
  const node = element("td", { class: column.kind, "data-title": titleOf(column) }, content || null);
  if (node.textContent.includes("–")) node.classList.add("range");
  return node;
}

const filled = (columns, rows) => columns.filter(({ value }) => !value || rows.some((row) => value(row) != null));
const titleOf = ({ title }) => title.textContent ?? title;
const cellOf = (column, row) => cell(column, (column.show ?? column.value)(row));
const headingOf = (column, content) => element("th", { class: column.kind, scope: "col" }, content);
const tableOf = (headings, body) => element("table", {}, element("thead", {}, element("tr", {}, headings)), body);

function plainTable(allColumns, rows, classOf = () => null) {
  const columns = filled(allColumns, rows);
  const lines = rows.map((row) =>
    element(
      "tr",
      { class: classOf(row) },
      columns.map((each) => cellOf(each, row)),
    ),
  );
  return tableOf(
    columns.map((column) => headingOf(column, column.title)),
    element("tbody", {}, lines),
  );
}

// An unknown comes last either way.
function sortedBy(rows, value, descending) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const all = rows.map((row) => [value(row), row]);
  const known = all.filter(([each]) => each != null).sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)));
  return known.concat(all.filter(([each]) => each == null)).map(([, row]) => row);
}

// A table that is wider than its place is first set tighter. If that is not enough, it scrolls sideways on a desktop.
// In a smaller window it puts each row's name on a line of its own, above the row's figures.
const narrowestDesktop = 1200;

function fit(table) {
  const isTooWide = () => table.offsetWidth > table.parentElement?.clientWidth;
  table.classList.remove("tight", "scrolled", "stacked");
  if (!isTooWide()) return;
  table.classList.add("tight");
  if (!isTooWide()) return;
  if (innerWidth >= narrowestDesktop) table.classList.add("scrolled");
  else table.classList.replace("tight", "stacked");
}

const fittedTables = () => document.querySelectorAll(".fitted > table");
const fitAll = () => fittedTables().forEach(fit);
addEventListener("resize", fitAll);
// The paper's width is not known yet.
addEventListener("beforeprint", () => fittedTables().forEach((table) => (table.className = "stacked")));
addEventListener("afterprint", fitAll);

// A table that fits its place, with its headings explained. `section` is as for meaningOf.
function explained(table, section) {
  return element("div", { class: "fitted" }, table, glossary(table, section));
}

// These came as HTML, with a terminal's headings.
for (const table of document.querySelectorAll(".printed table")) {
  const titles = [...table.tHead.rows[0].cells].map((heading) => {
    const text = heading.textContent;
    return (heading.textContent = text[0] + text.slice(1).toLowerCase().replace("gpu", "GPU"));
  });
  for (const row of table.tBodies[0].rows) titles.forEach((title, i) => (row.cells[i].dataset.title = title));
  const [section, next] = [table.parentElement, table.nextSibling];
  section.insertBefore(explained(table, section.id), next);
}
