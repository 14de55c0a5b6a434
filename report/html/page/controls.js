// Controls that keep their values when the reader leaves the page and comes back. A browser would put the values back
// by itself, but after the page has been drawn without them. So that is turned off, and the history holds them.
const settings = { ...history.state };

function remember(name, value) {
  settings[name] = value;
  try {
    history.replaceState(settings, "");
  } catch {
    // Safari refuses more than a few each second, and a sandboxed frame may refuse all.
  }
}

// `name` is the page's own for this setting.
function choice(name, label, values, onChange) {
  const value = () => (values.includes(settings[name]) ? settings[name] : values[0]);
  const onchange = () => {
    remember(name, values[select.selectedIndex]);
    onChange();
  };
  const options = values.map((each) => element("option", { selected: each === value() ? "" : null }, each));
  const select = element("select", { name, autocomplete: "off", onchange }, options);
  return { value, node: element("label", {}, element("span", { class: "muted" }, `${label} `), select) };
}

// The next Tab then goes on from there.
function goTo(part) {
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
  part.scrollIntoView();
}

// Keeps `node` where it is in the window while `change` redraws `part`. The part gives up no room that the window
// shows, since a page that got shorter could not be scrolled back to the same place.
function holdInPlace(node, part, change) {
  const before = node.getBoundingClientRect().top;
  const { top, height } = part.getBoundingClientRect();
  part.style.minHeight = `${Math.max(Math.min(height, innerHeight - top), 0)}px`;
  addEventListener("resize", () => (part.style.minHeight = ""), { once: true });
  change();
  scrollBy(0, node.getBoundingClientRect().top - before);
}

// Links to the page's parts, once they are all there.
function addContents() {
  const parts = [...document.querySelectorAll("main [id]")].filter((part) => part.matches("section, #plots"));
  const titleOfPart = (part) => (part.id === "plots" ? "Plots" : part.querySelector("h2").textContent);
  const links = parts.map((part) => link(titleOfPart(part), () => goTo(part)));
  if (parts.length > 1) document.querySelector("header").append(element("nav", { class: "legend" }, "Go to:", links));
}
