// The table of kernels, to sort and search. Only its first lines are in the document, so that it stays quick.
const linesAtOnce = 100;

// `kernelOf(row)` is the kernel that a row is named for, and a row opens to `details(row)`. `fields` are a search's.
// `totals(rows)` gives words for what matches, and `onSearch` gets those rows. `beforeDraw(rows)` may return a footer.
// Kokkos's own kernels are one line until that is opened or a search finds them, and so is each template.
class Browser {
  constructor({ columns, rows, ...rest }) {
    Object.assign(this, { ...rest, rows, columns: filled(columns, rows), picked: null, opened: new Set() });
    this.folds = "foldsKokkos" in document.body.dataset;
    this.input = element("input", {
      type: "search",
      autocomplete: "off",
      "aria-label": "Search kernels",
      placeholder: "Search names and members ( / )",
      oninput: () => holdInPlace(this.input, this.node, () => this.search()),
    });
    this.input.value = settings.search ?? "";
    this.grouping = choice("instantiations", "Instantiations", ["grouped", "apart"], () => this.refresh());
    this.status = element("p", { role: "status", class: "muted small" });
    this.unpick = link("Show all kernels", () => this.undo(() => this.pick(null)));
    this.unsort = link("Default order", () => this.undo(() => this.sort(null)));
    this.matchedIn = element("p", { id: "matched", class: "legend small" });
    this.fold = element("button", { id: "fold", onclick: () => this.unfold() });
    this.more = element("button", { onclick: () => this.showMore().querySelector("button").focus() });
    this.body = element("tbody", {});
    this.footer = element("div", {});
    this.headings = this.columns.map((column) => {
      const button = column.value && element("button", { onclick: () => this.sort(column) }, column.title);
      return headingOf(column, button ?? column.title);
    });
    this.table = tableOf(this.headings, this.body);
    const hasGroups = rows.some((row) => this.kernelOf(row).group != null);
    const buttons = element("div", { class: "legend" }, this.more, this.fold);
    const state = element("div", { class: "legend small" }, this.status, this.unpick, this.unsort);
    const parts = [state, this.matchedIn, explained(this.table), this.footer, buttons];
    const controls = [hasGroups && this.grouping.node, this.input];
    this.node = card("Kernels", controls, element("div", { class: "stack" }, parts));
    this.node.id = "kernels";
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.input) return;
      event.preventDefault();
      this.input.focus();
    });
  }

  search() {
    remember("search", this.input.value);
    this.searcher = searcher(this.input.value, this.fields);
    this.matching = this.rows.filter(this.searcher.matches);
    this.showFields();
    this.pick(null);
    this.onSearch(this.matching);
  }

  // How many rows matched in each field. A click keeps those.
  showFields() {
    const byField = this.searcher.isEmpty ? [] : [...groupBy(this.matching, this.searcher.fieldsOf)];
    const links = sortedBy(byField, ([, some]) => some.length, true).map(([field, some]) =>
      link(`${field}: ${counted(some.length, "kernel")}`, () => this.pick(some, `matched in ${field}`)),
    );
    this.matchedIn.replaceChildren(element("span", { class: "muted" }, "Matched in"), ...links);
    this.matchedIn.hidden = links.length === 0;
  }

  // Lists only these rows, or all that match again for null. `words` say which they are, as "in the shaded corner".
  pick(rows, words) {
    Object.assign(this, { picked: rows, pickWords: words });
    this.refresh();
  }

  // Takes the reader to these rows, whatever the search and the order were, with the first one open.
  reveal(rows, words) {
    this.input.value = "";
    remember("sort", null);
    this.opened.add(rows[0]).add(this.groupOf(rows[0]));
    this.search();
    this.pick(rows, words);
    goTo(this.node);
  }

  // For a button that `change` hides, which would lose the keyboard's place.
  undo(change) {
    change();
    this.node.tabIndex = -1;
    this.node.focus({ preventScroll: true });
  }

  // Numbers start with the largest. Null gives the order that the page came in.
  sort(column) {
    const descending = column === this.sortColumn() ? !settings.sort[1] : column?.kind.startsWith("number");
    remember("sort", column && [column.title, descending]);
    this.refresh();
  }

  sortColumn() {
    return this.columns.find(({ title }) => title === settings.sort?.[0]);
  }

  unfold() {
    this.folds = false;
    this.refresh();
    this.input.focus();
  }

  refresh() {
    const { picked, matching, rows } = this;
    const chosen = picked ?? matching;
    const folds = this.folds && !picked && this.searcher.isEmpty;
    const listed = folds ? chosen.filter((row) => this.kernelOf(row).origin !== "kokkos") : chosen;
    this.fold.hidden = listed.length === chosen.length;
    this.fold.textContent = `Show ${grouped(chosen.length - listed.length)} of Kokkos's own`;
    this.unpick.hidden = !picked;
    this.unpick.textContent = this.searcher.isEmpty ? "Show all kernels" : "Show all matches";
    this.unsort.hidden = !this.sortColumn();
    const count = (chosen.length < rows.length ? `${grouped(chosen.length)} of ` : "") + counted(rows.length, "kernel");
    const words = [count + (picked ? `, ${this.pickWords}` : ""), ...this.totals(chosen)];
    this.status.replaceChildren(...breakable(words.join(" · ")));
    this.footer.replaceChildren(this.beforeDraw(listed) || "");
    this.entries = this.entriesOf(listed);
    if (picked && this.entries.length === 1 && this.entries[0].key) this.opened.add(this.entries[0].key);
    this.draw(linesAtOnce);
  }

  // A key, or the row itself if it is in no group.
  groupOf(row) {
    const { program, group } = this.kernelOf(row);
    return group == null ? row : `${program}\n${group}`;
  }

  // Each is { rows }, and has a `key` if it is a group.
  entriesOf(listed) {
    const column = this.sortColumn();
    const descending = settings.sort?.[1];
    this.headings.forEach((heading, i) => {
      if (this.columns[i] === column) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    const ordered = column ? sortedBy(listed, column.value, descending) : listed;
    const keyOf = (row) => (this.grouping.value() === "apart" ? row : this.groupOf(row));
    const entries = [...groupBy(ordered, keyOf)].map(([key, rows]) => ({ key: rows.length > 1 && key, rows }));
    return column?.total ? sortedBy(entries, ({ rows }) => column.total(rows), descending) : entries;
  }

  draw(count) {
    this.lines = this.entries.flatMap((entry) => {
      if (!entry.key) return { row: entry.rows[0] };
      return [entry, ...(this.opened.has(entry.key) ? entry.rows.map((row) => ({ row, isInGroup: true })) : [])];
    });
    this.shown = 0;
    this.body.replaceChildren();
    this.showMore(count);
  }

  // Returns the first new line.
  showMore(count = linesAtOnce) {
    const lines = this.lines.slice(this.shown, this.shown + count);
    const nodes = lines.flatMap((line, i) => (line.key ? this.groupLine(line, this.shown + i) : this.rowLines(line)));
    this.body.append(...nodes);
    this.shown += lines.length;
    const left = this.lines.length - this.shown;
    this.more.hidden = left === 0;
    this.more.textContent = `Show ${Math.min(left, linesAtOnce)} more of ${grouped(left)}`;
    fit(this.table);
    return nodes[0];
  }

  // The name is plain text beside the button, so that it can be selected.
  line(kind, name, below, isOpen, toggle, cells) {
    const button = element("button", { class: "opener", "aria-expanded": isOpen, "aria-label": name });
    const words = element(
      "div",
      {},
      element("span", {}, this.searcher.marked(name)),
      below && element("div", { class: "why small muted" }, below),
    );
    const onclick = ({ target }) => {
      const selection = getSelection();
      if (target === button || selection.isCollapsed || !selection.containsNode(line, true)) toggle(line, button);
    };
    const first = element("td", { class: "name" }, element("div", { class: "named" }, button, words));
    const line = element("tr", { class: kind, onclick }, first, cells);
    return line;
  }

  // Returns whether it is now open.
  toggled(key) {
    return !this.opened.delete(key) && Boolean(this.opened.add(key));
  }

  groupLine({ key, rows }, index) {
    const toggle = () => {
      this.toggled(key);
      this.draw(Math.max(this.shown, index + linesAtOnce));
      this.body.querySelectorAll(":scope > tr:not(.details)")[index].querySelector("button").focus();
    };
    const cells = this.columns.slice(1).map((column) => cell(column, column.ofGroup?.(rows)));
    const { group } = this.kernelOf(rows[0]);
    const whole = (this.groups ??= groupBy(this.rows, (row) => this.groupOf(row))).get(key).length;
    const why = this.searcher.why(rows[0], group);
    const part = rows.length < whole && `${grouped(rows.length)} of `;
    const below = [part, counted(whole, "instantiation"), why && ["; the first matches ", why]];
    return this.line("opens group", group, below, this.opened.has(key), toggle, cells);
  }

  rowLines({ row, isInGroup }) {
    const details = () =>
      element("tr", { class: "details" }, element("td", { colspan: this.columns.length }, this.details(row)));
    const toggle = (line, button) => {
      const isOpen = this.toggled(row);
      if (isOpen) line.after(details());
      else line.nextSibling.remove();
      button.setAttribute("aria-expanded", isOpen);
    };
    const cells = this.columns.slice(1).map((column) => cellOf(column, row));
    const [name, isOpen] = [this.kernelOf(row).name, this.opened.has(row)];
    const why = this.searcher.why(row, name);
    const line = this.line(isInGroup ? "opens inner" : "opens", name, why && ["Matches ", why], isOpen, toggle, cells);
    return isOpen ? [line, details()] : [line];
  }
}
