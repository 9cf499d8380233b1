// What the teacher has in hand. It stays in this browser, so that marking can wait for another day.

import { thisBrowser } from "../storage.js";

const BLANK = { choice: null, source: "unknown", picks: {}, pupils: [] };

/**
 * `source` says where the cards for marking come from, `picks` holds those picked from pictures,
 * and `pupils` the sheets copied in.
 */
export const desk = { ...BLANK, ...thisBrowser.read("teacher") };

/** The service's answer to the choice: its `code`, its `deal`, and its `tables` turn by turn. */
export const assignment = {};

const listeners = [];

export const onDeskChange = (listener) => listeners.push(listener);

export function updateDesk(changes = {}) {
  Object.assign(desk, changes);
  thisBrowser.write("teacher", { ...desk, ...thisBrowser.read("teacher"), ...changes });
  for (const listener of listeners) listener();
}
