// The plots' axes, and what is drawn over a plot: thresholds and ranges. Sizes are plotted as powers of two.
const power = (bytes) => Math.log2(Math.max(bytes, 1));

// Those of these kernels' programs, each size once.
function thresholdsOf(kernels) {
  const programs = new Set(kernels.map(({ program }) => program));
  const all = sortedBy(
    data.thresholds.filter(({ program }) => programs.has(program)),
    ({ rules }) => rules ?? "",
  );
  return sortedBy(
    [...groupBy(all, ({ bytes }) => bytes).values()].map(([first]) => first),
    ({ bytes }) => bytes,
  );
}
const thresholdName = ({ bytes, mechanism, rules }) =>
  `${rules ? `${elided(rules, 20)}: ` : ""}${mechanism} from ${grouped(bytes)}`;
const firstThreshold = (kernels) => thresholdsOf(kernels).find(({ rules }) => !rules)?.bytes;

// `bounds(kernel)` is [least, most], or null for an unknown size. `most` is null where there is no limit.
const exactly = (size) => (size == null ? null : [size, size]);
const sizeKinds = {
  closure: {
    title: "Closure size",
    hasThresholds: true,
    bounds: (kernel) =>
      exactly(kernel.closure_size) ?? (kernel.closure_min == null ? null : [kernel.closure_min, kernel.closure_max]),
    whyUnknown: () => "the closure's size is not known",
  },
  functor: {
    title: "Functor size",
    bounds: (kernel) => exactly(kernel.functor_size),
    whyUnknown: () => "the functor's size is not known without the hook",
  },
  read: {
    title: "Most bytes read",
    hasThresholds: true,
    bounds: (kernel) => exactly(kernel.read_bytes),
    whyUnknown(kernel) {
      if (kernel.why_unread) return kernel.why_unread;
      if (kernel.only_in === "run") return "no certain match in the target";
      return kernel.registers == null
        ? "no device code was seen; it comes from a GPU build"
        : "nothing bounds what is read";
    },
  },
};

// From a power of two to another, with room for these kernels and the thresholds.
function sizeAxis(kind, kernels) {
  const thresholds = (some) => (kind.hasThresholds ? thresholdsOf(some) : []);
  const sizes = kernels
    .flatMap((kernel) => kind.bounds(kernel) ?? [])
    .concat(thresholds(kernels).map(({ bytes }) => bytes));
  const powers = sizes.filter((size) => size != null).map(power);
  return { ...kind, thresholds, min: Math.floor(leastOf(powers, 6)), max: Math.floor(mostOf(powers, 6)) + 1 };
}

function scaleOf(title, { ticks, ...rest }) {
  return {
    type: "linear",
    offset: false,
    title: { display: true, text: title, color: colour("muted") },
    grid: { color: colour("line"), borderColor: colour("line"), offset: false },
    ticks: { color: colour("muted"), maxRotation: 0, ...ticks },
    ...rest,
  };
}

// It labels every power of two, or every second or third where there is too little room.
function byteScale({ title, min, max }, stacked = false) {
  function callback(exponent) {
    const [room, needed] = this.axis === "x" ? [this.chart.width - 70, 32] : [this.chart.height - 70, 16];
    if ((exponent - 9) % Math.ceil((needed * (max - min)) / Math.max(room, 1)) !== 0) return "";
    return exponent < 10 ? `${2 ** exponent}` : `${grouped(2 ** (exponent - 10))}K`;
  }
  return scaleOf(title, { min, max, stacked, ticks: { stepSize: 1, maxTicksLimit: 64, autoSkip: false, callback } });
}

// Writes labels inside a plot, each lower until it is clear of those before it.
function labeller({ ctx, chartArea }) {
  const taken = [];
  return (text, x, top) => {
    const width = ctx.measureText(text).width + 4;
    const left = Math.max(x + 3 + width < chartArea.right ? x + 3 : x - 3 - width, chartArea.left);
    const covers = (box) => left < box.left + box.width && box.left < left + width && Math.abs(top - box.top) < 14;
    while (taken.some(covers)) top += 14;
    if (top + 14 > chartArea.bottom) return;
    taken.push({ left, top, width });
    const ink = ctx.strokeStyle;
    ctx.fillStyle = `${colour("card")}d0`;
    ctx.fillRect(left, top, width, 13);
    ctx.fillStyle = ink;
    ctx.fillText(text, left + 2, top + 10);
  };
}

function stroke(ctx, ink, dashes, [x1, y1], [x2, y2]) {
  ctx.strokeStyle = ink;
  ctx.setLineDash(dashes);
  ctx.beginPath();
  ctx.moveTo(x1, y1);
  ctx.lineTo(x2, y2);
  ctx.stroke();
}

// `across` has the thresholds of the size axis. A plot of bytes against bytes also has `up`, and gets a diagonal. There,
// all is shaded that lies right of the size `corner` and below it. A band is { from, to, y, text, ink }: kernels that
// are somewhere between two sizes. A point with `from` and `to` gets a line between them.
const overlay = ({ across, up = null, bands = [], corner = null }) => ({
  id: "overlay",
  beforeDatasetsDraw({ ctx, chartArea, scales: { x, y }, data: { datasets } }) {
    const at = (a, b) => [x.getPixelForValue(a), y.getPixelForValue(b)];
    ctx.save();
    for (const { from, to, y: height, ink } of bands) {
      const [[left, top], [right]] = [at(from, height), at(to, 0)];
      ctx.fillStyle = `${ink}30`;
      ctx.fillRect(left, top, right - left, chartArea.bottom - top);
      stroke(ctx, ink, [], [left, top], [right, top]);
    }
    for (const { data: points, borderColor } of datasets) {
      for (const point of points.filter(({ from }) => from != null)) {
        stroke(ctx, borderColor, [], at(point.from, point.y), at(point.to, point.y));
      }
    }
    if (up) {
      const [low, high] = [Math.max(x.min, y.min), Math.min(x.max, y.max)];
      stroke(ctx, colour("muted"), [], at(low, low), at(high, high));
    }
    if (corner != null) {
      const [left, top] = at(power(corner), power(corner));
      ctx.fillStyle = `${colour("good")}22`;
      ctx.fillRect(left, top, chartArea.right - left, chartArea.bottom - top);
    }
    ctx.restore();
  },
  afterDatasetsDraw(chart) {
    const { ctx, chartArea, scales } = chart;
    const style = ({ rules }) => (rules ? [colour("muted"), [2, 3]] : [colour("text"), [5, 3]]);
    const label = labeller(chart);
    ctx.save();
    ctx.font = `11px ${Chart.defaults.font.family}`;
    for (const threshold of up ?? []) {
      const y = Math.round(scales.y.getPixelForValue(power(threshold.bytes))) + 0.5;
      stroke(ctx, ...style(threshold), [chartArea.left, y], [chartArea.right, y]);
    }
    const placeOf = ({ bytes }) => Math.round(scales.x.getPixelForValue(power(bytes))) + 0.5;
    for (const threshold of across)
      stroke(ctx, ...style(threshold), [placeOf(threshold), 2], [placeOf(threshold), chartArea.bottom]);
    for (const threshold of across) {
      [ctx.strokeStyle] = style(threshold);
      label(thresholdName(threshold), placeOf(threshold), 2);
    }
    ctx.strokeStyle = colour("text");
    for (const { from, y, text } of bands.filter((band) => band.text)) {
      label(text, scales.x.getPixelForValue(from), scales.y.getPixelForValue(y) - 14);
    }
    ctx.restore();
  },
});
