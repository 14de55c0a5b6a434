// Puts the plots and the table of kernels on a page, and has the columns that the report and the study share.

// Kernels that Kokkos does not launch have arguments and no mechanism. The plots and bars are about closures.
const isForeign = data.kernels.length > 0 && data.kernels.every((kernel) => kernel.is_foreign);
if (isForeign) for (const kernel of data.kernels) kernel.mechanism = kernel.functor_size = kernel.read_bytes = null;

// `kernelsOf(row)` lists the one or two kernels of a row, the one that names it last, and `barsOf(row, scale)` draws
// them. The plots follow the search, once the typing pauses.
function addBrowser({ rows, columns, kernelsOf, barsOf, seriesOf, size = "closure", isDiff = false, ...table }) {
  const kernelOf = (row) => kernelsOf(row).at(-1);
  const onPick = (kernels, words) => {
    const picked = new Set(kernels);
    const isPicked = (row) => kernelsOf(row).some((kernel) => picked.has(kernel));
    browser.pick(rows.filter(isPicked), words);
    goTo(browser.node);
  };
  const plots = !isForeign && new Plots({ rows, kernels: data.kernels, kernelOf, seriesOf, size, isDiff, onPick });
  let pending = null;
  const onSearch = (matching) => {
    if (!plots) return;
    clearTimeout(pending);
    if (!plots.rows) plots.show(matching);
    else pending = setTimeout(() => holdInPlace(browser.input, plots.node, () => plots.show(matching)), 200);
  };
  let scale = 1;
  const beforeDraw = (listed) => {
    const kernels = listed.flatMap(kernelsOf);
    scale = barScale(kernels);
    return !isForeign && barLegend(kernels, scale);
  };
  const bars = (row) => barsOf(row, scale);
  const largest = (some) => some.reduce((a, b) => (bytesOf(kernelOf(b)) > bytesOf(kernelOf(a)) ? b : a));
  const all = [
    { title: "Kernel", kind: "name", value: (row) => kernelOf(row).name },
    ...columns,
    ...(isForeign ? [] : [{ title: "Bytes", kind: "picture", show: bars, ofGroup: (some) => bars(largest(some)) }]),
  ];
  const browser = new Browser({ ...table, rows, columns: all, kernelOf, onSearch, beforeDraw });
  drawn.append(plots ? plots.node : "", browser.node);
  browser.search();
  return browser;
}

// Finishes the page. Returns the table of kernels, if it has any.
function showBrowser(table) {
  const browser = table.rows.length > 0 ? addBrowser(table) : null;
  addContents();
  fitAll();
  return browser;
}

// A column of words. A group's cell shows each that its rows have.
function wordColumn(title, word, show = word, value = word) {
  const ofGroup = (rows) =>
    [...groupBy(sortedBy(rows, value), word)].map(([text, [first]]) => text != null && element("div", {}, show(first)));
  return { title, kind: "narrow", value, show, ofGroup };
}

// The program is named only where there are several.
function programColumn(kernelOf, rows, title = "Program") {
  const several = new Set(rows.map((row) => kernelOf(row).program)).size > 1;
  const program = (row) => (several ? kernelOf(row).program : null);
  const show = (row) => element("span", { class: "program", title: program(row) }, elided(program(row) ?? "", 24));
  return wordColumn(title, program, show);
}

const adviceCount = (kernel) => linesOf(kernel, "action", "warning").length || null;

// The size, or else its range.
function closureColumn() {
  const bounds = sizeKinds.closure.bounds;
  const ofGroup = (kernels) => {
    const known = kernels.map(bounds).filter(Boolean);
    const most = known.some(([, each]) => each == null) ? null : mostOf(known.map(([, each]) => each));
    return known.length > 0 && rangeText(leastOf(known.map(([least]) => least)), most);
  };
  const column = numberColumn(isForeign ? "Arguments" : "Closure", (kernel) => bounds(kernel)?.[0]);
  return { ...column, show: (kernel) => ofGroup([kernel]), ofGroup };
}

// A count of instructions that is zero in every kernel gets no column.
function codeColumns() {
  const counts = { FP64: "fp64_ops", "CAS loops": "cas_loops", "64-bit divisions": "int64_divisions" };
  return Object.entries({ Code: "code_bytes", ...counts })
    .filter(([, name]) => data.kernels.some((kernel) => kernel[name] > 0))
    .map(([title, name]) => numberColumn(title, (kernel) => kernel[name]));
}

function showKernels(programTitle, size) {
  const { kernels } = data;
  const estimateRange = (kernel) => (kernel.closure_size != null && hasRange(kernel) ? kernel.closure_min : null);
  return showBrowser({
    rows: kernels,
    kernelsOf: (kernel) => [kernel],
    barsOf: byteBar,
    seriesOf: byMechanism,
    size,
    fields: kernelFields,
    totals: (some) => kernelTotals(some, kernels),
    details: kernelDetails,
    columns: [
      programColumn((kernel) => kernel, kernels, programTitle),
      wordColumn("Mechanism", mechanismText, mechanismKey, mechanismRank),
      wordColumn("Tuned from", (kernel) => kernel.untuned_mechanism),
      numberColumn("Headroom", (kernel) => kernel.headroom),
      closureColumn(),
      {
        title: "Range",
        kind: "number",
        value: estimateRange,
        show: (kernel) => estimateRange(kernel) && closureRange(kernel),
      },
      numberColumn("Functor", (kernel) => kernel.functor_size),
      numberColumn("Reads", (kernel) => kernel.read_bytes),
      sumColumn("Launches", (kernel) => kernel.launches),
      sumColumn("Time", (kernel) => kernel.total_ns, duration),
      sumColumn("Cost", (kernel) => kernel.cost_ns, duration),
      numberColumn("Registers", (kernel) => kernel.registers),
      numberColumn("Stack", (kernel) => kernel.stack_bytes),
      numberColumn("Occupancy", (kernel) => kernel.occupancy, percentText),
      ...codeColumns(),
      sumColumn("Advice", adviceCount),
      wordColumn("Only in", (kernel) => kernel.only_in),
    ],
  });
}
