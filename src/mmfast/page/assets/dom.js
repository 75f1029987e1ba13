// Builds elements. Text only ever becomes text nodes, so no symbol can turn into markup.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent); // from mmfast/page/assembly.py

/** `tag` may carry classes, as in "p.quiet". Children that are false or null are left out. */
function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node[key] = value;
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else if (value !== false) node.setAttribute(key, value);
  }
  fill(node, ...children);
  return node;
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter((child) => child !== false && child != null));
}

const button = (tag, onclick, ...children) =>
  element(`button${tag}`, { type: "button", onclick }, ...children);

/** Shows a message in a paragraph, or hides the paragraph if there is none. */
function say(node, message = "") {
  node.textContent = message;
  node.hidden = !message;
}

const figure = (number) =>
  number.toLocaleString("en", { notation: number < 1e12 ? "standard" : "scientific" });
const counted = (count, noun, plural = `${noun}s`) =>
  `${figure(count)} ${count === 1 ? noun : plural}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

const drawWorking = (text) => element("p.thinking", { role: "status" }, text);
