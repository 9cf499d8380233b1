// What the teacher must decide about photos that did not become sheets.
//
// A problem is a photo that could not be read. A twin may be a second photo of a sheet that the
// lesson already has. A stray was printed for another lesson.

import { now } from "../records.js";
import { announce, list } from "../store.js";
import { hold, pending, release } from "./pending.js";

/** @import { Reading } from "./sending.js" */
/**
 * @typedef {{id: string, lessonId: string, created: number, place: string}} About
 * @typedef {object} Trouble
 * @property {string} message
 * @property {Blob | null} picture
 * @property {string} tone Its notice's class. It is `trouble` if a child's work may be missing.
 * @property {boolean} [mayMark] Whether she may mark a grid's corners on the picture.
 * @property {string | null} [pupilKey] If it shows a named sheet whose code could be read.
 *
 * @typedef {About & {kind: "problem"} & Trouble} Problem
 * @typedef {About & {kind: "twin", reading: Reading, twinId: string}} Twin
 * @typedef {About & {kind: "stray", reading: Reading, picture: Blob, index: number}} Stray
 * @typedef {Problem | Twin | Stray} Question
 * @typedef {Omit<Problem, "id" | "created"> | Omit<Twin, "id" | "created">
 *   | Omit<Stray, "id" | "created">} NewQuestion
 */

/** @param {string} lessonId */
export const questionsOf = (lessonId) =>
  pending("problem", "twin", "stray")
    .filter((each) => each.lessonId === lessonId)
    .sort((one, other) => one.created - other.created);

/**
 * @param {string} subject Identifies the photo by its content, since a phone gives every photo the
 *   same name. So a file that is given twice raises each question once.
 * @param {NewQuestion} question
 */
export function raise(subject, question) {
  hold({ ...question, id: `${question.lessonId} ${subject}`, created: now() });
  announce();
}

/** Drops the notice of each named sheet that has been read since, from whichever photo. */
export function releaseRetaken() {
  for (const { id, lessonId, created, pupilKey } of pending("problem")) {
    const later = list("sheet", lessonId).filter((sheet) => sheet.created > created);
    if (pupilKey && later.some(({ photo }) => photo?.pupilKey === pupilKey)) release(id);
  }
}

/** @param {{id: string}[]} answered */
export function dismiss(...answered) {
  release(...answered.map(({ id }) => id));
  announce();
}
