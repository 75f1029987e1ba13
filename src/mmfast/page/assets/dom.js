// Builds elements. Text only ever becomes text nodes, so no symbol can turn into markup.

const LONG_WAIT = 5000; // ms
const DOUBLE_TAP = { time: 600, distance: 24 }; // at most, in ms and in pixels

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

/** With `retry`, a wait that grows long offers to ask again, since a server may hang. */
function drawWorking(text, retry) {
  const line = element("p.thinking", { role: "status" }, text);
  if (retry) setTimeout(() => line.append(button("", retry, "Try again")), LONG_WAIT);
  return line;
}

/**
 * A tap may move the page, and the second half of a double tap then lands on whatever has come
 * under the finger. Such a tap was not meant for that control, so it is ignored.
 */
function ignoreStrayTaps() {
  let last = { timeStamp: -Infinity };
  const placeOf = (control) => JSON.stringify(control.getBoundingClientRect());
  const watch = (event) => {
    const { timeStamp, clientX, clientY, detail, target } = event;
    if (detail === 0) return; // it came from the keyboard
    const control = target.closest("button, a, label, summary") ?? target;
    const isSecond =
      timeStamp - last.timeStamp < DOUBLE_TAP.time &&
      Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP.distance;
    if (isSecond && control !== last.control && placeOf(last.control) !== last.place) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      last = { timeStamp, clientX, clientY, control, place: placeOf(control) };
    }
  };
  for (const type of ["mousedown", "click"]) addEventListener(type, watch, { capture: true });
}
