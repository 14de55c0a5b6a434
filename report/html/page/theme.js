// The page follows the system's light or dark setting until the reader chooses. It announces each change as "theme".
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const themeButton = element("button", {
  id: "theme",
  onclick: () => setTheme(document.documentElement.dataset.theme !== "dark"),
});

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  themeButton.textContent = dark ? "Light theme" : "Dark theme";
  document.dispatchEvent(new Event("theme"));
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
// Paper is white.
addEventListener("beforeprint", () => {
  if (document.documentElement.dataset.theme !== "dark") return;
  setTheme(false);
  addEventListener("afterprint", () => setTheme(true), { once: true });
});
document.querySelector("header").append(themeButton);
setTheme(systemIsDark.matches);
