// A kernel's bytes as a bar of its members.
const segmentsOfBar = groupBy(data.segments, (segment) => segment.bar);
const kindTitles = {
  view: "View",
  array: "array",
  member: "other member",
  padding: "padding",
  opaque: "members not known",
  overhead: "added by Kokkos",
};

const bytesOf = (kernel) => Math.max(kernel.closure_size ?? 0, kernel.functor_size ?? 0);
// The size at which the kernel leaves its first mechanism.
const limitOf = (kernel) => (kernel.headroom == null ? null : kernel.closure_max + kernel.headroom + 1);
const segmentName = (segment) => segment.name ?? `[${segment.type ? "no name" : kindTitles[segment.kind]}]`;

function segmentsOf(kernel) {
  const own = kernel.functor_size ?? bytesOf(kernel);
  const members = segmentsOfBar.get(kernel.bar) ?? [{ kind: "opaque", offset: 0, size: own }];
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

// Wide enough for the kernels, and for a limit that would not dwarf them.
function barScale(...kernels) {
  const limits = kernels.map(limitOf).filter((limit) => limit <= 4096);
  return Math.max(...kernels.map(bytesOf), ...limits, 1);
}

function byteBar(kernel, scale, large = false) {
  const percent = (bytes) => `${(100 * bytes) / scale}%`;
  const pieces = joined(segmentsOf(kernel), scale / (large ? 300 : 60)).map((segment) =>
    element("span", {
      class: segment.kind,
      style: `left: ${percent(segment.offset)}; width: ${percent(segment.size)}`,
      title: `${segmentName(segment)}: ${counted(segment.size, "byte")}`,
    }),
  );
  const limit = limitOf(kernel);
  const mark = { class: "limit", style: `left: calc(${percent(limit)} - 2px)`, title: `Threshold: ${grouped(limit)}` };
  const label = pieces.length > 0 ? counted(bytesOf(kernel), "byte") : "size not known";
  const attributes = { class: large ? "bar large" : "bar", role: "img", "aria-label": label };
  return element("div", attributes, pieces, limit != null && limit <= scale && element("span", mark));
}

function barLegend(kernels) {
  const kinds = new Set(kernels.flatMap((kernel) => segmentsOf(kernel).map(({ kind }) => kind)));
  const keys = Object.keys(kindTitles).filter((kind) => kinds.has(kind));
  return keys.length > 0 && legend([keys.map((kind) => key(kind, kindTitles[kind])), key("limit", "threshold")]);
}

function memberTable(kernel) {
  if (kernel.bar == null) return note("The members are not known. They come from a build with -g: see kstat explain.");
  const columns = [
    numberColumn("Offset", (segment) => segment.offset),
    numberColumn("Bytes", (segment) => segment.size),
    { title: "Member", value: segmentName, show: (segment) => key(segment.kind, elided(segmentName(segment), 60)) },
    { title: "Type", kind: "name", value: (segment) => segment.type },
  ];
  return element("div", { class: "members", tabindex: 0 }, plainTable(columns, segmentsOf(kernel)));
}
