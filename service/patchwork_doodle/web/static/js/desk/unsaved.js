// Protects changes that the database does not have yet. Leaving a page cancels its transactions, so
// the page puts those changes in localStorage, which writes at once. Another tab, or the next
// visit, then saves them.

import { randomText } from "../dom.js";
import { isSame, now, upgraded, withFields } from "./records.js";

/** @import { DeskRecord, Edit } from "./records.js" */
/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{id: string, before?: Fields, after?: Fields}} Difference The fields that changed. A
 * new record has no `before`, and a removed one no `after`.
 */

const PREFIX = "patchwork-doodle/unsaved/";

/** @type {Map<string, Difference[]>} By the key under which each would be handed on. */
const underWay = new Map();

/** @type {(id: string, before: Fields | undefined, after: Fields | undefined) => Difference} */
export function differenceOf(id, before, after) {
  if (!before) return { id, after };
  if (!after) return { id, before: {} };
  const names = Object.keys(after).filter((name) => after[name] !== before[name]);
  return { id, before: only(names, before), after: only(names, after) };
}

/** @type {(names: string[], fields: Fields) => Fields} */
const only = (names, fields) => Object.fromEntries(names.map((name) => [name, fields[name]]));

/** @type {(differences: Difference[], saved: Promise<void>) => void} */
export function guardUntil(differences, saved) {
  const key = `${PREFIX}${now()}-${randomText(6, "0123456789")}`;
  underWay.set(key, differences);
  if (document.hidden) handOn();
  saved.then(() => underWay.delete(key) || forget(key));
}

/**
 * The changes that other pages left in localStorage, oldest first. It removes them from there, so
 * the caller must save them.
 * @returns {[string, Edit][]}
 */
export function takeOver() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const texts = keys.sort().map((key) => localStorage.getItem(key) ?? "[]");
    for (const key of keys) localStorage.removeItem(key);
    return texts
      .flatMap((text) => JSON.parse(text))
      .map((each) => {
        const [made] = each.before || !each.after ? [] : upgraded([each.after]);
        return made ? [made.id, editOf({ id: made.id, after: made })] : [each.id, editOf(each)];
      });
  } catch {
    return []; // a browser that blocks localStorage has nothing there
  }
}

/**
 * The change may have been saved after all, and edited since. So each field keeps its later value.
 * @type {(difference: Difference) => Edit}
 */
function editOf({ before, after }) {
  return (stored) => {
    if (!before) return stored ?? /** @type {DeskRecord | undefined} */ (after);
    if (!after || !stored) return undefined;
    const isLatest = stored.changed < Number(after.changed);
    const values = new Map(Object.entries(stored));
    const due = Object.keys(after).filter(
      (name) => isLatest || isSame(values.get(name), before[name]),
    );
    const fields = due.filter((name) => name !== "changed" && name !== "changedAt");
    return withFields(stored, only(fields, after), Math.max(stored.changed, Number(after.changed)));
  };
}

function handOn() {
  for (const [key, differences] of underWay) {
    try {
      localStorage.setItem(key, JSON.stringify(differences));
    } catch {
      // A large file may not fit. The changes after it still may.
    }
  }
  underWay.clear();
}

/** @param {string} key */
function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // A browser that blocks localStorage has nothing there.
  }
}

addEventListener("pagehide", handOn);
// iOS ends a tab that is out of sight with no further event.
document.addEventListener("visibilitychange", () => document.hidden && handOn());
