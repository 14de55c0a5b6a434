// One row for each pair of kernels, with the old bytes above the new.
const changes = data.changes.map((change) => {
  const [before, after] = [data.kernels[change.before], data.kernels[change.after]];
  return { ...change, before, after, kernel: after ?? before, sides: [before, after].filter(Boolean) };
});
const sideOf = (rows, name) => rows.map((row) => row[name]).filter(Boolean);

// A column of kernels as one of pairs, with one value where the sides agree. `none` stands for a side that lacks it.
function bothColumn(column, none = "?") {
  const ofGroup = (rows) => {
    const sides = [sideOf(rows, "before"), sideOf(rows, "after")].filter(({ length }) => length > 0);
    const parts = sides.map((kernels) => element("span", {}, column.ofGroup(kernels)));
    if (parts.every(({ textContent }) => !textContent)) return null;
    const [first, second] = parts.map((part) => (part.textContent ? part : element("span", {}, none)));
    return second && second.textContent !== first.textContent ? [first, " → ", second] : first;
  };
  const value = ({ before, after }) => (after && column.value(after)) ?? (before && column.value(before));
  return { title: column.title, kind: `${column.kind} both`, value, show: (row) => ofGroup([row]), ofGroup };
}

// A large bar has its size in its label too, which a row has in a column.
function labelledBars({ before, after }, scale, large = false) {
  const labelled = (side, kernel) => {
    const bar = kernel && byteBar(kernel, scale, large);
    return bar && [element("span", { class: "muted" }, large ? `${side}: ${bytesText(kernel)}` : side), bar];
  };
  return element("div", { class: "sides small" }, labelled("old", before), labelled("new", after));
}

function changeDetails({ before, after, sides, members }) {
  if (sides.some(({ details }) => !details)) return leftOutNote();
  const scale = barScale(sides);
  const side = (title, kernel) =>
    kernel &&
    element(
      "div",
      { class: "stack" },
      element("h3", {}, title),
      sentences(kernel),
      memberTable(kernel),
      factList(kernel),
    );
  return [
    members && element("p", {}, members),
    after && adviceList(after),
    labelledBars({ before, after }, scale, true),
    barLegend(sides, scale),
    element("div", { class: "pair" }, side("Old", before), side("New", after)),
  ];
}

const changeText = ({ change, guessed }) => change + (guessed ? "?" : "");
const sideField = ({ title, texts, isKeyword }, side) => ({
  isKeyword,
  title: side === "before" ? `old ${title}` : title,
  texts: (row) => (row[side] ? texts(row[side]) : []),
});

showBrowser({
  rows: changes,
  kernelsOf: ({ sides }) => sides,
  barsOf: labelledBars,
  seriesOf: (rows) => [
    { name: "old", colour: "unknown", kernels: sideOf(rows, "before") },
    { name: "new", colour: "view", kernels: sideOf(rows, "after") },
  ],
  isDiff: true,
  fields: [
    keywordField("change", ({ change, phrase, guessed }) => [
      phrase,
      change === "unchanged" ? null : `changed (${phrase})`,
      guessed ? "doubtful match" : null,
    ]),
    ...kernelFields.map((field) => sideField(field, "kernel")),
    ...kernelFields.map((field) => sideField(field, "before")),
  ],
  totals: (rows) =>
    rows.length === 0
      ? []
      : [
          [...groupBy(rows, ({ phrase }) => phrase)]
            .map(([phrase, { length }]) => `${grouped(length)} ${phrase}`)
            .join(", "),
        ],
  details: changeDetails,
  columns: [
    programColumn(({ kernel }) => kernel, changes),
    wordColumn("Change", changeText),
    bothColumn(wordColumn("Mechanism", mechanismText, mechanismKey, mechanismRank)),
    bothColumn(
      wordColumn("Tuned from", (kernel) => kernel.untuned_mechanism),
      "not tuned",
    ),
    numberColumn(
      "Growth",
      ({ growth }) => growth || null,
      (bytes) => (bytes > 0 ? "+" : "") + grouped(bytes),
    ),
    bothColumn(closureColumn()),
    numberColumn("Headroom", ({ after }) => after?.headroom),
    bothColumn(numberColumn("Reads", (kernel) => kernel.read_bytes)),
    bothColumn(numberColumn("Registers", (kernel) => kernel.registers)),
    bothColumn(numberColumn("Stack", (kernel) => kernel.stack_bytes)),
    bothColumn(numberColumn("Occupancy", (kernel) => kernel.occupancy, percentText)),
    ...codeColumns().map((column) => bothColumn(column)),
    bothColumn(sumColumn("Launches", (kernel) => kernel.launches)),
    sumColumn("Advice", ({ after }) => after && adviceCount(after)),
  ],
});
