// What to work on, and then the kernels. work_tables.cpp writes the items, each as lines of several kinds.
const kernelsOfItem = groupBy(data.work_kernels, ({ item }) => item);
const workItems = [...groupBy(data.work_lines, ({ item }) => item)].map(([item, lines]) => ({
  texts: (...kinds) => lines.filter(({ kind, text }) => text && kinds.includes(kind)).map(({ text }) => text),
  kernels: (kernelsOfItem.get(item) ?? []).map(({ kernel }) => data.kernels[kernel]).filter(Boolean),
}));
const itemsOfKind = (kind) => workItems.filter(({ texts }) => texts(kind).length > 0);

function workTitle({ texts }) {
  const figures = texts("figure").map((text) => ` · ${text}`);
  return [element("b", {}, texts("piece", "runner-up")), element("span", { class: "muted" }, figures)];
}

// A page that is cut to size may lack the kernels.
function openButton({ texts, kernels }) {
  const open = () => kernelBrowser.reveal(kernels, `of ${texts("piece", "runner-up")}`);
  return kernels.length > 0 && link(kernels.length > 1 ? "Open them" : "Open it", open);
}

function workPiece(item) {
  const { texts } = item;
  const command = (text) => ["Next: ", element("code", {}, text.replace(/^Next: /, ""))];
  return element(
    "li",
    {},
    element("h3", {}, workTitle(item), " ", openButton(item)),
    element("p", { class: "reason" }, texts("reason").join(" ")),
    texts("remedy").map((text) => element("p", { class: "remedy" }, "Remedy: ", text)),
    texts("next").map((text) => element("p", { class: "command" }, command(text))),
  );
}

function runnersUp() {
  const line = (item) => element("li", {}, workTitle(item), `. ${item.texts("reason").join(" ")} `, openButton(item));
  const lines = itemsOfKind("runner-up").map(line);
  const title = element("h3", {}, "Of the rest, the worst by each other cause");
  return lines.length > 0 && element("div", { id: "runners-up" }, title, element("ul", {}, lines));
}

function addWork() {
  const pieces = itemsOfKind("piece");
  if (pieces.length === 0) return;
  const isUntimed = !isForeign && data.kernels.every((kernel) => kernel.total_ns == null);
  const caveat = " Nothing was timed, so skip what you never launch. The report of a kstat run ranks by time.";
  const ranking = pieces.length > 1 && note(`${workItems[0].texts("heading")}.${isUntimed ? caveat : ""}`);
  const content = element("div", { class: "stack" }, ranking, element("ol", {}, pieces.map(workPiece)), runnersUp());
  const node = card("What to work on", null, content);
  node.id = "work";
  document.getElementById("next").remove();
  document.getElementById("answer")["hasErrors" in document.body.dataset ? "after" : "before"](node);
}

addWork();
const kernelBrowser = showKernels("Program", "closure");
