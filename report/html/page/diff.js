// One row for each pair of kernels, with the old bytes above the new.
const changes = data.changes.map((change) => {
  const [before, after] = [data.kernels[change.before], data.kernels[change.after]];
  return { ...change, before, after, kernel: after ?? before, sides: [before, after].filter(Boolean) };
});

// One value where the sides agree.
function bothColumn(title, kind, value, show) {
  const parts = ({ sides }) => {
    const [first, second] = sides.filter((kernel) => value(kernel) != null);
    if (!first) return [];
    return second && value(first) !== value(second) ? [show(first), " → ", show(second)] : [show(first)];
  };
  return { title, kind, value: ({ kernel }) => value(kernel), show: parts };
}

const bars = ({ sides }, large) => sides.map((kernel) => byteBar(kernel, barScale(...sides), large));

function changeDetails(change) {
  const side = (title, kernel) =>
    kernel && element("div", { class: "stack" }, element("h3", {}, title), memberTable(kernel), factList(kernel));
  return [
    element("div", { class: "stack" }, bars(change, true), change.members && element("p", {}, change.members)),
    element("div", { class: "pair" }, side("Old", change.before), side("New", change.after)),
    change.after && adviceList(change.after),
  ];
}

const sideOf = (rows, name) => rows.map((row) => row[name]).filter(Boolean);
const oldAndNew = (rows) => [
  { name: "old", colour: "unknown", kernels: sideOf(rows, "before") },
  { name: "new", colour: "argument", kernels: sideOf(rows, "after") },
];

showBrowser({
  kernels: data.kernels,
  stacked: false,
  series: (rows) => [oldAndNew(rows), oldAndNew(rows)],
  title: "Kernels",
  rows: changes,
  text: ({ change, sides }) => [change, ...sides.map(searchText)].join(" "),
  isKokkos: ({ kernel }) => kernel.origin === "kokkos",
  details: changeDetails,
  columns: [
    { title: "Kernel", kind: "name", value: ({ kernel }) => kernel.name },
    programColumn(sideOf(changes, "kernel"), ({ kernel }) => kernel),
    { title: "Change", kind: "narrow", value: ({ change, guessed }) => change + (guessed ? "?" : "") },
    numberColumn("Growth", ({ growth }) => growth || null, (bytes) => (bytes > 0 ? "+" : "") + grouped(bytes)),
    bothColumn("Closure", "number", (kernel) => kernel.closure_size, (kernel) => grouped(kernel.closure_size)),
    bothColumn("Mechanism", "narrow", mechanismRank, mechanismKey),
    bothColumn("Registers", "number", (kernel) => kernel.registers, (kernel) => grouped(kernel.registers)),
    bothColumn("Stack", "number", (kernel) => kernel.stack_bytes, (kernel) => grouped(kernel.stack_bytes)),
    bothColumn("Occupancy", "number", (kernel) => kernel.occupancy, (kernel) => percentText(kernel.occupancy)),
    bothColumn("Launches", "number", (kernel) => kernel.launches, (kernel) => grouped(kernel.launches)),
    { title: "Bytes", kind: "picture", show: (change) => bars(change, false) },
  ],
});
