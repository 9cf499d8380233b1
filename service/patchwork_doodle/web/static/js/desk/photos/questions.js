// What the teacher must decide about her photos. Each holds pictures, so none is stored.

import { announce } from "../store.js";

/** @import { Reading } from "./sending.js" */
/**
 * @typedef {{lessonId: string, place: string}} About
 * @typedef {About & {kind: "problem", message: string, picture: Blob | null, tone?: string}} Problem
 *   With a picture, she may mark a grid's corners on it.
 * @typedef {About & {kind: "twin", reading: Reading, twinId: string}} Twin
 * @typedef {About & {kind: "stray", reading: Reading, picture: Blob, index: number}} Stray
 * @typedef {Problem | Twin | Stray} Question
 */

/** @type {(Question & {serial: number})[]} */
let questions = [];
let serial = 0;

/** @param {string} [lessonId] By default, those of every lesson. */
export const questionsOf = (lessonId) =>
  questions.filter((each) => !lessonId || each.lessonId === lessonId);

/**
 * A file that is given twice raises the same questions, and she is asked once.
 * @param {Question} question
 */
export function raise(question) {
  serial += 1;
  const others = questions.filter((each) => subjectOf(each) !== subjectOf(question));
  questions = [...others, { ...question, serial }];
  announce();
}

/** @param {Question[]} answered */
export function dismiss(...answered) {
  questions = questions.filter((each) => !answered.includes(each));
  announce();
}

/** @param {Question} question */
function subjectOf(question) {
  const { lessonId, place } = question;
  if (question.kind !== "problem") return `${lessonId} ${question.reading.fingerprint}`;
  // A phone gives every photo the same name.
  return `${lessonId} ${place} ${question.message} ${question.picture?.size}`;
}
