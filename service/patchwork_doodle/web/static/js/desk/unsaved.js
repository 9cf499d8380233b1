// Changes that the database does not have yet. Leaving a page cancels its transactions, so it hands
// them on through localStorage, which writes at once, to another tab or to the next visit.

import { randomText } from "../dom.js";
import { now } from "./records.js";

/** @import { DeskRecord, Edit } from "./records.js" */
/**
 * @typedef {[id: string, fields: Partial<DeskRecord> | null]} Difference A new record has all its
 * fields, a changed one only those that changed, and a removed one null.
 */

const PREFIX = "patchwork-doodle/unsaved/";

/** @type {Set<Difference[]>} */
const underWay = new Set();

/** @type {(id: string, old: DeskRecord | undefined, next: DeskRecord | undefined) => Difference} */
export function differenceOf(id, old, next) {
  if (!next) return [id, old ? null : {}];
  const before = new Map(Object.entries(old ?? {}));
  const changed = Object.entries(next).filter(([name, value]) => value !== before.get(name));
  return [id, Object.fromEntries(changed)];
}

/** @type {(differences: Difference[], saved: Promise<void>) => void} */
export function guardUntil(differences, saved) {
  underWay.add(differences);
  saved.then(() => underWay.delete(differences));
}

/**
 * Saves what other pages have handed on, in the order in which it was done.
 * @param {(edits: [string, Edit][]) => Promise<boolean>} save False if it could not.
 */
export async function takeOver(save) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (!keys.length) return;
  /** @type {Difference[]} */
  const differences = keys.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
  if (await save(differences.map(([id, fields]) => [id, editOf(fields)]))) {
    for (const key of keys) localStorage.removeItem(key);
  }
}

/**
 * It may have been saved after all, so doing it twice must undo nothing.
 * @type {(fields: Difference[1]) => Edit}
 */
const editOf = (fields) => (old) => {
  if (!fields || !(old || fields.kind)) return undefined;
  const isDone = old && old.changed >= (fields.changed ?? 0);
  return isDone ? old : /** @type {DeskRecord} */ ({ ...old, ...fields });
};

addEventListener("pagehide", () => {
  for (const differences of underWay) {
    try {
      const key = `${PREFIX}${now()}-${randomText(6, "0123456789")}`;
      localStorage.setItem(key, JSON.stringify(differences));
    } catch {
      // A large file may not fit. The changes after it still may.
    }
  }
  underWay.clear();
});
