// Where a line may break. A browser breaks an option after its hyphens, and a long C++ name at any letter.
const longestPiece = 26; // It fits a phone's line, in bold.

function withBreaks(pieces) {
  return pieces.flatMap((piece, i) => (i === 0 ? [piece] : [document.createElement("wbr"), piece]));
}

// A piece that is too long takes a line of its own, and only then breaks between its own words.
function keptTogether(piece) {
  const isLong = piece.length > longestPiece;
  if (!isLong && !piece.includes("-")) return piece;
  const node = document.createElement("bdi");
  node.className = isLong ? "long" : "unbroken";
  node.append(...withBreaks(isLong ? piece.split(/(?<=[_.])(?!_)|(?<=[a-z])(?=[A-Z])/) : [piece]));
  return node;
}

// The same text, as strings and nodes. A long word may break after its punctuation.
function breakable(text) {
  const piecesOf = (word) => (word.length > 20 ? word.split(/(?<=::|[<(/@])(?!…)/) : [word]);
  return text
    .split(/(\S{21,}|\S*-[a-z]\S*)/i)
    .flatMap((part, i) => (i % 2 === 0 ? part || [] : withBreaks(piecesOf(part).map(keptTogether))));
}

for (const node of document.querySelectorAll("body p, body td")) node.replaceChildren(...breakable(node.textContent));
