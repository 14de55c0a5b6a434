// The words below a plot. Their links list kernels through `onPick(kernels, words)`.

// Which kernels a panel draws, and why not the others.
function accountOf(kind, series, isDiff) {
  const kernels = kernelsIn(series);
  const whyNot = (kernel) =>
    kind.whyNot(kernel) && (kernel.mechanism === "host" ? "launched on the host" : kind.whyNot(kernel));
  const reasons = groupBy(kernels, (kernel) => whyNot(kernel) || null);
  const shown = reasons.get(null) ?? [];
  reasons.delete(null);
  const side = ({ name, kernels: some }) =>
    `${grouped(some.filter((kernel) => !kind.whyNot(kernel)).length)} of ${grouped(some.length)} ${name}`;
  const ranges = shown.filter(kind.isRange).length;
  if (kernels.length === 0) return "No kernel matches the search.";
  if (shown.length === 0 && reasons.size === 1) {
    const subject = isDiff ? "the old or the new kernels" : counted(kernels.length, "kernel");
    return `Nothing to draw for ${subject}: ${[...reasons.keys()][0]}.`;
  }
  return [
    isDiff
      ? `Drawn: ${series.map(side).join(" and ")} kernels`
      : `Drawn: ${grouped(shown.length)} of ${counted(kernels.length, "kernel")}`,
    ranges > 0 ? `, ${grouped(ranges)} of them ${kind.rangeWords}.` : ".",
    ...[...reasons].map(([reason, { length }]) => ` Not drawn: ${counted(length, "kernel")} (${reason}).`),
  ].join("");
}

// The point of the plot of reads.
function readsCase(series, onPick) {
  const known = pastThreshold(currentKernels(series));
  const within = known.filter(readsLittle);
  if (known.length === 0) return null;
  const where = firstThreshold(known) ? "in the shaded corner" : "that would";
  return element(
    "p",
    { class: "small" },
    `${grouped(within.length)} of ${counted(known.length, "kernel")} past the threshold would be below it if Kokkos `,
    "sent only the bytes that are read. A kernel on the diagonal may read every byte. ",
    within.length > 0 && link(`List the ${grouped(within.length)} ${where}`, () => onPick(within, readsLittleWords)),
  );
}

// For each threshold of a histogram, how many kernels or launches are on each side. A range may be on either.
function thresholdCounts(axis, weight, isDiff, series, onPick) {
  const amount = (some) =>
    weight === "kernels"
      ? counted(some.length, "kernel")
      : counted(
          sumOf(some, ({ launches }) => launches),
          "launch",
        );
  const line = (threshold, { name, kernels }) => {
    const { bytes } = threshold;
    const sideOfKernel = (kernel) => {
      const [least, most] = axis.bounds(kernel);
      return least >= bytes ? "at or above" : most != null && most < bytes ? "below" : "on either side of";
    };
    const sides = new Map([["below", []], ["at or above", []], ...groupBy(kernels, sideOfKernel)]);
    const count = ([side, some]) => {
      const text = `${amount(some)} ${side} it`;
      return some.length > 0 ? link(text, () => onPick(some, `${side} ${counted(bytes, "byte")}`)) : text;
    };
    const counts = [...sides].map((side, i) => [i > 0 && ", ", count(side)]);
    return element("p", { class: "split small" }, thresholdName(threshold), name && `, ${name}`, ": ", counts);
  };
  const parts = isDiff ? series : [{ kernels: kernelsIn(series) }];
  // A diff has two lines for each, so it leaves out those that no kernel reaches.
  const isReached = ({ bytes }) => kernelsIn(series).some((kernel) => (axis.bounds(kernel)[1] ?? bytes) >= bytes);
  const thresholds = axis.thresholds(kernelsIn(series)).filter((threshold) => !isDiff || isReached(threshold));
  return thresholds.map((threshold) => parts.map((part) => line(threshold, part)));
}
