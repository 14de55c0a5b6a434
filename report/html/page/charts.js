// The kinds of plot. A series is { name, colour, kernels }. Each kind has
// - `whyNot(kernel)`: why it cannot draw the kernel, or nothing if it can;
// - `isRange(kernel)` and `rangeWords`: whether it draws the kernel as a range of sizes, and how that looks;
// - `configure(series)`: its settings for Chart.js, given only kernels that it can draw;
// - `pickAt(series, place, points)`, `pickBox(kernels, box)` and `hasHeight`: what a click and a drag do, for addBrush.
// `onPick(kernels, words)` gets the kernels that the reader chose, and words for where they are.
const binsPerDoubling = 2;
const mostBandLabels = 3;
const mostPoints = 5000; // Past that, kernels within a few pixels of each other share a point.
const noLaunches = "no count of launches; it comes from a run";

const kernelsIn = (series) => series.flatMap(({ kernels }) => kernels);
const currentKernels = (series) => kernelsIn(series.filter(({ name }) => name !== "old"));

// Those whose reads are known. The ones that read little are the shaded corner's.
const pastThreshold = (kernels) =>
  kernels.filter((one) => isAffected(one) && one.limit != null && bytesOf(one) >= one.limit && one.read_bytes != null);
const readsLittle = (kernel) => kernel.read_bytes < kernel.limit;
const readsLittleWords = "past the threshold but reading less than it";

// Above the plot there is a line for the label of each of the first few thresholds.
function chartOptions(x, y, tooltip, thresholds) {
  const top = 8 + 14 * Math.min(thresholds.length, 4);
  const plugins = { legend: { display: false }, tooltip };
  return { animation: false, maintainAspectRatio: false, layout: { padding: { top } }, scales: { x, y }, plugins };
}

// `weight()` is "kernels" or "launches".
function histogram(axis, weight, stacked, onPick) {
  const count = (axis.max - axis.min) * binsPerDoubling;
  const start = (bin) => axis.min + bin / binsPerDoubling;
  const binOf = (bytes) => (bytes == null ? count - 1 : Math.floor((power(bytes) - axis.min) * binsPerDoubling));
  const binsOf = (kernel) => axis.bounds(kernel).map(binOf);
  const isRange = (kernel) => axis.bounds(kernel)[1] == null || binsOf(kernel)[0] !== binsOf(kernel)[1];
  const weightOf = (kernel) => (weight() === "kernels" ? 1 : kernel.launches);

  const bandsOf = ({ colour: paint, kernels }) =>
    [...groupBy(kernels.filter(isRange), (kernel) => `${binsOf(kernel)}`).values()].map((some) => {
      const [first, last] = binsOf(some[0]);
      const y = sumOf(some, weightOf);
      return { from: start(first), to: start(last + 1), y, ink: colour(paint), text: `${grouped(y)} somewhere here` };
    });
  const barsOf = ({ name, colour: paint, kernels }) => {
    const bins = Array.from({ length: count }, (_, bin) => ({ x: start(bin + 0.5), y: 0 }));
    for (const kernel of kernels) bins[binsOf(kernel)[0]].y += isRange(kernel) ? 0 : weightOf(kernel);
    return { label: name, data: bins, backgroundColor: colour(paint), categoryPercentage: 0.9, barPercentage: 1 };
  };
  const firstByte = (bin) => Math.ceil(2 ** start(bin));
  const sizesOf = (first, last) => `${grouped(firstByte(first))} to ${grouped(firstByte(last + 1) - 1)} bytes`;
  const title = ([{ dataIndex }]) => sizesOf(dataIndex, dataIndex);
  // Each bar that the box touches counts whole, and a band if all of it lies within those bars.
  const pickBox = (kernels, { left, right }) => {
    const [first, last] = [left, right].map((x) => Math.min(Math.max(binOf(2 ** x), 0), count - 1));
    const inside = kernels.filter((kernel) => binsOf(kernel).every((bin) => first <= bin && bin <= last));
    if (inside.length > 0) onPick(inside, `from ${sizesOf(first, last)}`);
  };

  return {
    whyNot: (kernel) => (!axis.bounds(kernel) ? axis.whyUnknown(kernel) : weightOf(kernel) == null && noLaunches),
    isRange,
    rangeWords: "as a pale band over the sizes that they may have",
    pickBox,
    pickAt: (series, { x }) => pickBox(kernelsIn(series), { left: x, right: x }),
    configure(series) {
      const datasets = series.map(barsOf);
      const bands = sortedBy(series.flatMap(bandsOf), ({ y }) => y, true);
      const highest = mostOf(
        datasets.flatMap((bars) => bars.data.map(({ y }) => y)),
        bands[0]?.y ?? 0,
      );
      bands.forEach((band, i) => (i >= mostBandLabels || band.y < highest / 10) && (band.text = null));
      const ticks = { precision: 0, maxTicksLimit: 6, callback: (n) => shortNumbers.format(n) };
      const scale = { beginAtZero: true, suggestedMax: 1.1 * highest, stacked, ticks };
      const y = scaleOf(weight() === "kernels" ? "Kernels" : "Launches", scale);
      const across = axis.thresholds(kernelsIn(series));
      const options = chartOptions(byteScale(axis, stacked), y, { callbacks: { title } }, across);
      return { type: "bar", data: { datasets, bands }, options, plugins: [overlay({ across, bands })] };
    },
  };
}

