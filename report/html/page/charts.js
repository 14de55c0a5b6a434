// The two charts, drawn by Chart.js. A series is { name, colour, kernels }. Sizes are plotted as powers of two.
const binsPerDoubling = 2;

const thresholdLines = {
  id: "thresholdLines",
  afterDatasetsDraw({ ctx, chartArea, scales }, _, { thresholds }) {
    ctx.save();
    ctx.font = `11px ${Chart.defaults.font.family}`;
    thresholds.forEach(({ bytes, mechanism, rules }, i) => {
      const x = Math.round(scales.x.getPixelForValue(Math.log2(bytes))) + 0.5;
      const y = chartArea.top - 6 + 14 * (thresholds.length > 2 ? i : 0);
      ctx.strokeStyle = colour(rules ? "muted" : "text");
      ctx.setLineDash(rules ? [2, 3] : [5, 3]);
      ctx.beginPath();
      ctx.moveTo(x, y - 10);
      ctx.lineTo(x, chartArea.bottom);
      ctx.stroke();
      const label = rules ? elided(rules, 24) : `${mechanism} from ${grouped(bytes)}`;
      const width = ctx.measureText(label).width;
      const left = x + 5 + width < chartArea.right ? x + 5 : x - 5 - width;
      ctx.fillStyle = `${colour("card")}d0`;
      ctx.fillRect(left - 2, y - 10, width + 4, 13);
      ctx.fillStyle = ctx.strokeStyle;
      ctx.fillText(label, left, y);
    });
    ctx.restore();
  },
};

// `field` is "closure_size" or "functor_size". Thresholds apply to closures alone.
function sizeAxis(kernels, field) {
  const thresholds = field === "closure_size" ? [...data.thresholds].sort((a, b) => a.bytes - b.bytes) : [];
  const sizes = [...kernels.map((kernel) => kernel[field]), ...thresholds.map(({ bytes }) => bytes)];
  const powers = sizes.filter((size) => size != null).map((size) => Math.log2(Math.max(size, 1)));
  return {
    thresholds,
    title: field === "closure_size" ? "Closure size in bytes" : "Functor size in bytes",
    min: Math.floor(powers.reduce((a, b) => Math.min(a, b), 6)),
    max: Math.floor(powers.reduce((a, b) => Math.max(a, b), 6)) + 1,
    size: (kernel) => kernel[field],
    power: (kernel) => Math.log2(Math.max(kernel[field], 1)),
  };
}

function chartOptions(axis, yTitle, y, tooltip, stacked) {
  const scale = (text, { ticks, ...rest }) => ({
    type: "linear",
    offset: false,
    stacked,
    title: { display: true, text, color: colour("muted") },
    grid: { color: colour("line"), borderColor: colour("line"), offset: false },
    ticks: { color: colour("muted"), maxRotation: 0, ...ticks },
    ...rest,
  });
  const bytes = (power) => (power < 10 ? `${2 ** power}` : `${grouped(2 ** (power - 10))}K`);
  const x = { min: axis.min, max: axis.max, ticks: { stepSize: 1, maxTicksLimit: 64, callback: bytes } };
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 18 } },
    scales: { x: scale(axis.title, x), y: scale(yTitle, y) },
    plugins: { legend: { display: false }, tooltip, thresholdLines: { thresholds: axis.thresholds } },
  };
}

function histogram(axis, series, weight, stacked) {
  const count = (axis.max - axis.min) * binsPerDoubling;
  const start = (bin) => axis.min + bin / binsPerDoubling;
  const datasets = series.map(({ name, colour: paint, kernels }) => {
    const bins = Array.from({ length: count }, (_, bin) => ({ x: start(bin + 0.5), y: 0 }));
    for (const kernel of kernels.filter((each) => axis.size(each) != null)) {
      const bin = Math.floor((axis.power(kernel) - axis.min) * binsPerDoubling);
      bins[bin].y += weight === "kernels" ? 1 : (kernel.launches ?? 0);
    }
    return { label: name, data: bins, backgroundColor: colour(paint), categoryPercentage: 0.9, barPercentage: 1 };
  });
  const firstByte = (bin) => Math.ceil(2 ** start(bin));
  const title = ([{ dataIndex }]) => `${grouped(firstByte(dataIndex))} to ${grouped(firstByte(dataIndex + 1) - 1)} bytes`;
  const y = { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 6, callback: (n) => shortNumbers.format(n) } };
  const yTitle = weight === "kernels" ? "Kernels" : "Launches";
  return { type: "bar", data: { datasets }, options: chartOptions(axis, yTitle, y, { callbacks: { title } }, stacked) };
}

// Kernels at the same place share a point.
function scatter(axis, series, onPick) {
  let highest = 1;
  const datasets = series.map(({ name, colour: paint, kernels }) => {
    const placed = kernels.filter((kernel) => axis.size(kernel) != null && kernel.launches > 0);
    const points = [...groupBy(placed, (kernel) => `${axis.size(kernel)} ${kernel.launches}`).values()].map((all) => {
      highest = Math.max(highest, Math.log10(all[0].launches));
      return { x: axis.power(all[0]), y: Math.log10(all[0].launches), kernels: all };
    });
    const pointRadius = points.length > 300 ? 2 : 4.5;
    return { label: name, data: points, backgroundColor: `${colour(paint)}cc`, borderWidth: 0, pointRadius, clip: 8 };
  });
  const label = ({ raw: { kernels } }) => {
    const [first] = kernels;
    const others = kernels.length > 1 ? ` and ${counted(kernels.length - 1, "other")}` : "";
    return [elided(first.name, 50) + others, `${counted(axis.size(first), "byte")}, ${counted(first.launches, "launch")}`];
  };
  const ticks = { precision: 0, maxTicksLimit: 8, callback: (power) => shortNumbers.format(10 ** power) };
  const y = { min: 0, max: Math.ceil(highest + 0.1), ticks };
  const options = chartOptions(axis, "Launches", y, { filter: (_, i) => i < 3, callbacks: { label } }, false);
  options.interaction = { mode: "nearest", intersect: true };
  options.onClick = (_, [hit]) => hit && onPick(datasets[hit.datasetIndex].data[hit.index].kernels[0]);
  return { type: "scatter", data: { datasets }, options };
}

// Shows the chart that `configure()` describes. The result's `draw` makes it anew.
function plot(description, configure) {
  if (!window.Chart) return { node: note("This kstat was built without Chart.js, so it has no charts."), draw() {} };
  const canvas = element("canvas", { role: "img", "aria-label": description });
  let chart = null;
  const draw = () => {
    chart?.destroy();
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    chart = new Chart(canvas, { ...configure(), plugins: [thresholdLines] });
  };
  document.addEventListener("theme", draw);
  return { node: element("div", { class: "plot" }, canvas), draw };
}
