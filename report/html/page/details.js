// What a kernel's row opens to: the answer in words first, then its lines, bytes, members and facts.
const membersAtOnce = 80;
const useOfLetter = { y: "yes", m: "maybe", n: "no" };

function sentences(kernel) {
  const findings = linesOf(kernel, "finding").map(({ text }) => element("p", { class: "finding" }, text));
  return element(
    "div",
    { class: "words" },
    findings,
    linesOf(kernel, "fact").map(({ text }) => element("p", {}, text)),
  );
}

function adviceList(kernel) {
  const items = [];
  for (const { kind, text } of linesOf(kernel, "action", "warning", "outcome", "source")) {
    const last = items.at(-1);
    if (kind === "outcome") last.append(element("div", { class: "muted" }, text));
    else if (kind === "source" && last.lastChild.localName === "pre") last.lastChild.append(`\n${text}`);
    else if (kind === "source") last.append(element("pre", {}, text));
    else items.push(element("li", {}, kind === "warning" && "Warning: ", text));
  }
  if (items.length === 0) return null;
  const cautions = linesOf(kernel, "caution").map(({ text }) => note(text));
  return element("div", { class: "advice" }, element("h3", {}, "What to try"), element("ol", {}, items), cautions);
}

// The functor's own members, and as many levels inside them as keep the list short.
function levelsThatFit(members) {
  let levels = 1;
  const count = () => members.filter(({ level }) => level <= levels).length;
  while (members.some(({ level }) => level >= levels) && count() <= membersAtOnce) ++levels;
  return levels;
}

function memberTable(kernel) {
  const { layout, uses } = kernel.details;
  if (layout == null) return note("The members are not known. Build with $(kstat flags --debug).");
  const members = (membersOfLayout.get(layout) ?? []).map((member, i) => ({ ...member, use: useOfLetter[uses?.[i]] }));
  const overhead = segmentsOf(kernel).find(({ kind }) => kind === "overhead");
  if (overhead) members.push({ ...overhead, depth: 0, level: 0 });
  const nameOf = ({ name, kind }) => name ?? `[${{ member: "no name", overhead: kindTitles.overhead }[kind] ?? kind}]`;
  const indented = (member) => element("div", { style: `margin-left: ${Math.min(member.depth, 8)}em` }, nameOf(member));
  const columns = [
    numberColumn("Offset", ({ offset }) => offset),
    { title: "Size", kind: "number", show: ({ size, is_bound: isBound }) => (isBound ? "≤" : "") + grouped(size) },
    { title: "Read", kind: "narrow", value: ({ use }) => use, show: ({ use }) => use && key(use) },
    { title: "Member", kind: "text lead", show: indented },
    { title: "Type", kind: "text", value: ({ type }) => type },
  ];
  const holder = element("div", { class: "members fitted" });
  const show = (levels) => {
    const listed = members.filter(({ level }) => level < levels);
    const table = plainTable(columns, listed);
    const text = `Show ${counted(members.length - listed.length, "more nested member")}`;
    const more =
      listed.length < members.length && element("button", { class: "more", onclick: () => show(Infinity) }, text);
    holder.replaceChildren(table, more || "", glossary(table));
    queueMicrotask(() => fit(table));
  };
  show(levelsThatFit(members));
  return holder;
}

// The line that matters most is in bold. A figure that is zero on every line is left out.
function codeLineTable({ details }) {
  const lines = codeLinesOfKernel.get(details.kernel);
  if (!lines) return null;
  const figure = (title, name) => numberColumn(title, (line) => line[name] || null);
  const columns = [
    figure("Instructions", "instructions"),
    figure("Stack accesses", "stack_accesses"),
    figure("Spills", "spill_accesses"),
    figure("FP64", "fp64_ops"),
    figure("CAS loops", "cas_loops"),
    figure("64-bit divisions", "int64_divisions"),
    { title: "Line", kind: "narrow", value: ({ place }) => place },
    { title: "Text", kind: "name", value: ({ text }) => text, show: ({ text }) => text && element("code", {}, text) },
  ];
  const table = plainTable(columns, lines, (line) => (line.is_marked ? "strong" : null));
  // Its width is known once it is in the page.
  queueMicrotask(() => fit(table));
  return element("div", { class: "code-lines" }, element("h3", {}, "By source line"), explained(table));
}

function factList({ details, evidence }) {
  const facts = [
    ["Label", details.label],
    ["Functor", details.functor_type],
    ["Work tag", details.work_tag],
    ["Source", details.source],
    ["Launch", [details.pattern, details.policy, details.exec_space].filter(Boolean).join(", ")],
    ["Hint", details.hint !== "none" && details.hint],
    ["Rules", details.rules && `${details.rules} (${evidence})`],
    ["Architecture", details.arch],
    ["ID", details.kernel_id],
  ].filter(([, value]) => value);
  return element(
    "dl",
    {},
    facts.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
}

const leftOutNote = () => note("This kernel's details were left out, to keep the page small. kstat explain has them.");

function kernelDetails(kernel) {
  if (!kernel.details) return leftOutNote();
  const scale = bytesOf(kernel);
  const bytes = scale > 0 && [byteBar(kernel, scale, true), barLegend([kernel], scale), memberTable(kernel)];
  return [sentences(kernel), adviceList(kernel), codeLineTable(kernel), bytes, factList(kernel)];
}
