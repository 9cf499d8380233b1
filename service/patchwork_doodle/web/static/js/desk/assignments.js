// What the service says about a choice of rules, and about a code. Each is asked once.

import { ask } from "../server.js";
import { isSame } from "./records.js";
import { announce } from "./store.js";

/** @import { Choice } from "./records.js" */
/**
 * @typedef {{name: string, shape: string, ways: string[]}} Card
 * @typedef {{code: string, choice: Choice, deal: {cards?: string[]}, tables: object[]}} Assignment
 */

/** @type {Map<string, {answer?: Assignment, trouble?: string}>} */
const asked = new Map();

/**
 * Empty until the service has answered; the page is then drawn again.
 * @param {Choice | string} wanted A choice, or a code.
 */
export function lookUp(wanted) {
  const key = JSON.stringify(wanted);
  if (!asked.has(key)) {
    asked.set(key, {});
    (typeof wanted === "string" ? ask("link", { code: wanted }) : ask("assignment", wanted))
      .then((answer) => asked.set(key, { answer }))
      .catch((error) => asked.set(key, { trouble: error.message }))
      .then(announce);
  }
  return asked.get(key) ?? {};
}

export function askAgain() {
  for (const [key, { trouble }] of asked) if (trouble) asked.delete(key);
  announce();
}

/**
 * Whether two choices differ in nothing but how the grade is made.
 * @type {(one: Choice, other: Choice) => boolean}
 */
export const isSameGame = (one, other) => isSame(gameOf(one), gameOf(other));

/** @param {Choice} choice */
function gameOf({ seed, rules, circle_size, own_deals, own_sums, hints, start_patches }) {
  const { mode, scoring, actions, cut } = rules;
  const flags = [own_deals, own_sums, hints, start_patches];
  return [seed, mode, scoring, [...actions].sort(), cut, circle_size, flags];
}
