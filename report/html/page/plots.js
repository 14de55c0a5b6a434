// The plots on a page. Each has a panel for each program, with words below it that account for all its kernels.
const mostPanels = 8;

class Plots {
  // `seriesOf(rows)` splits a table's rows into series. `onPick` is as for the kinds of plot.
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
    this.add("reads", "Closure size against bytes read", reads, null, (series) => readsCase(series, onPick));
    const counts = (series) => thresholdCounts(axis, weight.value(), isDiff, series, onPick);
    this.add("sizes", "Sizes", histogram(axis, weight.value, !isDiff, onPick), ran && weight.node, counts);
    this.add("launches", "Size against launches", scatter(axis, launchAxis(kernels), onPick));
    // A plot with nothing to draw is a line of words, after the others.
    const isEmpty = ({ kind }) => !window.Chart || kernels.every(kind.whyNot);
    for (const each of this.cards) each.node.classList.toggle("whole", isEmpty(each) || this.panels.length > 1);
    const ordered = [...this.cards.filter((each) => !isEmpty(each)), ...this.cards.filter(isEmpty)];
    const hint = !this.cards.every(isEmpty) && note("Click in a plot, or drag a box over it, to list those kernels.");
    const words = window.Chart ? hint : note("This kstat was built without Chart.js, so it has no plots.");
    this.node = element(
      "div",
      { id: "plots" },
      words,
      ordered.map(({ node }) => node),
    );
    document.addEventListener("theme", () => this.draw());
  }

  add(id, title, kind, control, caseOf = () => null) {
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
    const caption = [
      caseOf(shown),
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
    if (canvas) {
      this.charts.push(new Chart(canvas, kind.configure(shown)));
      addBrush(this.charts.at(-1), {
        hasHeight: kind.hasHeight,
        onClick: (place, points) => kind.pickAt(shown, place, points),
        onBox: (box) => kind.pickBox(kernelsIn(shown), box),
      });
    }
    return shown;
  }
}
