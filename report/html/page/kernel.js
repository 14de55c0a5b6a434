// What is known of one kernel. A large page has no `details` for its last kernels.
const mechanisms = ["argument", "constant", "global", "host"];
const segmentsOfLayout = groupBy(data.segments, ({ layout }) => layout);
const membersOfLayout = groupBy(data.members, ({ layout }) => layout);
const codeLinesOfKernel = groupBy(data.code_lines, ({ kernel }) => kernel);
for (const details of data.details) data.kernels[details.kernel].details = Object.assign(details, { lines: [] });
for (const line of data.lines) data.kernels[line.kernel].details.lines.push(line);

const linesOf = (kernel, ...kinds) => kernel.details?.lines.filter(({ kind }) => kinds.includes(kind)) ?? [];
const mechanismText = (kernel) => kernel.mechanism && kernel.mechanism + (kernel.evidence === "borderline" ? "?" : "");
const mechanismKey = (kernel) => kernel.mechanism && key(kernel.mechanism, mechanismText(kernel));
const mechanismRank = (kernel) => (kernel.mechanism ? mechanisms.indexOf(kernel.mechanism) : null);
const isAffected = (kernel) => ["constant", "global"].includes(mechanismText(kernel));
const hasRange = (kernel) => kernel.closure_min != null && kernel.closure_min !== kernel.closure_max;
const closureRange = (kernel) => (hasRange(kernel) ? rangeText(kernel.closure_min, kernel.closure_max) : "");

// As `params.times`. A base adds nothing to a path.
const pathsOfLayout = new Map();
for (const [layout, members] of membersOfLayout) {
  const outer = [];
  const paths = members.map(({ depth, name }) => {
    outer.length = depth;
    outer.push(name);
    return name && outer.filter(Boolean).join(".");
  });
  pathsOfLayout.set(layout, paths.filter(Boolean));
}

const detailField = (title, name) => ({ title, texts: (kernel) => [kernel.details?.[name]] });
const keywordField = (title, texts) => ({ title, texts, isKeyword: true });
const kernelFields = [
  keywordField("mechanism", (kernel) => [
    mechanismText(kernel) ?? "unknown",
    kernel.evidence === "borderline" ? "borderline" : null,
  ]),
  keywordField("tuning", (kernel) => [kernel.untuned_mechanism && "tuned"]),
  keywordField("pattern", ({ details }) => (details?.pattern ? [details.pattern, `parallel_${details.pattern}`] : [])),
  { title: "name", texts: (kernel) => [kernel.name] },
  { title: "member", texts: (kernel) => pathsOfLayout.get(kernel.details?.layout) ?? [] },
  { title: "template", texts: (kernel) => [kernel.group] },
  detailField("label", "label"),
  detailField("functor", "functor_type"),
  detailField("work tag", "work_tag"),
  detailField("source", "source"),
  { title: "finding", texts: (kernel) => linesOf(kernel, "finding").map(({ text }) => text.split(":")[0]) },
  { title: "program", texts: (kernel) => [kernel.program] },
  detailField("ID", "kernel_id"),
];

function byMechanism(kernels) {
  const groups = groupBy(kernels, (kernel) => kernel.mechanism ?? "unknown");
  return [...mechanisms, "unknown"]
    .filter((name) => groups.has(name))
    .map((name) => ({ name, colour: name, kernels: groups.get(name) }));
}

// Words for the launches, time and mechanisms of some of `all`.
function kernelTotals(kernels, all) {
  const total = (value, format) => {
    const [part, whole] = [sumOf(kernels, value), sumOf(all, value)];
    return (
      whole > 0 &&
      kernels.some((kernel) => value(kernel) != null) &&
      format(part) + (kernels.length < all.length ? ` (${share(part, whole)} of all)` : "")
    );
  };
  const counts = [...groupBy(sortedBy(kernels, mechanismRank), mechanismText)];
  return [
    total(
      (kernel) => kernel.launches,
      (count) => counted(count, "launch"),
    ),
    total((kernel) => kernel.total_ns, duration),
    !isForeign && counts.map(([text, some]) => `${grouped(some.length)} ${text ?? "unknown"}`).join(", "),
  ].filter(Boolean);
}
