// What a test's script may use. It runs as a module after the page's own.
const say = (...values) => console.log(values.join(" "));
const one = (selector) => document.querySelector(selector);
const all = (selector, inside = document) => [...inside.querySelectorAll(selector)];
const texts = (selector, inside) => all(selector, inside).map((node) => node.textContent.trim());
const press = (text) =>
  all("button")
    .find((button) => !button.hidden && button.textContent.startsWith(text))
    .click();
const pause = () => new Promise((resolve) => setTimeout(resolve, 300));

const names = () => texts("#kernels .named span");
const rowOf = (name) => all("#kernels tr.opens")[names().indexOf(name)];
const toggle = (name) => rowOf(name).querySelector("button").click();
const cells = (name, ...titles) =>
  titles.map((title) => rowOf(name).querySelector(`[data-title="${title}"]`).textContent).join("|");
const totals = () => one("[role=status]").textContent;

function search(text) {
  one("input[type=search]").value = text;
  one("input[type=search]").dispatchEvent(new Event("input"));
}

function choose(name, value) {
  one(`select[name=${name}]`).value = value;
  one(`select[name=${name}]`).dispatchEvent(new Event("change"));
}

const charts = (plot) => all(`[data-plot=${plot}] canvas`).map((canvas) => Chart.getChart(canvas));
const accounts = (plot) => texts(`[data-plot=${plot}] .account`);

// What a plot's bars, bands and points add up to.
function drawnIn({ config: { data } }) {
  const marks = [...data.datasets.flatMap((each) => each.data), ...(data.bands ?? [])];
  return marks.reduce((sum, mark) => sum + (mark.kernels?.length ?? mark.y), 0);
}

// Every text that the plots write when they are drawn again, with its box on its canvas.
function plotLabels() {
  const labels = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  for (const chart of all("canvas").map((canvas) => Chart.getChart(canvas))) {
    chart.ctx.fillText = function (text, x, y) {
      const size = this.measureText(text);
      const corner = (dx, dy) => this.getTransform().transformPoint({ x: x + dx, y: y + dy });
      const a = corner(-size.actualBoundingBoxLeft, -size.actualBoundingBoxAscent);
      const b = corner(size.actualBoundingBoxRight, size.actualBoundingBoxDescent);
      labels.push({ chart, text, box: new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y) });
      fillText.call(this, text, x, y);
    };
    chart.draw();
    delete chart.ctx.fillText;
  }
  return labels;
}

// Presses the mouse at one place of a plot and lets go at another. Both are in the axes' units.
function drag({ canvas, scales }, from, to) {
  const send = (type, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    const place = { clientX: left + scales.x.getPixelForValue(x), clientY: top + scales.y.getPixelForValue(y) };
    canvas.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true }));
  };
  send("pointerdown", from);
  send("pointermove", to);
  send("pointerup", to);
  send("click", to);
}

// The words, numbers and options that lie on two lines. A capital starts a new word of a C++ name.
function brokenWords() {
  const broken = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.matches("script, noscript")) continue;
    for (const { 0: word, index } of node.data.matchAll(/--[a-z-]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d[\d,]*\d/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = [...range.getClientRects()].filter(({ width }) => width > 0).map(({ top }) => top);
      if (new Set(tops).size > 1) broken.push(word);
    }
  }
  return broken;
}
