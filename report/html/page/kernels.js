// What all pages show of kernels: two charts, and a table whose rows open to members and advice.
const mechanisms = ["argument", "constant", "global", "host"];
for (const [index, advice] of groupBy(data.advice, ({ kernel }) => kernel)) data.kernels[index].advice = advice;

const mechanismText = (kernel) => kernel.mechanism + (kernel.evidence === "borderline" ? "?" : "");
const mechanismKey = (kernel) => kernel.mechanism && key(kernel.mechanism, mechanismText(kernel));
const mechanismRank = (kernel) => (kernel.mechanism ? mechanisms.indexOf(kernel.mechanism) : null);
const hasRange = (kernel) => kernel.closure_min != null && kernel.closure_min !== kernel.closure_max;
const rangeText = ({ closure_min: least, closure_max: most }) =>
  most == null ? `≥${grouped(least)}` : `${grouped(least)}–${grouped(most)}`;
const percentText = (percent) => (percent == null ? "" : `${Math.round(percent)}%`);
const searchText = (kernel) =>
  ["name", "label", "functor_type", "work_tag", "program", "mechanism", "kernel_id"].map((f) => kernel[f]).join(" ");

function byMechanism(kernels) {
  const groups = groupBy(kernels, (kernel) => kernel.mechanism ?? "unknown");
  return [...mechanisms, "unknown"]
    .filter((name) => groups.has(name))
    .map((name) => ({ name, colour: name === "host" ? "unknown" : name, kernels: groups.get(name) }));
}

// The two charts. `show` takes the series for each: the histogram's are stacked, or else side by side.
function chartPair(kernels, field, stacked, onPick) {
  const axis = sizeAxis(kernels, field);
  const sized = kernels.filter((kernel) => axis.size(kernel) != null);
  if (sized.length === 0) return { node: null, show() {} };
  const ran = sized.some((kernel) => kernel.launches > 0);
  const state = { weight: "kernels", bars: [], points: [] };
  const bars = plot("Histogram of sizes", () => histogram(axis, state.bars, state.weight, stacked));
  const points = ran && plot("Size against launches", () => scatter(axis, state.points, onPick));
  const weigh = (weight) => {
    state.weight = weight;
    bars.draw();
  };
  const keys = [legend([]), legend([])];
  const keysOf = (series) =>
    series.filter((each) => each.kernels.some((k) => axis.size(k) != null)).map((each) => key(each.colour, each.name));
  return {
    node: element(
      "div",
      { class: "pair" },
      card("Sizes", [keys[0], ran && choice("by", ["kernels", "launches"], weigh)], bars.node),
      ran && card("Size against launches", keys[1], points.node),
    ),
    show(barSeries, pointSeries) {
      Object.assign(state, { bars: barSeries, points: pointSeries });
      keys[0].replaceChildren(...keysOf(barSeries));
      keys[1].replaceChildren(...keysOf(pointSeries));
      bars.draw();
      if (ran) points.draw();
    },
  };
}

// Adds the charts and the table to the page. The charts follow the search, once the typing pauses.
function showBrowser({ kernels, field = "closure_size", stacked = true, series, ...table }) {
  const charts = chartPair(kernels, field, stacked, (kernel) => browser.search(kernel.kernel_id));
  let pending = null;
  const onSearch = (rows) => {
    clearTimeout(pending);
    pending = setTimeout(() => charts.show(...series(rows)), 200);
  };
  const browser = new Browser({ ...table, onSearch, footer: barLegend(kernels) });
  main.append(...[charts.node, table.rows.length > 0 && browser.node].filter(Boolean));
  charts.show(...series(table.rows));
}

function adviceList({ advice }) {
  if (!advice) return null;
  const item = ({ action, outcome, caution }) =>
    element("li", {}, caution ? "" : "Warning: ", action, element("div", { class: "muted" }, outcome));
  const list = element("ol", {}, advice.map(item));
  return element("div", { class: "advice" }, element("h3", {}, "What to try"), list, note(advice[0].caution));
}

function factList(kernel) {
  const launch = [kernel.pattern, kernel.policy, kernel.exec_space].filter(Boolean).join(", ");
  const facts = [
    ["Label", kernel.label],
    ["Functor", kernel.functor_type],
    ["Work tag", kernel.work_tag],
    ["Source", kernel.source],
    ["Launch", launch],
    ["Hint", kernel.hint !== "none" && kernel.hint],
    ["Rules", kernel.rules && `${kernel.rules} (${kernel.evidence})`],
    ["Target", kernel.has_partner === false && "No sure partner"],
    ["ID", kernel.kernel_id],
  ].filter(([, value]) => value);
  return element("dl", {}, facts.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function kernelDetails(kernel) {
  if (bytesOf(kernel) === 0) return factList(kernel);
  const words = element("div", { class: "stack" }, adviceList(kernel), factList(kernel));
  return [byteBar(kernel, bytesOf(kernel), true), element("div", { class: "pair" }, memberTable(kernel), words)];
}

// The program is named only where there are several.
function programColumn(kernels, kernelOf, title = "Program") {
  const several = new Set(kernels.map((kernel) => kernel.program)).size > 1;
  const value = (row) => (several ? kernelOf(row).program : null);
  return { title, kind: "narrow", value, show: (row) => elided(value(row) ?? "", 24) };
}

function showKernels(programTitle, field) {
  const { kernels } = data;
  const pieces = (kernel) => kernel.advice?.length;
  showBrowser({
    kernels,
    field,
    series: (rows) => [byMechanism(rows), byMechanism(rows)],
    title: "Kernels",
    rows: kernels,
    text: searchText,
    isKokkos: (kernel) => kernel.origin === "kokkos",
    details: kernelDetails,
    columns: [
      { title: "Kernel", kind: "name", value: (kernel) => kernel.name },
      programColumn(kernels, (kernel) => kernel, programTitle),
      numberColumn("Launches", (kernel) => kernel.launches),
      numberColumn("Time", (kernel) => kernel.total_ns, duration),
      numberColumn("Functor", (kernel) => kernel.functor_size),
      numberColumn("Closure", (kernel) => kernel.closure_size),
      {
        ...numberColumn("Range", (kernel) => (hasRange(kernel) ? kernel.closure_min : null)),
        show: (kernel) => hasRange(kernel) && rangeText(kernel),
      },
      numberColumn("Headroom", (kernel) => kernel.headroom),
      { title: "Mechanism", kind: "narrow", value: mechanismRank, show: mechanismKey },
      { title: "Tuned from", kind: "narrow", value: (kernel) => kernel.untuned_mechanism },
      numberColumn("Registers", (kernel) => kernel.registers),
      numberColumn("Stack", (kernel) => kernel.stack_bytes),
      numberColumn("Occupancy", (kernel) => kernel.occupancy, percentText),
      numberColumn("Advice", pieces),
      { title: "Bytes", kind: "picture", show: (kernel) => byteBar(kernel, barScale(kernel)) },
    ],
  });
}
