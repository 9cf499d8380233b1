// The pictures of each photographed sheet. They are in memory, and are also stored for as long as
// the teacher still has to check the sheet.

import { find, isKept, list } from "../store.js";
import { hasStaleDoubts } from "./doubts.js";
import { hold, isPending, pending, release } from "./pending.js";

/** @import { Sheet } from "../records.js" */
/** @typedef {{grid: string, sums: string | null, name: string | null}} Pictures JPEGs, in base 64. */

/** @type {Map<string, Pictures>} By the sheet's id. */
const inMemory = new Map();

/** @param {Sheet} sheet */
export const hasOwner = ({ pupil, name }) => Boolean(pupil || name.trim());

/** @param {Sheet} sheet */
const waits = (sheet) =>
  !sheet.absent && (sheet.doubts.length > 0 || Boolean(sheet.photo && !hasOwner(sheet)));

/** @param {string | null} lessonId */
export const sheetsToCheck = (lessonId) => list("sheet", lessonId).filter(waits);

/** @param {string} sheetId */
export const picturesOf = (sheetId) => inMemory.get(sheetId);

/** @type {(sheetId: string, pictures: Pictures) => void} */
export function setPictures(sheetId, pictures) {
  inMemory.set(sheetId, pictures);
  release(sheetId); // the older ones; these are stored at the next drawing
}

/** Stores the pictures of sheets to check, and of those with stale doubts. Deletes the others. */
export function storeNeededPictures() {
  for (const { id, pictures } of pending("pictures")) {
    if (!inMemory.has(id)) inMemory.set(id, pictures);
  }
  for (const [id, pictures] of inMemory) {
    const sheet = find("sheet", id);
    const lesson = find("lesson", sheet?.parent ?? null);
    if (!sheet || !lesson) {
      if (isKept()) release(id);
    } else if (!waits(sheet) && !hasStaleDoubts(lesson, [sheet])) release(id);
    else if (!isPending(id)) hold({ id, kind: "pictures", lessonId: lesson.id, pictures });
  }
}
