// A row matches if each word of a search is in one of its fields. A field is { title, texts(row), isKeyword }, and a
// word counts for the first field that has it. A keyword must be typed whole, so "changed" does not find "unchanged".
// Rows that share a list of texts, as those of one functor share its members, have it searched once.
function finderOf(word, fields) {
  const hasPart = (text) => text != null && text.toLowerCase().includes(word);
  const hasWhole = (text) => hasPart(text) && (text === word || text.split(/\W+/).includes(word));
  const inLongLists = new Map();
  const textIn = (texts, has) => {
    if (texts.length < 4) return texts.find(has);
    if (!inLongLists.has(texts)) inLongLists.set(texts, texts.find(has));
    return inLongLists.get(texts);
  };
  return (row) => {
    for (const { title, texts, isKeyword } of fields) {
      const text = textIn(texts(row), isKeyword ? hasWhole : hasPart);
      if (text != null) return { title, text, word };
    }
    return null;
  };
}

// The text with what `pattern` finds in it marked. Its places to break come first, since they depend on whole words.
function markedText(text, pattern) {
  const holder = element("div", {}, text);
  const spans = [...text.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]);
  const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let start = 0;
  for (const node of nodes) {
    const { length } = node;
    // From the last to the first, so that the node keeps its start.
    for (const [from, to] of spans.filter(([from, to]) => from < start + length && to > start).reverse()) {
      const range = new Range();
      range.setStart(node, Math.max(from - start, 0));
      range.setEnd(node, Math.min(to - start, length));
      range.surroundContents(element("mark", {}));
    }
    start += length;
  }
  return [...holder.childNodes];
}

function searcher(query, fields) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const finders = words.map((word) => finderOf(word, fields));
  const hits = (row) => finders.map((find) => find(row)).filter(Boolean);
  const around = (text, word) => {
    const start = Math.max(text.toLowerCase().indexOf(word) - 30, 0);
    return (start > 0 ? "…" : "") + elided(text.slice(start), word.length + 60);
  };
  const anyWord = new RegExp(words.map((word) => word.replace(/\W/g, "\\$&")).join("|"), "gi");
  const marked = (text) => (words.length === 0 ? text : markedText(text, anyWord));
  return {
    isEmpty: words.length === 0,
    matches: (row) => finders.every((find) => find(row)),
    marked,
    // As "name and member".
    fieldsOf: (row) => [...new Set(hits(row).map(({ title }) => title))].join(" and "),
    // Each field that matched, with its text unless the line's `name` shows the match. Null if there is no search.
    why(row, name) {
      const isShown = ({ title, word }) => title === "name" && name.toLowerCase().includes(word);
      const quote = (hit) => (isShown(hit) ? null : around(hit.text, hit.word));
      const distinct = groupBy(hits(row), (hit) => `${hit.title}\n${quote(hit)}`);
      const parts = [...distinct.values()].map(([hit], i) => [
        i > 0 && "; ",
        hit.title,
        quote(hit) && [": ", marked(quote(hit))],
      ]);
      return parts.length > 0 ? parts : null;
    },
  };
}
