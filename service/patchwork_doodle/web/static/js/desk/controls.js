// Helpers for the teacher's page. Those that draw leave alone whatever she is typing in.

import { button, html, refill } from "../dom.js";
import { language, say } from "../words.js";

/** @type {WeakMap<Element, string>} */
const drawnFor = new WeakMap();

/**
 * Fill an element, unless it already shows this state.
 * @type {(element: Element, state: unknown, draw: () => unknown) => void}
 */
export function redraw(element, state, draw) {
  const key = JSON.stringify([language(), state]);
  if (drawnFor.get(element) === key) return;
  drawnFor.set(element, key);
  refill(element, draw());
}

/**
 * A field that is being typed in is left alone.
 * @type {(field: HTMLInputElement, value: string | number | null) => void}
 */
export function showValue(field, value) {
  const isInUse = document.activeElement === field && document.hasFocus();
  if (!isInUse || !field.matches("input")) field.value = String(value ?? "");
}

/** @type {(select: HTMLSelectElement, options: string[][], chosen: string | null) => void} */
export function showOptions(select, options, chosen) {
  redraw(select, options, () => options.map(([value, text]) => html("option", { value }, text)));
  select.value = chosen ?? "";
}

/**
 * A click listener that ignores the second click of a double click.
 * @type {(act: () => unknown) => (event: MouseEvent) => void}
 */
export const once = (act) => (event) => {
  if (event.detail <= 1) act();
};

/** @type {(key: string, act: () => unknown, className?: string) => HTMLButtonElement} */
export const action = (key, act, className = "quiet") =>
  button({ class: `button ${className}`, "data-action": key, onclick: once(act) }, say(key));

/** @type {(element: HTMLElement, text?: string, tone?: string) => void} */
export function tell(element, text = "", tone = "") {
  if (element.textContent !== text) element.textContent = text;
  element.className = `notice ${tone}`;
}

/** @type {(content: Blob, name: string) => void} */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name.replace(/[\s/\\:*?"<>|·]+/g, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Error && "status" in error ? error.message : say("unreachable");

/** @type {(blob: Blob) => Promise<string | null>} Null if the browser cannot read it. */
export const inBase64 = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(new Blob([blob]));
  });

/** @param {string} encoded Text in UTF-8 and base 64. */
export const fromBase64 = (encoded) =>
  new TextDecoder().decode(Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)));
