// What a test's script may use. It runs as a module after the page's own.
const say = (...values) => console.log(values.join(" "));
const all = (selector) => [...document.querySelectorAll(selector)];
const names = () => all("#kernels tr.opens td:first-child").map((cell) => cell.textContent);
const press = (text) => all("button").find((button) => button.textContent.startsWith(text)).click();

function search(text) {
  const input = document.querySelector("input[type=search]");
  input.value = text;
  input.dispatchEvent(new Event("input"));
}
