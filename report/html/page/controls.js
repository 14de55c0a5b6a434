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

// Links to the page's parts, once they are all there.
function addContents() {
  const parts = [...document.querySelectorAll("main [id]")].filter((part) => part.matches("section, #plots"));
  const link = (part) => {
    const title = part.id === "plots" ? "Plots" : part.querySelector("h2").textContent;
    return element("button", { class: "link", onclick: () => part.scrollIntoView() }, title);
  };
  if (parts.length > 1) drawn.before(element("nav", { class: "legend" }, "Go to:", parts.map(link)));
}
