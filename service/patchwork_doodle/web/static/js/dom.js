// Building elements. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

export const embedded = (id) => JSON.parse(byId(id).textContent);

export const range = (length) => Array.from({ length }, (_, index) => index);

export const html = (tag, ...rest) => furnish(document.createElement(tag), ...rest);

export const svg = (tag, ...rest) => furnish(document.createElementNS(SVG, tag), ...rest);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

/** Children may be nested lists. What is null, undefined or false is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** As `fill`, and a child that had the keyboard's focus hands it to the one that replaces it. */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, input, select")];
  const focused = controls().indexOf(document.activeElement);
  fill(element, ...children);
  controls()[focused]?.focus();
}

/** Copy what a field holds. False when the browser refuses, and the text is then left selected. */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // The clipboard is closed to plain http, as on a school's own network, and to most frames.
    field.select();
    return document.execCommand("copy");
  }
}

export function randomText(length, letters) {
  const numbers = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(numbers, (number) => letters[number % letters.length]).join("");
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function furnish(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}
