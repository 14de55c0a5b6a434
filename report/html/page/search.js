// A row matches if each word of a search is in one of its fields. A field is { title, texts(row) }, and the first is
// the name. Rows that share a list of texts, as those of one functor share its members, have it searched once.
function searcher(query, fields) {
  const finders = query
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const has = (text) => text != null && text.toLowerCase().includes(word);
      const inLongLists = new Map();
      const textIn = (texts) => {
        if (texts.length < 4) return texts.find(has);
        if (!inLongLists.has(texts)) inLongLists.set(texts, texts.find(has));
        return inLongLists.get(texts);
      };
      return (row) => {
        for (const field of fields) {
          const text = textIn(field.texts(row));
          if (text != null) return { field, text, word };
        }
        return null;
      };
    });

  const around = (text, word) => {
    const start = Math.max(text.toLowerCase().indexOf(word) - 30, 0);
    return (start > 0 ? "…" : "") + elided(text.slice(start), word.length + 60);
  };
  return {
    isEmpty: finders.length === 0,
    matches: (row) => finders.every((find) => find(row)),
    // Where the words are that the name lacks. Empty if it has them all.
    why(row) {
      const hits = finders.map((find) => find(row)).filter((hit) => hit && hit.field !== fields[0]);
      return [...new Set(hits.map(({ field, text, word }) => `${field.title}: ${around(text, word)}`))].join("; ");
    },
  };
}
