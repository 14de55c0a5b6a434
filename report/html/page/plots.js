// The plots on a page. Each has a panel for each program, with words below it that account for all its kernels.
const mostPanels = 8;

function accountOf(kind, series, isDiff) {
  const kernels = kernelsIn(series);
  const whyNot = (kernel) =>
    kind.whyNot(kernel) && (kernel.mechanism === "host" ? "it runs on the host" : kind.whyNot(kernel));
  const reasons = groupBy(kernels, (kernel) => whyNot(kernel) || null);
  const shown = reasons.get(null) ?? [];
  reasons.delete(null);
  const side = ({ name, kernels: some }) =>
    `${grouped(some.filter((kernel) => !kind.whyNot(kernel)).length)} of ${grouped(some.length)} ${name}`;
  const ranges = shown.filter(kind.isRange).length;
  if (kernels.length === 0) return "No kernel matches the search.";
  if (shown.length === 0 && reasons.size === 1) {
    return `Nothing to draw for ${isDiff ? "the old or the new kernels" : counted(kernels.length, "kernel")}: ${[...reasons.keys()][0]}.`;
  }
  return [
    isDiff
      ? `Drawn: ${series.map(side).join(" and ")} kernels`
      : `Drawn: ${grouped(shown.length)} of ${counted(kernels.length, "kernel")}`,
    ranges > 0 ? `, ${grouped(ranges)} of them ${kind.rangeWords}.` : ".",
    ...[...reasons].map(([reason, { length }]) => ` Not drawn: ${grouped(length)} (${reason}).`),
  ].join("");
}

// The point of the plot of reads, in words.
function readsCase(kernels) {
  const past = kernels.filter(
    (kernel) => isAffected(kernel) && kernel.limit != null && bytesOf(kernel) >= kernel.limit,
  );
  const known = past.filter((kernel) => kernel.read_bytes != null);
  const within = known.filter((kernel) => kernel.read_bytes < kernel.limit);
  if (known.length === 0) return "";
  return (
    `${grouped(within.length)} of ${counted(known.length, "kernel")} past the threshold would be below it if Kokkos ` +
    `sent only the bytes that are read${within.length > 0 && firstThreshold(known) ? ": see the shaded corner" : ""}. ` +
    "A kernel on the diagonal may read every byte."
  );
}

class Plots {
  // `seriesOf(rows)` splits a table's rows into series. `onPick` gets the kernels under a click.
  constructor({ rows, kernels, kernelOf, seriesOf, size, isDiff, onPick }) {
    Object.assign(this, { kernelOf, seriesOf, isDiff, charts: [], cards: [] });
    const programs = sortedBy([...groupBy(rows, (row) => kernelOf(row).program)], ([, some]) => some.length, true);
    this.programs = programs.slice(0, programs.length > mostPanels ? mostPanels - 1 : mostPanels).map(([name]) => name);
    this.others = `${grouped(programs.length - this.programs.length)} others together`;
    this.panels = programs.length > mostPanels ? [...this.programs, this.others] : this.programs;

    const axis = sizeAxis(sizeKinds[size], kernels);
    const ran = kernels.some(({ launches }) => launches > 0);
    const weight = choice("plot", "by", ran ? ["kernels", "launches"] : ["kernels"], () => this.draw());
    const reads = scatter(sizeAxis(sizeKinds.closure, kernels), readAxis(kernels), onPick);
    this.add("reads", "Closure size against bytes read", reads, null, readsCase);
    this.add("sizes", "Sizes", histogram(axis, weight.value, !isDiff), ran && weight.node);
    this.add("launches", "Size against launches", scatter(axis, launchAxis(kernels), onPick));
    // A plot with nothing to draw is a line of words, after the others.
    const isEmpty = ({ kind }) => !window.Chart || kernels.every(kind.whyNot);
    for (const each of this.cards) each.node.classList.toggle("whole", isEmpty(each) || this.panels.length > 1);
    const ordered = [...this.cards.filter((each) => !isEmpty(each)), ...this.cards.filter(isEmpty)];
    const missing = !window.Chart && note("This kstat was built without Chart.js, so it has no plots.");
    this.node = element(
      "div",
      { id: "plots" },
      missing,
      ordered.map(({ node }) => node),
    );
    document.addEventListener("theme", () => this.draw());
  }

  add(id, title, kind, control, caseOf = () => "") {
    const [keys, panels] = [legend([]), element("div", { class: "panels" })];
    const node = card(title, [keys, control], panels);
    node.dataset.plot = id;
    node.hidden = !window.Chart;
    this.cards.push({ title, kind, caseOf, keys, panels, node });
  }

  show(rows) {
    this.rows = rows;
    this.draw();
  }

  draw() {
    if (!window.Chart) return;
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    this.charts.splice(0).forEach((chart) => chart.destroy());
    const panelOf = (row) =>
      this.programs.includes(this.kernelOf(row).program) ? this.kernelOf(row).program : this.others;
    const byPanel = groupBy(this.rows, panelOf);
    const panels = this.panels.map((name) => ({ name, series: this.seriesOf(byPanel.get(name) ?? []) }));
    for (const each of this.cards) {
      each.panels.replaceChildren();
      const shown = panels.flatMap((panel) => this.drawPanel(each, panel));
      each.keys.replaceChildren(
        ...[...groupBy(shown, ({ name }) => name)].map(([name, [one]]) => key(one.colour, name)),
      );
    }
  }

  // Returns the series that it drew.
  drawPanel({ title, kind, caseOf, panels }, { name, series }) {
    const shown = series
      .map((each) => ({ ...each, kernels: each.kernels.filter((kernel) => !kind.whyNot(kernel)) }))
      .filter(({ kernels }) => kernels.length > 0);
    const canvas = shown.length > 0 && element("canvas", { role: "img", "aria-label": title });
    const current = kernelsIn(series.filter((each) => each.name !== "old"));
    const caption = [
      element("p", { class: "small" }, caseOf(current)),
      element("p", { class: "account muted small" }, accountOf(kind, series, this.isDiff)),
    ];
    const heading = this.panels.length > 1 && element("h3", {}, name);
    panels.append(
      element(
        "figure",
        {},
        heading,
        canvas && element("div", { class: "plot" }, canvas),
        element("figcaption", {}, caption),
      ),
    );
    if (canvas) this.charts.push(new Chart(canvas, kind.configure(shown)));
    return shown;
  }
}