// `up` is the other axis: { whyNot(kernel), place(kernel), words(kernel), scale(), marks(kernels) }. Kernels at the
// same place share a point. A click picks all those under it, or else those of the shaded corner that it is in.
function scatter(axis, up, onPick) {
  const isRange = (kernel) => axis.bounds(kernel)[0] !== axis.bounds(kernel)[1];
  const exactPlace = (kernel) => `${axis.bounds(kernel)} ${up.place(kernel)}`;
  const roughPlace = (kernel) =>
    `${axis.bounds(kernel).map((size) => size && Math.round(16 * power(size)))} ${Math.round(16 * up.place(kernel))}`;
  const endsOf = (kernel) => axis.bounds(kernel).map((size) => (size == null ? axis.max : power(size)));
  const pointsOf = (kernels) =>
    [...groupBy(kernels, kernels.length > mostPoints ? roughPlace : exactPlace).values()].map((some) => {
      const [from, to] = endsOf(some[0]);
      return { x: (from + to) / 2, y: up.place(some[0]), kernels: some, ...(isRange(some[0]) && { from, to }) };
    });
  const label = ({ raw: { kernels } }) => {
    const [first] = kernels;
    const others = kernels.length > 1 ? ` and ${counted(kernels.length - 1, "other")}` : "";
    return [elided(first.name, 50) + others, `${rangeText(...axis.bounds(first))} bytes, ${up.words(first)}`];
  };

  return {
    whyNot: (kernel) => up.whyNot(kernel) || (!axis.bounds(kernel) && axis.whyUnknown(kernel)),
    isRange,
    rangeWords: "as a ring on a line over the sizes that they may have",
    hasHeight: true,
    pickAt(series, { x, y }, points) {
      const under = points.flatMap(({ kernels }) => kernels);
      const corner = up.marks?.(kernelsIn(series)).corner;
      const isInCorner = corner != null && x >= power(corner) && y < power(corner);
      const inCorner = isInCorner ? pastThreshold(currentKernels(series)).filter(readsLittle) : [];
      if (under.length > 0) onPick(under, "at the point that you clicked");
      else if (inCorner.length > 0) onPick(inCorner, readsLittleWords);
    },
    pickBox(kernels, { left, right, bottom, top }) {
      const inside = kernels.filter((kernel) => {
        const [x, y] = [sumOf(endsOf(kernel), (end) => end) / 2, up.place(kernel)];
        return left <= x && x <= right && bottom <= y && y <= top;
      });
      if (inside.length > 0) onPick(inside, "in the box that you dragged");
    },
    configure(series) {
      // Chart.js is slow if a dataset's points differ in their looks, so the rings have their own.
      const datasets = series.flatMap(({ name, colour: paint, kernels }) =>
        [...groupBy(kernels, isRange)].map(([areRings, some]) => {
          const ink = `${colour(paint)}cc`;
          const backgroundColor = areRings ? "transparent" : ink;
          return { label: name, data: pointsOf(some), backgroundColor, borderColor: ink, borderWidth: 1, clip: 8 };
        }),
      );
      const pointRadius = sumOf(datasets, ({ data: points }) => points.length) > 300 ? 2.5 : 4.5;
      // A later series, such as the new kernels of a diff, goes on top.
      datasets.forEach((dataset, i) => Object.assign(dataset, { pointRadius, order: -i }));
      const marks = { across: axis.thresholds(kernelsIn(series)), ...up.marks?.(kernelsIn(series)) };
      const tooltip = { filter: (_, i) => i < 3, callbacks: { label } };
      const options = chartOptions(byteScale(axis), up.scale(), tooltip, marks.across);
      options.interaction = { mode: "point", intersect: true };
      return { type: "scatter", data: { datasets }, options, plugins: [overlay(marks)] };
    },
  };
}

function launchAxis(kernels) {
  const place = ({ launches }) => Math.log10(launches);
  const max = Math.ceil(mostOf(kernels.filter(({ launches }) => launches > 0).map(place), 1) + 0.1);
  const ticks = { precision: 0, maxTicksLimit: 8, callback: (exponent) => shortNumbers.format(10 ** exponent) };
  return {
    whyNot: ({ launches }) => (launches == null ? noLaunches : launches === 0 && "never launched"),
    place,
    words: ({ launches }) => counted(launches, "launch"),
    scale: () => scaleOf("Launches", { min: 0, max, ticks }),
  };
}

function readAxis(kernels) {
  const axis = sizeAxis(sizeKinds.read, kernels);
  return {
    whyNot: (kernel) => !axis.bounds(kernel) && axis.whyUnknown(kernel),
    place: (kernel) => power(kernel.read_bytes),
    words: (kernel) => `reads at most ${grouped(kernel.read_bytes)}`,
    scale: () => byteScale(axis),
    marks: (some) => ({ up: thresholdsOf(some), corner: firstThreshold(some) }),
  };
}
