// Lets the mouse click in a plot, or drag a box over it. A finger scrolls the page instead, and can tap.
const shortestDrag = 5; // In pixels. Anything shorter is a click.

// `onClick` gets { x, y } and the points there, and `onBox` gets { left, right, bottom, top }, all in the axes' units.
// Without `hasHeight`, the box is as high as the plot.
function addBrush(chart, { hasHeight, onClick, onBox }) {
  const { canvas } = chart;
  const shape = element("div", { class: "brush", hidden: "" });
  canvas.after(shape);
  let start = null;
  let wasDragged = false;
  const [xAt, yAt] = ["x", "y"].map((axis) => (pixel) => chart.scales[axis].getValueForPixel(pixel));

  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const boxTo = (end) => {
    const [top, bottom] = hasHeight ? [start.y, end.y] : [chart.chartArea.top, chart.chartArea.bottom];
    const [x, y] = [Math.min(start.x, end.x), Math.min(top, bottom)];
    return new DOMRect(x, y, Math.abs(end.x - start.x), Math.abs(bottom - top));
  };

  const move = (event) => {
    const end = placeOf(event);
    if (Math.hypot(end.x - start.x, end.y - start.y) >= shortestDrag) wasDragged = true;
    const { x, y, width, height } = boxTo(end);
    shape.hidden = !wasDragged;
    shape.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  };
  const finish = (event) => {
    removeEventListener("pointermove", move);
    move(event);
    shape.hidden = true;
    if (!wasDragged) return;
    const { left, right, top, bottom } = boxTo(placeOf(event));
    onBox({ left: xAt(left), right: xAt(right), bottom: yAt(bottom), top: yAt(top) });
  };
  canvas.addEventListener("click", (event) => {
    const { x, y } = placeOf(event);
    const { left, right, top, bottom } = chart.chartArea;
    const points = chart
      .getElementsAtEventForMode(event, "point", { intersect: true })
      .map(({ datasetIndex, index }) => chart.data.datasets[datasetIndex].data[index]);
    const isInside = left <= x && x <= right && top <= y && y <= bottom;
    if (!wasDragged && (isInside || points.length > 0)) onClick({ x: xAt(x), y: yAt(y) }, points);
  });
  canvas.addEventListener("pointerdown", (event) => {
    wasDragged = false;
    if (event.button !== 0 || event.pointerType === "touch") return;
    event.preventDefault();
    start = placeOf(event);
    addEventListener("pointermove", move);
    addEventListener("pointerup", finish, { once: true });
  });
}
