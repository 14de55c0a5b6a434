// A kernel's bytes as a bar of its members, above a strip of those that it reads.
const kindTitles = {
  view: "View",
  array: "array",
  member: "other member",
  padding: "padding",
  opaque: "members not shown",
  overhead: "added by Kokkos",
};
const useTitles = { yes: "read", maybe: "maybe read", no: "never read" };

const bytesOf = (kernel) => Math.max(kernel.closure_size ?? kernel.closure_min ?? 0, kernel.functor_size ?? 0);
const bytesText = (kernel) =>
  kernel.closure_size == null && hasRange(kernel) ? `${closureRange(kernel)} bytes` : counted(bytesOf(kernel), "byte");
const segmentName = (segment) => segment.name ?? `[${segment.type ? "no name" : kindTitles[segment.kind]}]`;
const hasReads = (kernel) => kernel.details?.loaded != null;

function segmentsOf(kernel) {
  const own = kernel.functor_size ?? bytesOf(kernel);
  const members = segmentsOfLayout.get(kernel.details?.layout) ?? [{ kind: "opaque", offset: 0, size: own }];
  return [...members, { kind: "overhead", offset: own, size: bytesOf(kernel) - own }].filter(({ size }) => size > 0);
}

// Joins neighbours of one kind that would be too thin to see.
function joined(segments, thinnest) {
  const result = [];
  for (const segment of segments) {
    const last = result.at(-1);
    if (last?.kind === segment.kind && last.size < thinnest && segment.size < thinnest) {
      Object.assign(last, { size: last.size + segment.size, name: "several members" });
    } else {
      result.push({ ...segment });
    }
  }
  return result;
}

const largestDrawnThreshold = 4096; // A larger one would dwarf the bars.

// Wide enough for the kernels, and for their thresholds.
function barScale(kernels) {
  return mostOf(
    kernels.map((kernel) => Math.max(bytesOf(kernel), kernel.limit <= largestDrawnThreshold ? kernel.limit : 0)),
    1,
  );
}

function piece(kind, offset, size, scale, title) {
  const style = `left: ${(100 * offset) / scale}%; width: ${(100 * size) / scale}%`;
  return element("span", { class: kind, style, title });
}

// Later pieces cover earlier ones. Spans with less than `thinnest` between them are drawn as one.
function readStrip(kernel, scale, thinnest) {
  const end = Math.min(bytesOf(kernel), kernel.details.built_size ?? Infinity);
  const pieces = (use, text) => {
    const spans = [];
    for (const [offset, size] of text
      .split(" ")
      .filter(Boolean)
      .map((span) => span.split(":").map(Number))) {
      const [from, to] = [Math.max(offset, 0), Math.min(offset + size, end)];
      if (from >= to) continue;
      if (from - spans.at(-1)?.to < thinnest) spans.at(-1).to = to;
      else spans.push({ from, to });
    }
    return spans.map(({ from, to }) => piece(use, from, to - from, scale, useTitles[use]));
  };
  const { loaded, possible } = kernel.details;
  const all = [piece("no", 0, end, scale, useTitles.no), pieces("maybe", possible), pieces("yes", loaded)];
  return element("div", { class: "strip" }, all);
}

function byteBar(kernel, scale, large = false) {
  if (bytesOf(kernel) === 0) return null;
  const pieces = joined(segmentsOf(kernel), scale / (large ? 300 : 60)).map((segment) =>
    piece(
      segment.kind,
      segment.offset,
      segment.size,
      scale,
      `${segmentName(segment)}: ${counted(segment.size, "byte")}`,
    ),
  );
  const { limit, read_bytes: read } = kernel;
  const mark = limit != null && limit <= scale && piece("limit", limit, 0, scale, `Threshold: ${grouped(limit)}`);
  const label = bytesText(kernel) + (read == null ? "" : `, of which it reads at most ${grouped(read)}`);
  const bar = element("div", { class: large ? "bar large" : "bar" }, pieces, mark);
  const strip = hasReads(kernel) && readStrip(kernel, scale, scale / (large ? 1200 : 200));
  return element("div", { class: "bytes", role: "img", "aria-label": label }, bar, strip);
}

function barLegend(kernels, scale) {
  const kinds = new Set();
  for (const kernel of kernels) segmentsOf(kernel).forEach(({ kind }) => kinds.add(kind));
  if (kinds.size === 0) return null;
  return legend([
    element("span", {}, `A full bar is ${counted(scale, "byte")}:`),
    Object.entries(kindTitles).map(([kind, title]) => kinds.has(kind) && key(kind, title)),
    kernels.some(({ limit }) => limit != null && limit <= scale) && key("limit", "threshold"),
    kernels.some(hasReads) && Object.entries(useTitles).map(([use, title]) => key(use, title)),
  ]);
}
