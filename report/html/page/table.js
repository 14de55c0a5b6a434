// Tables. A column is { title, kind, value(row), show(row) }: `kind` is its class, it sorts by `value`, and `show`
// gives its cell where that is more than the value. A column with no value in any row is left out.
const rowsAtOnce = 100;
const collator = new Intl.Collator("en", { numeric: true });

const numberColumn = (title, value, format = grouped) => ({
  title,
  kind: "number",
  value,
  show: (row) => format(value(row)),
});
const filled = (columns, rows) => columns.filter(({ value }) => !value || rows.some((row) => value(row) != null));
const cellOf = (column, row) => element("td", { class: column.kind }, (column.show ?? column.value)(row));
const headingOf = (column, content) => element("th", { class: column.kind, scope: "col" }, content);
const tableOf = (headings, body) => element("table", {}, element("thead", {}, element("tr", {}, headings)), body);

function plainTable(allColumns, rows, classOf = () => null) {
  const columns = filled(allColumns, rows);
  const lines = rows.map((row) => element("tr", { class: classOf(row) }, columns.map((each) => cellOf(each, row))));
  return tableOf(columns.map((column) => headingOf(column, column.title)), element("tbody", {}, lines));
}

// An unknown comes last either way.
function sortedBy(rows, value, descending) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const known = rows.map((row) => [value(row), row]).filter(([each]) => each != null);
  known.sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)));
  return known.map(([, row]) => row).concat(rows.filter((row) => value(row) == null));
}

// A table to sort and search, whose rows open to show `details(row)`. Only the first rows are in the document, so
// that it stays quick. `text(row)` is what a search looks in, and `onSearch` gets the rows that match.
// Rows for which `isKokkos` holds are one line, until that is opened or a search finds them.
class Browser {
  constructor({ title, columns, rows, text, details, onSearch, footer, isKokkos }) {
    Object.assign(this, { columns: filled(columns, rows), rows, details, onSearch, isKokkos, matching: rows });
    this.folds = "foldsKokkos" in document.body.dataset;
    this.fold = element("button", { class: "more", id: "fold", onclick: () => this.unfold() });
    this.texts = rows.map((row) => text(row).toLowerCase());
    this.input = element("input", {
      type: "search",
      "aria-label": "Search kernels",
      placeholder: "Search ( / )",
      oninput: () => this.search(this.input.value),
    });
    this.status = element("span", { role: "status", class: "muted small" });
    this.body = element("tbody", {});
    this.more = element("button", { class: "more", onclick: () => this.showMore().querySelector("button").focus() });
    this.headings = this.columns.map((column) => {
      const button = column.value && element("button", { onclick: () => this.sort(column) }, column.title);
      return headingOf(column, button ?? column.title);
    });
    const table = element("div", { class: "scroll" }, tableOf(this.headings, this.body));
    const content = element("div", { class: "stack" }, table, footer);
    this.node = card(title, [this.status, this.input], content, this.more, this.fold);
    this.node.id = "kernels";
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.input) return;
      event.preventDefault();
      this.input.focus();
    });
    this.refresh();
  }

  search(query) {
    this.input.value = query;
    const words = query.toLowerCase().split(/\s+/);
    this.matching = this.rows.filter((_, i) => words.every((word) => this.texts[i].includes(word)));
    this.refresh();
    this.onSearch(this.matching);
  }

  // Numbers start with the largest.
  sort(column) {
    this.descending = column === this.sortColumn ? !this.descending : column.kind === "number";
    this.sortColumn = column;
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    this.headings[this.columns.indexOf(column)].setAttribute("aria-sort", this.descending ? "descending" : "ascending");
    this.refresh();
  }

  unfold() {
    this.folds = false;
    this.refresh();
    this.input.focus();
  }

  refresh() {
    const { matching, rows, sortColumn } = this;
    const listed = this.folds && this.input.value.trim() === "" ? matching.filter((row) => !this.isKokkos(row)) : matching;
    this.fold.hidden = listed.length === matching.length;
    this.fold.textContent = `Show ${grouped(matching.length - listed.length)} of Kokkos's own`;
    this.ordered = sortColumn ? sortedBy(listed, sortColumn.value, this.descending) : listed;
    this.status.textContent =
      (matching.length < rows.length ? `${grouped(matching.length)} of ` : "") + counted(rows.length, "kernel");
    this.shown = 0;
    this.body.replaceChildren();
    this.showMore();
  }

  // Returns the first new line.
  showMore() {
    const lines = this.ordered.slice(this.shown, this.shown + rowsAtOnce).map((row) => this.line(row));
    this.body.append(...lines);
    this.shown += lines.length;
    const left = this.ordered.length - this.shown;
    this.more.hidden = left === 0;
    this.more.textContent = `Show ${Math.min(left, rowsAtOnce)} more of ${grouped(left)}`;
    return lines[0];
  }

  // The first column names the row, and is the button that opens it.
  line(row) {
    const [first, ...rest] = this.columns;
    const name = elided(first.value(row), 400);
    const button = element("button", { "aria-expanded": false, title: name }, name);
    const cells = [element("td", { class: first.kind }, button), rest.map((column) => cellOf(column, row))];
    let opened = null;
    const toggle = () => {
      opened?.remove();
      const content = !opened && element("td", { colspan: this.columns.length }, this.details(row));
      opened = content ? element("tr", { class: "details" }, content) : null;
      if (opened) line.after(opened);
      button.setAttribute("aria-expanded", opened !== null);
    };
    const line = element("tr", { class: "opens", onclick: toggle }, cells);
    return line;
  }
}
