// A child often taps twice. The second tap must not land on what the first one brought up.

import { html } from "./dom.js";

const GUARD_MS = 700;
const HARMLESS_KEYS = /^(Arrow|Tab$)/;

const shield = html("div", { class: "shield", "aria-hidden": "true" });

/** @type {{key?: string, x?: number, y?: number}} */
let lastPress = {};
let hasScreenChanged = false;
let timer = 0;

/**
 * Call this when the screen has changed. For a moment, the spot or the key that was last pressed
 * does nothing; any other works at once.
 */
export function guardScreen() {
  const { x, y } = lastPress;
  hasScreenChanged = true;
  shield.className = `shield ${x === undefined ? "nowhere" : ""}`;
  Object.assign(shield.style, { left: `${x ?? 0}px`, top: `${y ?? 0}px` });
  // A modal dialog covers all that is outside it, so the shield must go inside.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), GUARD_MS);
}

/** @param {typeof lastPress} press */
function note(press) {
  lastPress = press;
  hasScreenChanged = false;
  shield.remove();
}

/** @param {PointerEvent} event */
function onPointer({ target, clientX, clientY }) {
  if (target !== shield) note({ x: clientX, y: clientY });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat } = event;
  const isEcho = hasScreenChanged && key === lastPress.key && (repeat || shield.isConnected);
  if (!isEcho || HARMLESS_KEYS.test(key)) return note({ key });
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", onPointer, { capture: true });
addEventListener("keydown", onKey, { capture: true });
// The keyboard's focus stays where it is.
shield.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
