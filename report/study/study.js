// The shares of the mechanisms and the percentiles, from the same figures as the CSV.
const everything = "[all]";
const applications = [...new Set(data.figures.map((figure) => figure.application))];
// With one application, its figures are those of all.
const figures = data.figures.filter((figure) => applications.length > 2 || figure.application !== everything);
const studiedSize = figures.find((figure) => figure.size)?.size ?? "closure";

const applicationColumn = {
  title: "Application",
  kind: "name",
  value: ([{ application }]) => (application === everything ? "All" : elided(application, 40)),
};
const evidenceColumn = { title: "Evidence", kind: "narrow", value: ([{ evidence }]) => evidence };
const totalClass = ([{ application }]) => (application === everything ? "total" : null);

function shareBar(group) {
  let left = 0;
  const pieces = group.map(({ mechanism, count, total }) => {
    const style = `left: ${(100 * left) / total}%; width: ${(100 * count) / total}%`;
    left += count;
    return element("span", { class: mechanism, style, title: `${mechanism}: ${grouped(count)}` });
  });
  return element("div", { class: "bar", "aria-hidden": true }, pieces);
}

function shareTable(chosen) {
  const shareColumn = (title, count) => ({
    title,
    kind: "number",
    value: (group) => count(group) || null,
    show: (group) => share(count(group), group[0].total),
  });
  const of = (mechanism) => (group) => group.find((figure) => figure.mechanism === mechanism).count;
  const columns = [
    applicationColumn,
    { title: "Rules", kind: "narrow", value: ([{ rules }]) => elided(rules, 40) },
    ...["Argument", "Constant", "Global", "Unknown"].map((title) => ({
      ...shareColumn(title, of(title.toLowerCase())),
      title: key(title.toLowerCase(), title),
    })),
    shareColumn("Borderline", (group) => group.reduce((sum, figure) => sum + figure.borderline, 0)),
    evidenceColumn,
    { title: "Share", kind: "picture", show: shareBar },
  ];
  const groups = groupBy(chosen, ({ application, rules }) => JSON.stringify([application, rules]));
  return plainTable(columns, [...groups.values()], totalClass);
}

function percentileTable(chosen) {
  const groups = [...groupBy(chosen, (figure) => figure.application).values()];
  const columns = groups[0].map(({ percentile }, i) => {
    const title = { 0: "Min", 100: "Max" }[percentile] ?? `${percentile}%`;
    const show = (group) => rangeText(group[i].bytes, group[i].bytes_max);
    return { ...numberColumn(title, (group) => group[i].bytes), show };
  });
  return plainTable([applicationColumn, ...columns, evidenceColumn], groups, totalClass);
}

function addFigures(title, statistic, tableFor) {
  const byWeight = groupBy(
    figures.filter((figure) => figure.statistic === statistic),
    (figure) => figure.weight,
  );
  if (byWeight.size === 0) return;
  const holder = element("div", {});
  const table = () => explained(tableFor(byWeight.get(weight.value())));
  const weight = choice(statistic, "by", [...byWeight.keys()], () => {
    holder.replaceChildren(table());
    fitAll();
  });
  holder.append(table());
  const node = card(title, byWeight.size > 1 && weight.node, holder);
  node.id = statistic;
  drawn.append(node);
}

addFigures("Mechanisms under each set of rules", "mechanism", shareTable);
addFigures(
  studiedSize === "read" ? "Percentiles of bytes read" : `Percentiles of ${studiedSize} size, in bytes`,
  "percentile",
  percentileTable,
);
showKernels("Application", studiedSize);
