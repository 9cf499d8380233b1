// What the teacher has in hand. It stays in this browser, so that marking can wait for another day.

import { thisBrowser } from "../storage.js";

const BLANK = { choice: null, given: null, source: "unknown", picks: {}, pupils: [] };

/**
 * `given` is the code of the assignment last given out, `source` says where the cards for marking
 * come from, `picks` holds those picked from pictures, and `pupils` the sheets copied in.
 */
export const desk = { ...BLANK, ...thisBrowser.read("teacher") };

/** The service's answer to the choice: its `code`, its `deal`, and its `tables` turn by turn. */
export const assignment = {};

const listeners = [];

export let isKept = true;

export const onDeskChange = (listener) => listeners.push(listener);

export function updateDesk(changes = {}) {
  isKept = thisBrowser.write("teacher", Object.assign(desk, changes));
  announce();
}

function announce() {
  if (assignment.code) listeners.forEach((listener) => listener());
}

// A second tab must not write an old class over the sheets copied in this one.
addEventListener("storage", () => {
  const { pupils, picks } = { ...BLANK, ...thisBrowser.read("teacher") };
  Object.assign(desk, { pupils, picks });
  announce();
});
